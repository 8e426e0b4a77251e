"""Noticing that the daemon has fallen idle, and freeing its memory."""

import time
from collections.abc import Callable

import psutil

from recite.core import caches
from recite.system import memory
from recite.system.worker import end_idle_library_workers

_IDLE_SHARE = 0.02  # of a core
_WORTH_GIVING_BACK = 3_000_000  # bytes


class IdleCheck:
    """Empties the caches and gives memory back, once the daemon has had nothing to do."""

    def __init__(self, is_in_use: Callable[[], bool], forget: Callable[[], None]) -> None:
        self.is_idle = False
        self._is_in_use = is_in_use
        self._forget = forget
        self._looked_at, self._worked = time.monotonic(), time.process_time()
        self._idle_size = 0

    def run(self) -> None:
        """Look now. The daemon is idle if it has done next to nothing since the last look."""
        end_idle_library_workers()
        now, worked = time.monotonic(), time.process_time()
        is_quiet = worked - self._worked < _IDLE_SHARE * (now - self._looked_at)
        self._looked_at, self._worked = now, worked
        self.is_idle = is_quiet and not self._is_in_use()
        if self.is_idle and _size() > self._idle_size + _WORTH_GIVING_BACK:
            self._forget()
            caches.empty_all()
            memory.give_back()
            self._idle_size = _size()


def _size() -> int:
    return int(psutil.Process().memory_info().rss)
