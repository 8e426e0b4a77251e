"""How the daemon and the tray claim a home, and how others find them there."""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from recite.core.errors import DaemonError
from recite.core.files import read_record, write_private
from recite.system.installation import Installation
from recite.system.locks import locked
from recite.system.paths import Home
from recite.system.waiting import wait_until

Announcement = dict[str, Any]

START_SECONDS = 120.0  # the first import of LanceDB on a cold, busy laptop

_INSPECTION_SECONDS = 2.0
_LOG_BYTES = 1_000_000
_OLD_LOGS = 3

_our_installation = cache(Installation.on_disk)


@dataclass(frozen=True)
class ProcessLock:
    """The lock that a home's one daemon, or its one tray, holds for as long as it lives.

    Beside it lies the holder's announcement: an owner-only file that says how to reach it. The
    system frees the lock when its holder dies, so an announcement left by a crash is never
    believed. It is also how a crash is told from a stop.
    """

    home: Home
    role: Literal["daemon", "tray"]

    @property
    def announcement_file(self) -> Path:
        return self._file("json")

    @property
    def log_file(self) -> Path:
        return self.home.logs / f"{self.role}.log"

    @contextmanager
    def claim(self) -> Iterator[None]:
        self.home.create()
        _our_installation()  # now, before an upgrade can change what is on the disk
        with ExitStack() as stack:
            with self._inspecting():
                if not stack.enter_context(locked(self._file("lock"))):
                    raise DaemonError(
                        f"Recite's {self.role} is already running for {self.home.data}.",
                        "Use that one, or end it with `recite stop`.",
                    )
                self.announcement_file.unlink(missing_ok=True)
            yield
            with self._inspecting():
                self._remove_announcement()  # an exception leaves it, as any crash does

    def announce(self, **details: object) -> None:
        details |= {"pid": os.getpid(), "installation": _our_installation()}
        with self._inspecting():  # Windows cannot replace a file that another has open
            write_private(self.announcement_file, json.dumps(details))

    def withdraw(self) -> None:
        """Take no more callers, but stay findable for a `stop` that has to use force."""
        with suppress(OSError):  # a full disk must not keep it from stopping
            self.announce(leaving=True)

    def start_log(self) -> None:
        import logging.handlers  # slow, and of no use to those who only look for the daemon

        handler = logging.handlers.RotatingFileHandler(
            self.log_file, maxBytes=_LOG_BYTES, backupCount=_OLD_LOGS, encoding="utf-8"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)
        logging.captureWarnings(True)
        for ours in ("recite", "recite_tray"):
            logging.getLogger(ours).setLevel(logging.INFO)

    def starters_turn(self, patience: float = 2 * START_SECONDS) -> AbstractContextManager[bool]:
        """Held by whoever is starting or replacing the process."""
        return locked(self._file("starting"), patience)

    def await_starter(self) -> None:
        if self._file("starting").exists():
            with self.starters_turn(START_SECONDS):
                pass

    def is_claimed(self) -> bool:
        return self._look() is not None

    def has_crashed(self) -> bool:
        # The file is looked at last, because a clean stop removes it before it frees the lock.
        return not self.is_claimed() and self.announcement_file.exists()

    def forget_crash(self) -> None:
        if self.has_crashed():
            self._remove_announcement()

    def announcement(self) -> Announcement | None:
        """What the running process announced, or None when it is absent, starting or leaving."""
        found = self._look()
        return found if found and not found.get("leaving") else None

    def await_announcement(self) -> Announcement | None:
        """As `announcement`, once a process that is starting or leaving has done so."""
        wait_until(lambda: self.announcement() or not self.is_claimed(), START_SECONDS)
        return self.announcement()

    def pid(self) -> int | None:
        return (self._look() or {}).get("pid")

    def is_outdated(self) -> bool:
        """Whether the running process should give way to the Recite that is installed here."""
        running, here = (self.announcement() or {}).get("installation"), Installation.on_disk()
        return bool(running and here and here.supersedes(Installation(*running)))

    def _remove_announcement(self) -> None:
        with suppress(OSError):  # a read-only home must not make a stop fail
            self.announcement_file.unlink()

    def _look(self) -> Announcement | None:
        """None if the lock is free, and empty if its holder has announced nothing."""
        if not self._file("lock").exists():
            return None
        with self._inspecting(), locked(self._file("lock")) as is_free:
            return None if is_free else read_record(self.announcement_file, dict) or {}

    def _inspecting(self) -> AbstractContextManager[bool]:
        """One looks at a time. Else one who tests the lock would seem to another to be its
        holder, and a dead process's port and pid, which may be anyone's by now, be believed."""
        return locked(self._file("looking"), _INSPECTION_SECONDS)

    def _file(self, suffix: str) -> Path:
        return self.home.run / f"{self.role}.{suffix}"
