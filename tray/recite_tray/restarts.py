"""Deciding whether a daemon that has gone should be started again."""

from collections.abc import Callable
from enum import Enum, auto
from time import monotonic

from recite.system.process_lock import ProcessLock

MOST_TRIES = 3
_COUNTED_FOR_SECONDS = 3600.0


class RestartStep(Enum):
    """What to do about the daemon now."""

    LEAVE = auto()
    RESTART = auto()
    GIVE_UP = auto()
    """Comes once, so that the student is told once."""


class RestartPolicy:
    """Has a crashed daemon started again, up to a few times in an hour."""

    def __init__(self, daemon: ProcessLock, clock: Callable[[], float] = monotonic) -> None:
        self.has_given_up = False
        self._daemon = daemon
        self._clock = clock
        self._tries: list[float] = []
        # Remembered, because a start that fails wipes out the trace that the crash left.
        self._is_down = False

    def next_step(self) -> RestartStep:
        if self._daemon.announcement():
            self.saw_it_running()
            return RestartStep.LEAVE
        self._is_down = self._is_down or self._daemon.has_crashed()
        if not self._is_down or self.has_given_up or self._daemon.is_claimed():
            return RestartStep.LEAVE
        now = self._clock()
        self._tries = [each for each in self._tries if now - each < _COUNTED_FOR_SECONDS]
        if len(self._tries) == MOST_TRIES:
            self.has_given_up, self._tries = True, []
            return RestartStep.GIVE_UP
        self._tries.append(now)
        return RestartStep.RESTART

    def saw_it_running(self) -> None:
        self._is_down = self.has_given_up = False
