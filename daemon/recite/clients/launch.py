"""Starting, replacing and stopping the daemon and the tray."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from typing import TYPE_CHECKING

from recite.clients.api import Client
from recite.core.errors import DaemonError, ReciteError
from recite.core.schemas.codec import from_json
from recite.core.schemas.desktop import TrayCard
from recite.core.schemas.route import Route
from recite.core.schemas.status import RETIRE, STOP
from recite.system.paths import Home
from recite.system.presence import POLL_SECONDS, START_SECONDS, Card, Presence
from recite.system.programs import spawn

if TYPE_CHECKING:
    import psutil  # slow, so it is imported only when a process is to be ended

_MODULES = {"daemon": "recite.server", "tray": "recite_tray"}
_REPLY_SECONDS = 5.0
_STOP_SECONDS = 15.0


def connect(home: Home | None = None) -> Client:
    """The client of a home's daemon, which is started if need be, or replaced if outdated."""
    daemon = Presence(home or Home.locate(), "daemon")
    _start(daemon)
    return Client(daemon)


def start_tray(home: Home) -> list[str]:
    """Start the tray unless it is running. Returns what it cannot do on this desktop."""
    card = from_json(TrayCard, _start(Presence(home, "tray")))
    return [f"{limit.cause} {limit.remedy}" for limit in card.limits]


def start_next_tray(home: Home) -> None:
    """For a tray that has ended because it was outdated. It does not wait for its successor."""
    _spawn(Presence(home, "tray"))


def stop(home: Home) -> bool:
    """End the tray and the daemon and wait for both. Returns whether either was running."""
    tray, daemon = Presence(home, "tray"), Presence(home, "daemon")
    if (tray_process := _process(tray)) and tray_process.pid != os.getpid():
        _end(tray_process)
    daemon.await_starter()
    if daemon_process := _process(daemon):
        # Asked through the API, because Windows has no signal that allows a clean stop.
        _end(daemon_process, has_agreed=not daemon.card() or _agrees(daemon, STOP))
    for presence in (tray, daemon):
        presence.forget_crash()  # one that had to be killed was still told to stop
    return bool(tray_process or daemon_process)


def _start(presence: Presence) -> Card:
    if (card := presence.card()) and not presence.is_outdated():
        return card
    presence.home.create()
    # Starters take turns. A spare process would otherwise claim the home after a quick `stop`.
    with presence.starters_turn():
        if presence.settled_card() and presence.is_outdated():
            # A busy daemon declines, and the next command asks again.
            has_agreed = presence.role == "daemon" and _agrees(presence, RETIRE)
            if (has_agreed or presence.role == "tray") and (process := _process(presence)):
                _end(process, has_agreed=has_agreed)
        return presence.settled_card() or _spawn_and_wait(presence)


def _agrees(daemon: Presence, request: Route[None, None]) -> bool:
    try:
        Client(daemon).call(request, timeout=_REPLY_SECONDS)
    except ReciteError:
        return False
    return True


def _spawn(presence: Presence) -> Popen[bytes]:
    home, environment = presence.home, dict(os.environ)
    environment.pop("RECITE_HOME", None)  # it may be relative, or name another home
    if home != Home.usual():
        environment["RECITE_HOME"] = str(home.data)
    command = [sys.executable, "-P", "-m", _MODULES[presence.role]]
    with _stderr_file(presence).open("wb") as stderr:
        return spawn(command, stderr=stderr, env=environment, cwd=home.data.anchor)


def _stderr_file(presence: Presence) -> Path:
    return presence.home.logs / f"{presence.role}.stderr"


def _spawn_and_wait(presence: Presence) -> Card:
    child = _spawn(presence)
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        if card := presence.card():
            return card
        # If one started in the foreground holds the home, ours exits, and that one is awaited.
        if child.poll() is not None and not presence.is_claimed():
            break
        time.sleep(POLL_SECONDS)
    said = _stderr_file(presence).read_text(encoding="utf-8", errors="replace").strip().splitlines()
    raise DaemonError(
        f"Recite's {presence.role} did not start. {said[-1] if said else ''}".strip(),
        f"There is more in {presence.home.logs}.",
    )


def _process(presence: Presence) -> "psutil.Process | None":
    """The process that holds a claim. One that is still starting is given time to say who it is."""
    import psutil

    deadline = time.monotonic() + START_SECONDS
    while presence.is_claimed() and time.monotonic() < deadline:
        if pid := presence.pid():
            with suppress(psutil.NoSuchProcess):
                return psutil.Process(pid)
        time.sleep(POLL_SECONDS)
    return None


def _end(process: "psutil.Process", *, has_agreed: bool = False) -> None:
    import psutil

    deadline = time.monotonic() + _STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        if not has_agreed:
            process.terminate()
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(POLL_SECONDS)
