"""What the icon shows, from the daemon's reply to each poll."""

from dataclasses import replace

from recite.clients.api import Client
from recite.core.errors import ReciteError
from recite.core.schemas.desktop import POLL, DesktopState, IconState, TrayStatus
from recite.system.paths import Home
from recite_tray.text import printable

# Generous, because a notice in a reply that nobody waited for is not sent again.
_PATIENCE_SECONDS = 20.0


STARTING = TrayStatus(IconState.WORKING, "Starting")
NOT_RUNNING = TrayStatus(IconState.PROBLEM, "Not running. Choose Status to start it.")
RESTARTING = TrayStatus(IconState.WORKING, "Starting again after a crash")
KEEPS_CRASHING = TrayStatus(IconState.PROBLEM, "Keeps crashing. Choose Status to try again.")


def poll(home: Home, do_not_disturb: bool) -> TrayStatus:
    """Ask the daemon, which may have stopped or been replaced since the last time."""
    client = Client.find(home)
    if client is None:
        return NOT_RUNNING
    try:
        reply = client.call(POLL, DesktopState(do_not_disturb), timeout=_PATIENCE_SECONDS)
    except ReciteError as error:
        return TrayStatus(IconState.PROBLEM, printable(error.cause))
    return replace(reply, summary=printable(reply.summary))
