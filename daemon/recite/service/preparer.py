"""When questions get written: on request, when the bank runs low, and in the daily batch."""

import logging
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from recite.config import Config, Hours, PreparationConfig
from recite.errors import ModelError, ReciteError, RequestError
from recite.models.language import InterruptedCallError
from recite.questions.builtin import BuiltinWriter
from recite.questions.gate import Reader
from recite.questions.model_writer import ModelWriter
from recite.questions.writing import Writer, Writing
from recite.service.attention import Attention
from recite.service.chore import Chore, explained
from recite.service.writers import Choice, Writers
from recite.store.worklist import Batch

log = logging.getLogger(__name__)

# A weak model must not keep a laptop hot all night for the sake of a few questions.
_MODEL_TRIES_PER_QUESTION = 5
_FEWEST_MODEL_TRIES = 20
_REST_AFTER_FAILURE = timedelta(minutes=15)
_AWAY_RECHECK = timedelta(seconds=30)
_STOP_SECONDS = 1.0


@dataclass(eq=False)
class Run:
    """One go at writing questions, as it unfolds."""

    wanted: int
    accepted: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    gave_up: bool = False
    """Whether the model used up its tries."""
    warning: ReciteError | None = None
    """What kept the model from writing, when the built-in writer took over."""
    failure: ReciteError | None = None
    cancelled: bool = False
    done: bool = False


@dataclass(frozen=True)
class Situation:
    """What the preparer needs to know of the rest of the daemon."""

    config: Callable[[], Config]
    clock: Callable[[], datetime]
    attention: Attention
    unseen_count: Callable[[], int]
    is_reading_notes: Callable[[], bool]
    is_paused: Callable[[], bool]


@dataclass(frozen=True)
class _Setback:
    """The model failed. It is left alone for a while, or until the configuration changes."""

    config: Config
    until: datetime
    failure: ReciteError | None
    """None if the built-in writer stood in."""


def batch_day(window: Hours, now: datetime) -> date:
    """The day on which the window last opened, by the wall clock: a repeated hour counts once."""
    return now.date() if now.time() >= window.start else now.date() - timedelta(days=1)


