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


class State(StrEnum):
    IDLE = "idle"
    WORKING = "working"
    DUE = "due"
    PAUSED = "paused"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Folder:
    name: str
    path: Path


@dataclass(frozen=True)
class Status:
    state: State
    summary: str
    due: int = 0
    paused: bool = False
    snooze_minutes: int | None = None
    folders: tuple[Folder, ...] = ()
    style: Style | None = None
    """None while the daemon does not answer."""
    is_held: bool = False
    """Whether this is no time for an offer to be on the screen."""


@dataclass(frozen=True)
class Notice:
    kind: Literal["quiz", "digest"]
    title: str
    body: str
    page: Page
    open_window: bool


STARTING = Status(State.WORKING, "Starting")
NOT_RUNNING = Status(State.PROBLEM, "Not running. Choose Status to start it.")
RESTARTING = Status(State.WORKING, "Starting again after a crash")
KEEPS_CRASHING = Status(State.PROBLEM, "Keeps crashing. Choose Status to try again.")


def poll(home: Home, do_not_disturb: bool) -> tuple[Status, Notice | None]:
    """Ask the daemon, which is found anew each time because a restart changes its port."""
    client = Client.find(home)
    if client is None:
        return NOT_RUNNING, None
    try:
        reply = client.post(
            "tray/poll", {"do_not_disturb": do_not_disturb}, timeout=_PATIENCE_SECONDS
        )
    except ReciteError as error:
        return Status(State.PROBLEM, printable(error.cause)), None
    return _status(reply), _notice(reply["notice"]) if reply["notice"] else None


def _status(reply: dict[str, Any]) -> Status:
    return Status(
        state=State(reply["state"]),
        summary=printable(reply["summary"]),
        due=reply["due"],
        paused=reply["paused"],
        snooze_minutes=reply["snooze_minutes"],
        folders=tuple(
            Folder(printable(one["name"]), Path(one["path"])) for one in reply["folders"]
        ),
        # A daemon from before an upgrade, which is polled until it gives way, sends neither.
        style=reply.get("style"),
        is_held=reply.get("is_held", False),
    )


def _notice(notice: dict[str, Any]) -> Notice:
    return Notice(
        kind=notice["kind"],
        title=printable(notice["title"]),
        body=printable(notice["body"]),
        page=notice["page"],
        open_window=notice["open_window"],
    )
