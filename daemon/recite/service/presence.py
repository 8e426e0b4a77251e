"""How the daemon and the tray claim a home, and how others find them there."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from recite.errors import DaemonError
from recite.paths import Home, write_private

# Long enough to outlast another process that only takes the lock to see whether it is free.
_CLAIM_SECONDS = 1.0
_LOG_BYTES = 1_000_000
_OLD_LOGS = 3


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
        return self.home.run / f"{self.role}.json"

    @property
    def log_file(self) -> Path:
        return self.home.logs / f"{self.role}.log"

    @contextmanager
    def claim(self) -> Iterator[None]:
        self.home.create()
        try:
            held = self._lock().acquire(timeout=_CLAIM_SECONDS)
        except Timeout:
            raise DaemonError(
                f"Recite's {self.role} is already running for {self.home.data}.",
                "Use that one, or end it with `recite stop`.",
            ) from None
        with held:
            self.card_file.unlink(missing_ok=True)
            yield
            self.card_file.unlink(missing_ok=True)  # an exception leaves it, as any crash does

    def announce(self, **details: object) -> None:
        write_private(self.card_file, json.dumps({"pid": os.getpid(), **details}))

    def start_log(self) -> None:
        handler = RotatingFileHandler(
            self.log_file, maxBytes=_LOG_BYTES, backupCount=_OLD_LOGS, encoding="utf-8"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)
        logging.captureWarnings(True)
        for ours in ("recite", "recite_tray"):
            logging.getLogger(ours).setLevel(logging.INFO)

    def is_claimed(self) -> bool:
        if not self.home.run.is_dir():
            return False
        try:
            with self._lock().acquire(blocking=False):
                return False
        except Timeout:
            return True

    def has_crashed(self) -> bool:
        # Looked at last, because a clean stop removes the card before it frees the lock.
        return not self.is_claimed() and self.card_file.exists()

    def forget_crash(self) -> None:
        if self.has_crashed():
            self.card_file.unlink(missing_ok=True)

    def card(self) -> dict[str, Any] | None:
        """What the running process announced, or None when it is absent or still starting."""
        try:
            details: dict[str, Any] = json.loads(self.card_file.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return None
        return details if self.is_claimed() else None

    def _lock(self) -> FileLock:
        return FileLock(self.home.run / f"{self.role}.lock")
