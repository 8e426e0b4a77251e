"""What the daemon tells the tray."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from recite.clients.api import Client
from recite.core.errors import ReciteError
from recite.system.paths import Home
from recite.system.popup_request import Style
from recite_tray.text import printable

# Generous, because a notice in a reply that nobody waited for is not sent again.
_PATIENCE_SECONDS = 20.0

Page = Literal["home", "quiz", "digest"]


class IconState(StrEnum):
    """Which picture the icon shows."""

    IDLE = "idle"
    WORKING = "working"
    DUE = "due"
    PAUSED = "paused"
    PROBLEM = "problem"


@dataclass(frozen=True)
class TrayFolder:
    """A notes folder, as the menu names it."""

    name: str
    path: Path


@dataclass(frozen=True)
class IconStatus:
    """All that the icon, its tooltip and its menu show."""

    state: IconState
    summary: str
    due: int = 0
    paused: bool = False
    snooze_minutes: int | None = None
    folders: tuple[TrayFolder, ...] = ()
    style: Style | None = None
    """None while the daemon does not answer."""
    is_held: bool = False
    """Whether this is no time for an offer to be on the screen."""


@dataclass(frozen=True)
class OfferNotice:
    """An offer of a quiz or a digest, which the daemon sends once."""

    kind: Literal["quiz", "digest"]
    title: str
    body: str
    page: Page
    open_window: bool


STARTING = IconStatus(IconState.WORKING, "Starting")
NOT_RUNNING = IconStatus(IconState.PROBLEM, "Not running. Choose Status to start it.")
RESTARTING = IconStatus(IconState.WORKING, "Starting again after a crash")
KEEPS_CRASHING = IconStatus(IconState.PROBLEM, "Keeps crashing. Choose Status to try again.")


def poll(home: Home, do_not_disturb: bool) -> tuple[IconStatus, OfferNotice | None]:
    """Ask the daemon, which may have stopped or been replaced since the last time."""
    client = Client.find(home)
    if client is None:
        return NOT_RUNNING, None
    try:
        reply = client.post(
            "tray/poll", {"do_not_disturb": do_not_disturb}, timeout=_PATIENCE_SECONDS
        )
    except ReciteError as error:
        return IconStatus(IconState.PROBLEM, printable(error.cause)), None
    return _status(reply), _notice(reply["notice"]) if reply["notice"] else None


def _status(reply: dict[str, Any]) -> IconStatus:
    return IconStatus(
        state=IconState(reply["state"]),
        summary=printable(reply["summary"]),
        due=reply["due"],
        paused=reply["paused"],
        snooze_minutes=reply["snooze_minutes"],
        folders=tuple(
            TrayFolder(printable(one["name"]), Path(one["path"])) for one in reply["folders"]
        ),
        # A daemon from before an upgrade, which is polled until it gives way, sends neither.
        style=reply.get("style"),
        is_held=reply.get("is_held", False),
    )


def _notice(notice: dict[str, Any]) -> OfferNotice:
    return OfferNotice(
        kind=notice["kind"],
        title=printable(notice["title"]),
        body=printable(notice["body"]),
        page=notice["page"],
        open_window=notice["open_window"],
    )
