"""Getting a language model on the first run: the offer, the download and its first questions."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from recite.core.config import LiveConfig, save
from recite.core.schemas.model import FirstQuestions, OllamaStatus, WrittenQuestion
from recite.questions.batches.estimate import CostEstimator
from recite.questions.batches.runs import WritingRun
from recite.server.jobs.background import explained
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.roles import ModelRoles
from recite.storage.bank import Bank
from recite.storage.ledger import Ledger
from recite.storage.progress import Progress, StoredMoment
from recite.study.bank_search import outlines
from recite.system.paths import Home

# One quiz's worth. The rest are written off-peak.
_FIRST_QUESTIONS = 5
_POLL_SECONDS = 1.0


@dataclass(eq=False)
class _FirstRun:
    """The request for a model's first questions."""

    model: str
    newest_before: int
    """The id of the newest question when it was made."""
    run: WritingRun | None = None
    problem: str | None = None


@dataclass
class ModelSetup:
    """Takes a student from no model to its first questions, also after the window has closed."""

    home: Home
    config: LiveConfig
    roles: ModelRoles
    bank: Bank
    ledger: Ledger
    progress: Progress
    estimator: CostEstimator
    batch_writer: BatchWriter
    can_write: Callable[[], bool]
    """Whether notes have been read, and the small models that check a question are there."""
    stopping: threading.Event
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)
    _first: _FirstRun | None = field(default=None, init=False)

    def status(self) -> OllamaStatus:
        roles, config = self.roles, self.config().writer
        status = roles.model_download.status(config)
        if status.state == "ready" and not roles.recent(config).model:
            roles.choose(config)  # it has only just come, and every role should know at once
        return status

    def is_on_offer(self) -> bool:
        """Until the model has written something, or the student has declined."""
        is_ollama = self.config().writer.provider in {"auto", "ollama"}
        return (
            is_ollama and not self.progress.memo(StoredMoment.MODEL_DECLINED) and self._is_untried()
        )

    def download(self) -> None:
        self.roles.model_download.start(self.config().writer, self._on_arrival)

    def cancel_download(self) -> None:
        self.roles.model_download.cancel()

    def write_first_questions(self) -> None:
        """Unless they are under way or written already, or would cost money."""
        with self._lock:
            latest = self.first_questions()
            if (latest and not latest.done) or not self._is_untried():
                return
            newest = next((each.id for each in outlines(self.bank, self.home.bank)), 0)
            self._first = first = _FirstRun(self.config().writer.model, newest)
        threading.Thread(target=self._request_when_ready, args=[first], daemon=True).start()

    def first_questions(self) -> FirstQuestions | None:
        """None unless they were asked for since Recite started."""
        first, bank = self._first, self.bank
        if not first or first.model != self.config().writer.model:
            return None
        run = first.run
        done = run.done if run else first.problem is not None  # first, so that none is missed
        failure = run and (run.failure or run.warning)
        ids = (each.id for each in reversed(outlines(bank, self.home.bank)))
        newer = (bank.get(each) for each in ids if each > first.newest_before)
        written = (each for each in newer if each.source == first.model)
        return FirstQuestions(
            _FIRST_QUESTIONS,
            [WrittenQuestion(e.id, e.text, e.citation) for e in islice(written, _FIRST_QUESTIONS)],
            is_waiting=not (run or done),
            done=done,
            problem=str(failure) if failure else first.problem,
        )

    def _is_untried(self) -> bool:
        """Whether the model is free to use, and has yet to get a question into the bank."""
        model = self.config().writer.model
        has_written = any(each.accepted for each in self.ledger.tallies() if each.source == model)
        return not has_written and self.estimator.estimate(_FIRST_QUESTIONS) is None

    def _on_arrival(self, model: str) -> None:
        config = self.config().writer
        if model != config.model and "model" not in config.model_fields_set:
            save(self.home.config_file, {("writer", "model"): model})
        self.roles.choose(self.config().writer)
        self.write_first_questions()

    def _request_when_ready(self, first: _FirstRun) -> None:
        batch_writer = self.batch_writer
        try:
            while not self.can_write():
                if self.stopping.wait(_POLL_SECONDS):
                    return
            first.run = batch_writer.job(batch_writer.request(_FIRST_QUESTIONS))
        except Exception as error:
            first.problem = str(explained(error, "Writing questions"))
