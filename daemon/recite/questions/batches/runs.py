"""One go at writing so many questions, with whichever writer can."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from recite.core.config import Config
from recite.core.errors import ModelError, ReciteError
from recite.core.question import BUILTIN
from recite.core.schemas.bank import LedgerEntry
from recite.models.choice import ModelChoice
from recite.models.language import LanguageModel
from recite.questions.batches.pipeline import Pipeline
from recite.questions.batches.write_request import WriteRequest
from recite.questions.checks.judge import Judge, ModelJudge
from recite.questions.refusals import Reason
from recite.questions.writers.model_writer import ModelWriter
from recite.questions.writers.prompts import AskingStyle
from recite.questions.writers.tasks import style_for
from recite.questions.writers.writer import Writer
from recite.storage.bank import Bank
from recite.system import priority

# A weak model must not keep a laptop hot all night for the sake of a few questions. It starts with
# so many tries, and earns more with each question that passes.
_FIRST_TRIES = 20
_TRIES_EARNED = 5


@dataclass(eq=False)
class WritingRun:
    """One go at writing questions, as it unfolds."""

    wanted: int
    request: WriteRequest = field(default_factory=WriteRequest)
    accepted: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    first_at: float = 0.0
    """When the first question passed, by the monotonic clock."""
    tries_left: int = _FIRST_TRIES
    """The model's."""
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

    @property
    def gave_up(self) -> bool:
        """Whether the model used up its tries, and left the rest to the built-in writer."""
        return self.tries_left <= 0

    def count(self, entry: LedgerEntry) -> None:
        # A repeat is no fault of the model's: notes say things twice.
        if entry.source != BUILTIN and entry.reason != Reason.DUPLICATE:
            self.tries_left += -1 if entry.reason else _TRIES_EARNED - 1
        if entry.reason:
            self.rejected[entry.reason] += 1
        else:
            self.first_at = self.first_at or time.monotonic()
            self.accepted += 1


@dataclass(frozen=True)
class BatchRunner:
    """Chooses the writer for a run, and stops it when the run has enough."""

    pipeline: Pipeline
    bank: Bank
    config: Callable[[], Config]
    is_untouched: Callable[[int], bool]
    """Whether the student has neither been asked nor edited the question with this id."""
    _running: list[WritingRun] = field(default_factory=list)

    @property
    def current(self) -> WritingRun | None:
        return next(iter(self._running), None)

    def fill(
        self,
        run: WritingRun,
        choice: ModelChoice,
        should_pause: Callable[[], bool],
        on_accept: Callable[[], None] = lambda: None,
    ) -> None:
        """With the model if there is one, and with the built-in writer if that is allowed."""
        problem = choice.problem
        if (model := choice.model) and (style := style_for(run.request)):
            writer = self._model_writer(run, model, style, should_pause)
            try:
                self.write(
                    run,
                    writer,
                    lambda: run.gave_up or should_pause(),
                    on_accept,
                    ModelJudge(model, should_pause),
                    model.parallel_requests,
                )
                if run.accepted >= run.wanted or not run.gave_up:
                    return
            except ModelError as error:
                problem = error
            finally:
                if run.accepted or run.rejected or problem or should_pause():
                    model.release()
        if problem and not choice.may_fall_back:
            raise problem
        run.warning = problem
        self.write(run, self.pipeline.builtin, should_pause, on_accept)

    def _model_writer(
        self,
        run: WritingRun,
        model: LanguageModel,
        style: AskingStyle,
        should_pause: Callable[[], bool],
    ) -> ModelWriter:
        def in_a_row() -> int:
            """Never more than the run could take. A server with several slots forgets nothing."""
            wanted = min(run.wanted - run.accepted, run.tries_left)
            return wanted if model.parallel_requests == 1 else 1

        return ModelWriter(
            model, self.bank, self.is_untouched, self.config, should_pause, style, in_a_row
        )

    def write(
        self,
        run: WritingRun,
        writer: Writer,
        should_pause: Callable[[], bool],
        on_accept: Callable[[], None] = lambda: None,
        judge: Judge | None = None,
        parallel: int = 1,
    ) -> None:
        """With this one writer, until the run has enough."""

        def must_end() -> bool:
            priority.let_student_pass()
            return should_pause()

        def at_once() -> int:
            """A step gives one question at most, so the count cannot be overshot."""
            return min(parallel, run.wanted - run.accepted)

        self._running.append(run)
        try:
            for entry in self.pipeline.run(writer, judge, must_end, run.request, at_once):
                run.count(entry)
                if not entry.reason:
                    on_accept()
                if run.accepted >= run.wanted:
                    break
        finally:
            self._running.remove(run)
