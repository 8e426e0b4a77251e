"""What the student is doing, as far as background work and notifications need to know."""

from collections.abc import Callable
from datetime import datetime, timedelta

import psutil

from recite.system import machine

# A window that is closed says nothing, so a quiz counts as over after this much silence.
_QUIZ_SILENCE = timedelta(minutes=3)
_BUSY_PERCENT = 40.0


class Attention:
    """Whether the student is in a quiz, at work or away."""

    def __init__(
        self, clock: Callable[[], datetime], on_student: Callable[[], None] = lambda: None
    ) -> None:
        self.shown: set[int] = set()
        """The questions that have been put on screen since the daemon started."""
        self._clock = clock
        self._on_student = on_student
        self._last_seen = self._quiz_since = clock()
        self._quiz_until: datetime | None = None

    def saw_student(self) -> None:
        self._last_seen = self._clock()
        self._on_student()

    def saw_quiz(self, until: datetime | None = None) -> None:
        """A mock test says when it will end, since a student may think long over one answer."""
        self.saw_student()
        self._quiz_since = self._last_seen
        self._quiz_until = until or self._last_seen + _QUIZ_SILENCE

    def saw_answer(self) -> None:
        """An answer keeps a quiz going. One on its own, from `recite answer`, starts none."""
        if self._quiz_until:
            self.saw_quiz()
        self.saw_student()

    def quiz_ended(self) -> None:
        self._quiz_until = None

    def is_quizzing(self) -> bool:
        until = self._quiz_until
        return until is not None and self._quiz_since <= self._clock() < until

    def is_away(self, minutes: float) -> bool:
        """On mains power, with no key pressed, note saved or question answered for that long."""
        quiet = [(self._clock() - self._last_seen).total_seconds(), machine.input_idle_seconds()]
        return machine.on_mains() and all(each is None or each >= minutes * 60 for each in quiet)

    def is_machine_busy(self) -> bool:
        return psutil.cpu_percent(interval=1.0) > _BUSY_PERCENT
