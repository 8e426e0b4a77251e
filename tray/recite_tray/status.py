"""What the icon shows, from the daemon's reply to each poll."""

from dataclasses import dataclass
from typing import Literal

from recite.clients.api import Client
from recite.core.errors import ReciteError
from recite.core.schemas.desktop import POLL, DesktopState, IconState, Notice, Style
from recite.core.schemas.status import FolderStatus
from recite.system.paths import Home
from recite_tray.text import printable

# Generous, because a notice in a reply that nobody waited for is not sent again.
_PATIENCE_SECONDS = 20.0

Page = Literal["home", "quiz", "digest"]


@dataclass(frozen=True)
class IconStatus:
    """All that the icon, its tooltip and its menu show."""

    state: IconState
    summary: str
    due: int = 0
    paused: bool = False
    snooze_minutes: int | None = None
    folders: tuple[FolderStatus, ...] = ()
    style: Style | None = None
    """None while the daemon does not answer."""
    is_held: bool = False
    """Whether this is no time for an offer to be on the screen."""


STARTING = IconStatus(IconState.WORKING, "Starting")
NOT_RUNNING = IconStatus(IconState.PROBLEM, "Not running. Choose Status to start it.")
RESTARTING = IconStatus(IconState.WORKING, "Starting again after a crash")
KEEPS_CRASHING = IconStatus(IconState.PROBLEM, "Keeps crashing. Choose Status to try again.")


def poll(home: Home, do_not_disturb: bool) -> tuple[IconStatus, Notice | None]:
    """Ask the daemon, which may have stopped or been replaced since the last time."""
    client = Client.find(home)
    if client is None:
        return NOT_RUNNING, None
    try:
        reply = client.call(POLL, DesktopState(do_not_disturb), timeout=_PATIENCE_SECONDS)
    except ReciteError as error:
        return IconStatus(IconState.PROBLEM, printable(error.cause)), None
    status = IconStatus(
        state=reply.state,
        summary=printable(reply.summary),
        due=reply.due,
        paused=reply.paused,
        snooze_minutes=reply.snooze_minutes,
        folders=tuple(reply.folders),
        style=reply.style,
        is_held=reply.is_held,
    )
    return status, reply.notice
