"""Starting, replacing and stopping the daemon and the tray."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from typing import TYPE_CHECKING

from recite.clients.api import Client
from recite.core.errors import DaemonError, ReciteError
from recite.core.schemas.codec import from_json
from recite.core.schemas.desktop import TrayAnnouncement
from recite.core.schemas.route import Route
from recite.core.schemas.status import RETIRE, STOP
from recite.system.paths import Home
from recite.system.process_lock import START_SECONDS, Announcement, ProcessLock
from recite.system.programs import spawn
from recite.system.waiting import wait_until

if TYPE_CHECKING:
    import psutil  # slow, so it is imported only when a process is to be ended

_MODULES = {"daemon": "recite.server", "tray": "recite_tray"}
_REPLY_SECONDS = 5.0
_STOP_SECONDS = 15.0


def connect(home: Home | None = None) -> Client:
    """The client of a home's daemon, which is started if need be, or replaced if outdated."""
    daemon = ProcessLock(home or Home.locate(), "daemon")
    _start(daemon)
    return Client(daemon)


def start_tray(home: Home) -> list[str]:
    """Start the tray unless it is running. Returns what it cannot do on this desktop."""
    announcement = from_json(TrayAnnouncement, _start(ProcessLock(home, "tray")))
    return [f"{limit.cause} {limit.remedy}" for limit in announcement.limits]


def start_next_tray(home: Home) -> None:
    """For a tray that has ended because it was outdated. It does not wait for its successor."""
    _spawn(ProcessLock(home, "tray"))


def stop(home: Home) -> bool:
    """End the tray and the daemon and wait for both. Returns whether either was running."""
    tray, daemon = ProcessLock(home, "tray"), ProcessLock(home, "daemon")
    if (tray_process := _process(tray)) and tray_process.pid != os.getpid():
        _end(tray_process)
    daemon.await_starter()
    if daemon_process := _process(daemon):
        # Asked through the API, because Windows has no signal that allows a clean stop.
        _end(daemon_process, has_agreed=not daemon.announcement() or _agrees(daemon, STOP))
    for lock in (tray, daemon):
        lock.forget_crash()  # one that had to be killed was still told to stop
    return bool(tray_process or daemon_process)


def _start(lock: ProcessLock) -> Announcement:
    if (announcement := lock.announcement()) and not lock.is_outdated():
        return announcement
    lock.home.create()
    # Starters take turns. A spare process would otherwise claim the home after a quick `stop`.
    with lock.starters_turn():
        if lock.await_announcement() and lock.is_outdated():
            # A busy daemon declines, and the next command asks again.
            has_agreed = lock.role == "daemon" and _agrees(lock, RETIRE)
            if (has_agreed or lock.role == "tray") and (process := _process(lock)):
                _end(process, has_agreed=has_agreed)
        return lock.await_announcement() or _spawn_and_wait(lock)


def _agrees(daemon: ProcessLock, request: Route[None, None]) -> bool:
    try:
        Client(daemon).call(request, timeout=_REPLY_SECONDS)
    except ReciteError:
        return False
    return True


def _spawn(lock: ProcessLock) -> Popen[bytes]:
    home, environment = lock.home, dict(os.environ)
    environment.pop("RECITE_HOME", None)  # it may be relative, or name another home
    if home != Home.usual():
        environment["RECITE_HOME"] = str(home.data)
    command = [sys.executable, "-P", "-m", _MODULES[lock.role]]
    with _stderr_file(lock).open("wb") as stderr:
        return spawn(command, stderr=stderr, env=environment, cwd=home.data.anchor)


def _stderr_file(lock: ProcessLock) -> Path:
    return lock.home.logs / f"{lock.role}.stderr"


def _spawn_and_wait(lock: ProcessLock) -> Announcement:
    child = _spawn(lock)

    def has_failed() -> bool:
        # If one started in the foreground holds the home, ours exits, and that one is awaited.
        return child.poll() is not None and not lock.is_claimed()

    wait_until(lambda: lock.announcement() or has_failed(), START_SECONDS)
    if announcement := lock.announcement():
        return announcement
    said = _stderr_file(lock).read_text(encoding="utf-8", errors="replace").strip().splitlines()
    raise DaemonError(
        f"Recite's {lock.role} did not start. {said[-1] if said else ''}".strip(),
        f"There is more in {lock.home.logs}.",
    )


def _process(lock: ProcessLock) -> "psutil.Process | None":
    """The process that holds a claim. One that is still starting is given time to say who it is."""
    import psutil

    wait_until(lambda: lock.pid() or not lock.is_claimed(), START_SECONDS)
    with suppress(psutil.NoSuchProcess):
        if pid := lock.pid():
            return psutil.Process(pid)
    return None


def _end(process: "psutil.Process", *, has_agreed: bool = False) -> None:
    import psutil

    def has_ended() -> bool:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE

    with suppress(psutil.NoSuchProcess):
        if not has_agreed:
            process.terminate()
        while not wait_until(has_ended, _STOP_SECONDS):
            process.kill()
