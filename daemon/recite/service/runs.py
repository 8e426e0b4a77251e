"""One go at writing so many questions, with whichever writer can."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from recite import priority
from recite.errors import ModelError, ReciteError
from recite.questions.batches.wish import Wish
from recite.questions.batches.writing import Writing
from recite.questions.checks import Judge, ModelJudge
from recite.questions.writers.builtin import BuiltinWriter
from recite.questions.writers.model_writer import ModelWriter
from recite.questions.writers.writer import Writer
from recite.service.writers import Choice
from recite.store.bank import BUILTIN

# A weak model must not keep a laptop hot all night for the sake of a few questions.
_MODEL_TRIES_PER_QUESTION = 5
_FEWEST_MODEL_TRIES = 20


@dataclass(eq=False)
class Run:
    """One go at writing questions, as it unfolds."""

    wanted: int
    wish: Wish = field(default_factory=Wish)
    accepted: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    first_at: float = 0.0
    """When the first question passed, by the monotonic clock."""
    gave_up: bool = False
    """Whether the model used up its tries."""
    warning: ReciteError | None = None
    """What kept the model from writing, when the built-in writer took over."""
    failure: ReciteError | None = None
    cancelled: bool = False
    done: bool = False

    @property
    def seconds_left(self) -> float | None:
        """At the pace since the first question, which alone had to wait for models to load."""
        if self.done or self.accepted < 2:
            return None
        pace = (time.monotonic() - self.first_at) / (self.accepted - 1)
        return pace * (self.wanted - self.accepted)

    def count(self, reason: str | None) -> None:
        if reason:
            self.rejected[reason] += 1
        else:
            self.first_at = self.first_at or time.monotonic()
            self.accepted += 1


class Runner:
    def __init__(self, writing: Writing) -> None:
        self._writing = writing
        self._running: list[Run] = []

    @property
    def current(self) -> Run | None:
        return next(iter(self._running), None)

    def fill(
        self,
        run: Run,
        choice: Choice,
        give_way: Callable[[], bool],
        on_accept: Callable[[], None] = lambda: None,
    ) -> None:
        """With the model if there is one, and with the built-in writer if that is allowed."""
        problem = choice.problem
        if model := choice.model:
            writer = ModelWriter(model, self._writing.config, give_way)
            try:
                self._write(
                    run,
                    writer,
                    ModelJudge(model, give_way),
                    give_way,
                    on_accept,
                    model.parallel_requests,
                )
                return
            except ModelError as error:
                problem = error
            finally:
                if run.accepted or run.rejected or problem or give_way():
                    model.release()
        if problem and not choice.may_fall_back:
            raise problem
        run.warning = problem
        self._write(run, BuiltinWriter(self._writing.gate.bank), None, give_way, on_accept)

    def with_builtin(self, run: Run, give_way: Callable[[], bool]) -> None:
        self._write(run, BuiltinWriter(self._writing.gate.bank), None, give_way, lambda: None)

    def _write(
        self,
        run: Run,
        writer: Writer,
        judge: Judge | None,
        give_way: Callable[[], bool],
        on_accept: Callable[[], None],
        parallel: int = 1,
    ) -> None:
        tries_left = max(_FEWEST_MODEL_TRIES, run.wanted * _MODEL_TRIES_PER_QUESTION)

        def must_end() -> bool:
            priority.let_student_pass()
            run.gave_up = tries_left <= 0
            return run.gave_up or give_way()

        def at_once() -> int:
            """A step gives one question at most, so the count cannot be overshot."""
            return min(parallel, run.wanted - run.accepted)

        self._running.append(run)
        try:
            for entry in self._writing.run(writer, judge, must_end, run.wish, at_once):
                tries_left -= entry.source != BUILTIN
                run.count(entry.reason)
                if not entry.reason:
                    on_accept()
                if run.accepted >= run.wanted:
                    break
        finally:
            self._running.remove(run)