class Preparer:
    def __init__(self, writing: Writing, writers: Writers, situation: Situation) -> None:
        self.chore = Chore("Preparing questions", self.prepare)
        self._writing = writing
        self._writers = writers
        self._now = situation
        self._turn = threading.Lock()
        self._topping_up = threading.Lock()
        self._running: list[Run] = []
        self._requests: list[Run] = []
        self._setback: _Setback | None = None

    @property
    def current(self) -> Run | None:
        return next(iter(self._running), None)

    @property
    def is_topping_up(self) -> bool:
        return self._topping_up.locked()

    @property
    def problem(self) -> str | None:
        setback = self._setback
        if setback and setback.failure and setback.config == self._now.config():
            return f"The last batch of questions was cut short. {setback.failure}"
        return self.chore.problem

    def stop(self) -> None:
        self.chore.stop(_STOP_SECONDS)

    def request(self, count: int) -> int:
        """Start writing up to `count` questions now, and return the number of the job."""
        run = Run(count)
        self._requests.append(run)
        threading.Thread(target=self._serve, args=[run], daemon=True).start()
        return self._requests.index(run) + 1

    def job(self, number: int) -> Run:
        if not 0 < number <= len(self._requests):
            raise RequestError(f"There is no job {number}.", "Jobs end when Recite stops.")
        return self._requests[number - 1]

    def prepare(self) -> None:
        """Do whatever background writing is called for at this moment."""
        self.top_up()
        with self._turn:
            config = self._now.config()
            if batch := self._batch_due(config):
                self._continue(batch, config)

    def top_up(self) -> None:
        """The built-in writer takes moments, so it waits for no window and gives way to no quiz."""
        with self._topping_up:
            low = self._now.config().preparation.low_bank
            if (unseen := self._now.unseen_count()) < low:
                self._write(
                    Run(2 * low - unseen), BuiltinWriter(), None, self.chore.stopping.is_set
                )

    def _serve(self, run: Run) -> None:
        try:
            self.top_up()  # first, so that what the request adds is all that is added meanwhile
            with self._turn:
                choice = self._writers.choose(self._now.config().writer)
                self._fill(run, choice, lambda: run.cancelled or self.chore.stopping.is_set())
        except Exception as error:
            run.failure = explained(error, "Writing questions")
        finally:
            run.done = True

    def _batch_due(self, config: Config) -> Batch | None:
        now, plan = self._now.clock(), config.preparation
        if not plan.off_peak or self._now.is_reading_notes() or self._must_give_way():
            return None
        if self._setback and self._setback.config == config and now < self._setback.until:
            return None
        batch = self._writing.worklist.batch(batch_day(plan.off_peak, now))
        if batch.finished or batch.accepted >= plan.batch_size or not self._is_welcome(plan):
            return None
        is_off_peak = now.time() in plan.off_peak
        return batch if is_off_peak or not self._now.attention.is_machine_busy() else None

    def _is_welcome(self, plan: PreparationConfig) -> bool:
        if plan.off_peak and self._now.clock().time() in plan.off_peak:
            return True
        return plan.catch_up and self._now.attention.is_away(plan.idle_minutes)

    def _must_give_way(self) -> bool:
        return (
            self.chore.stopping.is_set()
            or self._now.attention.is_quizzing()
            or self._now.is_paused()
            or not all(run.done for run in self._requests)
        )

    def _continue(self, batch: Batch, config: Config) -> None:
        run, worklist = Run(config.preparation.batch_size - batch.accepted), self._writing.worklist
        checked = self._now.clock()

        def give_way() -> bool:
            nonlocal checked
            if self._now.clock() - checked >= _AWAY_RECHECK:  # asking the desktop is not free
                checked = self._now.clock()
                run.cancelled = not self._is_welcome(self._now.config().preparation)
            return run.cancelled or self._must_give_way()

        def save() -> None:
            accepted = batch.accepted + run.accepted
            worklist.save_batch(replace(batch, accepted=accepted, finished=run.gave_up))

        try:
            self._fill(run, self._writers.choose(config.writer), give_way, save)
        except ModelError as error:
            log.warning("The batch was cut short: %s", error)
            run.failure = error
        failed = run.failure or run.warning
        self._setback = (
            _Setback(config, self._now.clock() + _REST_AFTER_FAILURE, run.failure)
            if failed
            else None
        )
        save()

    def _fill(
        self,
        run: Run,
        choice: Choice,
        give_way: Callable[[], bool],
        on_accept: Callable[[], None] = lambda: None,
    ) -> None:
        """With the model if there is one, and with the built-in writer if that is allowed."""
        problem = choice.problem
        if model := choice.model:
            writer = ModelWriter(model, give_way)
            try:
                with suppress(InterruptedCallError):
                    self._write(run, writer, writer.read, give_way, on_accept)
                return
            except ModelError as error:
                problem = error
            finally:
                if run.accepted or run.rejected or give_way():
                    model.release()
        if problem and not choice.may_fall_back:
            raise problem
        run.warning = problem
        self._write(run, BuiltinWriter(), None, give_way, on_accept)

    def _write(
        self,
        run: Run,
        writer: Writer,
        reader: Reader | None,
        give_way: Callable[[], bool],
        on_accept: Callable[[], None] = lambda: None,
    ) -> None:
        most_tries = max(_FEWEST_MODEL_TRIES, run.wanted * _MODEL_TRIES_PER_QUESTION)
        self._running.append(run)
        try:
            for tries, entry in enumerate(self._writing.run(writer, reader, give_way), 1):
                if entry.reason:
                    run.rejected[entry.reason] += 1
                else:
                    run.accepted += 1
                    on_accept()
                run.gave_up = reader is not None and tries >= most_tries
                if run.accepted >= run.wanted or run.gave_up:
                    break
        finally:
            self._running.remove(run)
