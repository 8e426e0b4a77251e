"""How the daemon and the tray claim a home, and how others find them there."""

import json
import os
import time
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

Card = dict[str, Any]

START_SECONDS = 120.0  # the first import of LanceDB on a cold, busy laptop
POLL_SECONDS = 0.05

_INSPECTION_SECONDS = 2.0
_LOG_BYTES = 1_000_000
_OLD_LOGS = 3

_our_installation = cache(Installation.on_disk)


@dataclass(frozen=True)
class Presence:
    """A lock that says a process is alive, and an owner-only card that says how to reach it.

    The system frees the lock when its holder dies, so a card left by a crash is never believed.
    It is also how a crash is told from a stop.
    """

    home: Home
    role: Literal["daemon", "tray"]

    @property
    def card_file(self) -> Path:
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
                self.card_file.unlink(missing_ok=True)
            yield
            with self._inspecting():
                self._remove_card()  # an exception leaves it, as any crash does

    def announce(self, **details: object) -> None:
        card = {"pid": os.getpid(), "installation": _our_installation(), **details}
        with self._inspecting():  # Windows cannot replace a file that another has open
            write_private(self.card_file, json.dumps(card))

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
        # Looked at last, because a clean stop removes the card before it frees the lock.
        return not self.is_claimed() and self.card_file.exists()

    def forget_crash(self) -> None:
        if self.has_crashed():
            self._remove_card()

    def card(self) -> Card | None:
        """What the running process announced, or None when it is absent, starting or leaving."""
        card = self._look()
        return card if card and not card.get("leaving") else None

    def settled_card(self) -> Card | None:
        """As `card`, once a process that is starting or leaving has done so."""
        deadline = time.monotonic() + START_SECONDS
        while not (card := self.card()) and self.is_claimed() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        return card

    def pid(self) -> int | None:
        return (self._look() or {}).get("pid")

    def is_outdated(self) -> bool:
        """Whether the running process should give way to the Recite that is installed here."""
        running, here = (self.card() or {}).get("installation"), Installation.on_disk()
        return bool(running and here and here.supersedes(Installation(*running)))

    def _remove_card(self) -> None:
        with suppress(OSError):  # a read-only home must not make a stop fail
            self.card_file.unlink()

    def _look(self) -> Card | None:
        """None if the lock is free, and empty if its holder has announced nothing."""
        if not self._file("lock").exists():
            return None
        with self._inspecting(), locked(self._file("lock")) as is_free:
            return None if is_free else read_record(self.card_file, dict) or {}

    def _inspecting(self) -> AbstractContextManager[bool]:
        """One looks at a time. Else one who tests the lock would seem to another to be its
        holder, and a dead process's port and pid, which may be anyone's by now, be believed."""
        return locked(self._file("looking"), _INSPECTION_SECONDS)

    def _file(self, suffix: str) -> Path:
        return self.home.run / f"{self.role}.{suffix}"
