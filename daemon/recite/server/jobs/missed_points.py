"""Writing questions on the points that the student missed in a recall exercise."""

import threading
from collections.abc import Callable

from recite.core.note import Fact
from recite.questions.on_lines import LineQuestions
from recite.study.recall.follow_up import MissedPoints

# The marks wait for the questions on so many points, so that a quiz can follow at once.
_WRITTEN_AT_ONCE = 5


class MissedPointWriter:
    """Gives the first few missed points their questions at once, and the rest in the background."""

    def __init__(
        self, missed: MissedPoints, questions: LineQuestions, must_pause: Callable[[], bool]
    ) -> None:
        self.to_write = threading.Event()
        self._missed, self._questions, self._must_pause = missed, questions, must_pause
        self._tried: set[str] = set()
        self._turn = threading.Lock()

    def write_first(self) -> None:
        for fact in self._missed.without_questions()[:_WRITTEN_AT_ONCE]:
            self._write(fact)
        self.to_write.set()

    def write_rest(self) -> None:
        """Each point is tried once while the daemon runs, since the gate would say the same."""
        for fact in self._missed.without_questions(but_for=self._tried):
            if self._must_pause():
                return
            if fact.fingerprint not in self._tried:
                self._write(fact)

    def _write(self, fact: Fact) -> None:
        with self._turn:
            self._questions.on([fact])
            self._tried.add(fact.fingerprint)
