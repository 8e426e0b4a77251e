"""When questions get written: on request, when the bank runs low, and in the daily batch."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from recite.core.config import Config, Hours
from recite.core.errors import ModelError, ReciteError, RequestError
from recite.core.note import Fact
from recite.models.language import InterruptedCallError
from recite.questions.batches.runs import BatchRunner, WritingRun
from recite.questions.batches.write_request import WriteRequest
from recite.server.jobs.background import explained
from recite.server.roles import ModelRoles
from recite.storage.worklist import Batch, Worklist
from recite.study.attention import Attention
from recite.system import machine, priority

log = logging.getLogger(__name__)

_REST_AFTER_FAILURE = timedelta(minutes=15)
_AWAY_RECHECK = timedelta(seconds=30)


@dataclass(frozen=True)
class Situation:
    """What the batch writer needs to know of the rest of the daemon."""

    config: Callable[[], Config]
    clock: Callable[[], datetime]
    attention: Attention
    stopping: threading.Event
    unseen_count: Callable[[], int]
    is_reading_notes: Callable[[], bool]
    is_paused: Callable[[], bool]
    changed_facts: Callable[[], list[Fact]]
    """Those whose questions went stale and have no successors yet."""
    version: Callable[[], object]
    """Changes with the notes, the bank, the answers, and the folders and models that are there."""

    def must_pause(self) -> bool:
        """Whether work that can wait should."""
        return self.stopping.is_set() or self.attention.is_quizzing() or self.is_paused()


@dataclass(frozen=True)
class _ModelFailure:
    """The model failed. It is left alone for a while, or until the configuration changes."""

    config: Config
    until: datetime
    error: ReciteError | None
    """None if the built-in writer stood in."""

    def holds(self, config: Config, now: datetime) -> bool:
        """One that ends further off than it lasts was set by a clock that ran ahead."""
        return self.config == config and timedelta() < self.until - now <= _REST_AFTER_FAILURE


def batch_day(window: Hours, now: datetime) -> date:
    """The day on which the window last opened, by the wall clock: a repeated hour counts once."""
    return now.date() if now.time() >= window.start else now.date() - timedelta(days=1)


class BatchWriter:
    """Starts, pauses and resumes the writing of questions in the background."""

    def __init__(
        self, runner: BatchRunner, worklist: Worklist, roles: ModelRoles, situation: Situation
    ) -> None:
        self.to_write = threading.Event()
        self.runner = runner
        self._worklist = worklist
        self._roles = roles
        self._now = situation
        self._turn = threading.Lock()
        self._topping_up = threading.Lock()
        self._requests: list[WritingRun] = []
        self._failure: _ModelFailure | None = None
        self._topped_up_at: object = None

    @property
    def current(self) -> WritingRun | None:
        return self.runner.current

    @property
    def has_requests(self) -> bool:
        return not all(run.done for run in self._requests)

    @property
    def is_writing(self) -> bool:
        """Whether a request or the daily batch is under way, which may be using a model."""
        return self.has_requests or (self._turn.locked() and self.current is not None)

    @property
    def is_topping_up(self) -> bool:
        return self._topping_up.locked()

    @property
    def problem(self) -> str | None:
        failed = self._failure
        if failed and failed.error and failed.config == self._now.config():
            return f"The last batch of questions was cut short. {failed.error}"
        return None

    def wake(self) -> None:
        self.to_write.set()

    def request(self, count: int, request: WriteRequest | None = None) -> int:
        """Start writing up to `count` questions now, and return the number of the job."""
        run = WritingRun(count, request or WriteRequest())
        self._requests.append(run)
        threading.Thread(target=self._serve, args=[run], daemon=True).start()
        return self._requests.index(run) + 1

    def job(self, number: int) -> WritingRun:
        if not 0 < number <= len(self._requests):
            raise RequestError(f"There is no job {number}.", "Jobs end when Recite stops.")
        return self._requests[number - 1]

    def prepare(self) -> None:
        """Do whatever background writing is called for at this moment."""
        while self._prepare_some():
            pass

    def _prepare_some(self) -> bool:
        """Whether a run of the daily batch got all that it wanted, so that another may follow."""
        now = self._now.clock()
        # Finding that there is nothing more to write takes long, and this is called every minute.
        state = self._now.version(), self._now.config(), now.date(), now.hour
        if state != self._topped_up_at:
            self.top_up()
            self._topped_up_at = state
        with self._turn:
            config = self._now.config()
            batch = self._batch_due(config)
            return batch is not None and self._continue(batch, config)

    def top_up(self) -> None:
        """The built-in writer takes moments, so it waits for no window and gives way to no quiz."""
        with self._topping_up:
            pipeline = self.runner.pipeline
            pipeline.follow_up(self._now.changed_facts())
            low = self._now.config().preparation.low_bank
            if (unseen := self._now.unseen_count()) < low:
                run = WritingRun(2 * low - unseen)
                self.runner.write(run, pipeline.builtin, self._now.stopping.is_set)

    @priority.unhurried()
    def _serve(self, run: WritingRun) -> None:
        try:
            self.top_up()  # first, so that what the request adds is all that is added meanwhile
            with self._turn:
                self._fill(
                    run,
                    self._now.config(),
                    lambda: run.cancelled or self._now.stopping.is_set(),
                )
        except Exception as error:
            run.failure = explained(error, "Writing questions")
        finally:
            run.done = True

    def _fill(
        self,
        run: WritingRun,
        config: Config,
        should_pause: Callable[[], bool],
        on_accept: Callable[[], None] = lambda: None,
    ) -> None:
        with suppress(InterruptedCallError):
            choice = self._roles.choose(config.writer, should_pause)
            self.runner.fill(run, choice, should_pause, on_accept)

    def _batch_due(self, config: Config) -> Batch | None:
        now, plan = self._now.clock(), config.preparation
        if not plan.off_peak or self._now.is_reading_notes() or self._must_pause():
            return None
        if self._failure and self._failure.holds(config, now):
            return None
        batch = self._worklist.batch(batch_day(plan.off_peak, now))
        if batch.finished or not self._may_write(config, batch.accepted):
            return None
        is_off_peak = now.time() in plan.off_peak
        return batch if is_off_peak or not self._now.attention.is_machine_busy() else None

    def _may_write(self, config: Config, accepted: int) -> bool:
        """Whether a batch that has so many questions may go on now."""
        plan = config.preparation
        is_off_peak = plan.off_peak is not None and self._now.clock().time() in plan.off_peak
        if accepted >= plan.batch_limit:
            return is_off_peak and not plan.batch_size and self._writes_for_free(config)
        return is_off_peak or (plan.catch_up and self._now.attention.is_away(plan.idle_minutes))

    def _writes_for_free(self, config: Config) -> bool:
        """Whether the writer is a model on this machine that costs neither money nor battery."""
        price = config.prices.get(config.writer.model)
        if (price and price.input + price.output > 0) or not machine.on_mains():
            return False
        choice = self._roles.recent(config.writer)
        return choice.model is not None and not choice.destination

    def _must_pause(self) -> bool:
        return self._now.must_pause() or self.has_requests

    def _continue(self, batch: Batch, config: Config) -> bool:
        """Up to the limit or, past it, as many again: a weak model still runs out of tries."""
        limit, worklist = config.preparation.batch_limit, self._worklist
        is_past_limit = batch.accepted >= limit
        run = WritingRun(limit if is_past_limit else limit - batch.accepted)
        checked = self._now.clock()

        def should_pause() -> bool:
            nonlocal checked
            if abs(self._now.clock() - checked) >= _AWAY_RECHECK:  # asking the desktop is not free
                checked = self._now.clock()
                run.cancelled = not self._may_write(self._now.config(), batch.accepted)
            # Past the limit, the built-in writer does not stand in for a model that has failed.
            has_lost_model = is_past_limit and run.warning is not None
            return run.cancelled or has_lost_model or self._must_pause()

        def save() -> None:
            accepted = batch.accepted + run.accepted
            worklist.save_batch(replace(batch, accepted=accepted, finished=run.gave_up))

        try:
            self._fill(run, config, should_pause, save)
        except ModelError as error:
            log.warning("The batch was cut short: %s", error)
            run.failure = error
        failed = run.failure or run.warning
        self._failure = (
            _ModelFailure(config, self._now.clock() + _REST_AFTER_FAILURE, run.failure)
            if failed
            else None
        )
        save()
        return run.accepted >= run.wanted
