"""What the tray asks of the daemon, and what it says of the desktop."""

from collections.abc import Sequence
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
    """All that the icon, its tooltip and its menu show, and any pop-up that is due."""

    state: IconState
    summary: str
    due: int = 0
    paused: bool = False
    snooze_minutes: int | None = None
    folders: Sequence[FolderStatus] = ()
    notice: Notice | None = None
    style: Style | None = None
    """None while the daemon does not answer, or is one from before an upgrade."""
    is_held: bool = False
    """Whether this is no time for an offer to be on the screen."""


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
class TrayAnnouncement:
    """What a running tray announces, for `recite start` and `recite doctor` to tell."""

    limits: list[Limit]
    do_not_disturb: bool = False


POLL = Route[DesktopState, TrayStatus]("POST", "/tray/poll")
PAUSE = Route[Pause, None]("POST", "/pause")
SNOOZE = Route[None, None]("POST", "/snooze")
