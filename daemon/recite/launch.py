"""Starting and stopping the daemon and the tray."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import psutil
from filelock import FileLock

from recite.client import Client
from recite.errors import DaemonError, ReciteError
from recite.paths import Home
from recite.service.presence import Presence

_MODULES = {"daemon": "recite.service", "tray": "recite_tray"}
_START_SECONDS = 120.0  # the first import of LanceDB on a cold, busy laptop
_STOP_SECONDS = 15.0
_POLL_SECONDS = 0.05


def connect(home: Home) -> Client:
    """The client of this home's daemon, which is started if it is not running."""
    card = _start(Presence(home, "daemon"))
    return Client(card["port"], card["token"])


def start_tray(home: Home) -> list[str]:
    """Start the tray unless it is running. Returns what it cannot do on this desktop."""
    limits = _start(Presence(home, "tray"))["limits"]
    return [f"{limit['cause']} {limit['remedy']}" for limit in limits]


def stop(home: Home) -> bool:
    """End the tray and the daemon and wait for both. Returns whether either was running."""
    tray, daemon = (_process(Presence(home, role)) for role in ("tray", "daemon"))
    if tray and tray.pid != os.getpid():
        _terminate(tray)
        _wait_for(tray)
    if daemon:
        # Asked through the API, because Windows has no signal that allows a clean stop.
        try:
            if client := Client.find(home):
                client.post("stop", timeout=_STOP_SECONDS / 3)
        except ReciteError:
            _terminate(daemon)
        _wait_for(daemon)
    for role in ("tray", "daemon"):
        Presence(home, role).forget_crash()  # one that had to be killed was still told to stop
    return bool(tray or daemon)


def spawn(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a program that outlives this process and its terminal."""
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["start_new_session"] = True
    options.setdefault("stderr", subprocess.DEVNULL)
    child = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, **options
    )
    # Or a caller that lives long, like the tray, would collect zombies.
    threading.Thread(target=child.wait, name="reaper", daemon=True).start()
    return child


def _start(presence: Presence) -> dict[str, Any]:
    if card := presence.card():
        return card
    presence.home.create()
    # Starters take turns. A spare process would otherwise claim the home after a quick `stop`.
    with FileLock(presence.home.run / f"{presence.role}.starting"):
        return presence.card() or _spawn_and_wait(presence)


def _spawn_and_wait(presence: Presence) -> dict[str, Any]:
    home = presence.home
    complaints = home.logs / f"{presence.role}.stderr"
    environment = dict(os.environ)
    if "RECITE_HOME" in environment:
        environment["RECITE_HOME"] = str(home.data)  # a relative one would not survive `cwd`
    with complaints.open("wb") as stderr:
        command = [sys.executable, "-P", "-m", _MODULES[presence.role]]
        child = spawn(command, stderr=stderr, env=environment, cwd=home.data.anchor)

    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        if card := presence.card():
            return card
        # If one started in the foreground holds the home, ours exits, and that one is awaited.
        if child.poll() is not None and not presence.is_claimed():
            break
        time.sleep(_POLL_SECONDS)
    said = complaints.read_text(encoding="utf-8", errors="replace").strip().splitlines()
    raise DaemonError(
        f"Recite's {presence.role} did not start. {said[-1] if said else ''}".strip(),
        f"There is more in {home.logs}.",
    )


def _process(presence: Presence) -> psutil.Process | None:
    """The process that holds a claim. One that is still starting is given time to say who it is."""
    deadline = time.monotonic() + _START_SECONDS
    while presence.is_claimed() and time.monotonic() < deadline:
        if card := presence.card():
            with suppress(psutil.NoSuchProcess):
                return psutil.Process(card["pid"])
        time.sleep(_POLL_SECONDS)
    return None


def _terminate(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.terminate()


def _wait_for(process: psutil.Process) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(_POLL_SECONDS)
