"""Noticing that the daemon has fallen idle, and having it shrink."""

import time
from collections.abc import Callable

import psutil

from recite.core import caches
from recite.system import memory

_IDLE_SHARE = 0.02  # of a core
_WORTH_GIVING_BACK = 3_000_000  # bytes


class Rest:
    def __init__(self, is_in_use: Callable[[], bool], forget: Callable[[], None]) -> None:
        self.is_idle = False
        self._is_in_use = is_in_use
        self._forget = forget
        self._looked_at, self._worked = time.monotonic(), time.process_time()
        self._rested_size = 0

    def take_if_idle(self) -> None:
        """Idle is having done next to nothing since this was last called."""
        now, worked = time.monotonic(), time.process_time()
        is_quiet = worked - self._worked < _IDLE_SHARE * (now - self._looked_at)
        self._looked_at, self._worked = now, worked
        self.is_idle = is_quiet and not self._is_in_use()
        if self.is_idle and _size() > self._rested_size + _WORTH_GIVING_BACK:
            self._forget()
            caches.empty_all()
            memory.give_back()
            self._rested_size = _size()


def _size() -> int:
    return int(psutil.Process().memory_info().rss)
