"""What the tray asks of the daemon, and what it says of the desktop."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from recite.core.schemas.route import RequestBody, Route
from recite.core.schemas.status import FolderStatus

Style = Literal["standard", "dialog", "window"]


class IconState(StrEnum):
    """Which picture the icon shows."""

    IDLE = "idle"
    WORKING = "working"
    DUE = "due"
    PAUSED = "paused"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Notice:
    """A pop-up for the tray to show."""

    kind: Literal["quiz", "digest"]
    title: str
    body: str
    page: Literal["quiz", "digest"]
    open_window: bool


@dataclass(frozen=True)
class TrayStatus:
    """What the tray shows, and any pop-up that is due."""

    due: int
    state: IconState
    summary: str
    paused: bool
    snooze_minutes: int
    folders: list[FolderStatus]
    notice: Notice | None


@dataclass(frozen=True)
class TrayReply(TrayStatus):
    """The status, with how to show a pop-up, and whether one that is showing must go."""

    style: Style | None = None
    """None from a daemon from before an upgrade, which is polled until it gives way."""
    is_held: bool = False


@dataclass(frozen=True)
class DesktopState(RequestBody):
    """What the tray has seen of the desktop."""

    do_not_disturb: bool = False


@dataclass(frozen=True)
class Pause(RequestBody):
    """A request to pause, or to resume."""

    paused: bool


@dataclass(frozen=True)
class Limit:
    """Something that this desktop cannot do, for `recite start` and `recite doctor` to tell."""

    of: Literal["tray", "notifications", "do_not_disturb"]
    cause: str
    remedy: str


@dataclass(frozen=True)
class TrayCard:
    """What a running tray announces, for `recite start` and `recite doctor` to tell."""

    limits: list[Limit]
    do_not_disturb: bool = False


POLL = Route[DesktopState, TrayReply]("POST", "/tray/poll")
PAUSE = Route[Pause, None]("POST", "/pause")
SNOOZE = Route[None, None]("POST", "/snooze")
