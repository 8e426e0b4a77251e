"""Getting a language model on the first run: the offer, the download and its first questions."""

import threading
from dataclasses import dataclass
from itertools import islice

from recite.core.citation import Citation
from recite.core.config import save
from recite.questions.batches.runs import WritingRun
from recite.server.jobs.background import explained
from recite.server.jobs.model_download import OllamaStatus
from recite.server.parts import Parts
from recite.storage.progress import StoredMoment
from recite.study.bank_search import outlines

# One quiz's worth. The rest are written off-peak.
_FIRST_QUESTIONS = 5
_GLANCE_SECONDS = 1.0


@dataclass(frozen=True)
class WrittenQuestion:
    """A new question without its key, since it is soon to be asked."""

    id: int
    question: str
    citation: Citation


@dataclass(frozen=True)
class FirstQuestions:
    """How the writing of a model's first questions is going."""

    wanted: int
    questions: list[WrittenQuestion]
    is_waiting: bool
    """For notes to be read, or for the small models that check a question."""
    done: bool
    problem: str | None


@dataclass(eq=False)
class _FirstRun:
    """The request for a model's first questions."""

    model: str
    newest_before: int
    """The id of the newest question when it was made."""
    run: WritingRun | None = None
    problem: str | None = None


class ModelSetup:
    """Takes a student from no model to its first questions, also after the window has closed."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._lock = threading.Lock()
        self._first: _FirstRun | None = None

    def status(self) -> OllamaStatus:
        roles, config = self._parts.roles, self._parts.config().writer
        status = roles.model_download.status(config)
        if status.state == "ready" and not roles.recent(config).model:
            roles.choose(config)  # it has only just come, and every role should know at once
        return status

    def is_on_offer(self) -> bool:
        """Until the model has written something, or the student has declined."""
        parts = self._parts
        is_ollama = parts.config().writer.provider in {"auto", "ollama"}
        return (
            is_ollama
            and not parts.progress.memo(StoredMoment.MODEL_DECLINED)
            and self._is_untried()
        )

    def download(self) -> None:
        self._parts.roles.model_download.start(self._parts.config().writer, self._on_arrival)

    def write_first_questions(self) -> None:
        """Unless they are under way or written already, or would cost money."""
        with self._lock:
            latest = self.first_questions()
            if (latest and not latest.done) or not self._is_untried():
                return
            newest = next(
                (each.id for each in outlines(self._parts.bank, self._parts.home.bank)), 0
            )
            self._first = first = _FirstRun(self._parts.config().writer.model, newest)
        threading.Thread(target=self._request_when_ready, args=[first], daemon=True).start()

    def first_questions(self) -> FirstQuestions | None:
        """None unless they were asked for since Recite started."""
        first, bank = self._first, self._parts.bank
        if not first or first.model != self._parts.config().writer.model:
            return None
        run = first.run
        done = run.done if run else first.problem is not None  # first, so that none is missed
        failure = run and (run.failure or run.warning)
        ids = (each.id for each in reversed(outlines(bank, self._parts.home.bank)))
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
        parts, model = self._parts, self._parts.config().writer.model
        has_written = any(each.accepted for each in parts.ledger.tallies() if each.source == model)
        return not has_written and parts.estimator.estimate(_FIRST_QUESTIONS) is None

    def _on_arrival(self, model: str) -> None:
        parts, config = self._parts, self._parts.config().writer
        if model != config.model and "model" not in config.model_fields_set:
            save(parts.home.config_file, {("writer", "model"): model})
        parts.roles.choose(parts.config().writer)
        self.write_first_questions()

    def _request_when_ready(self, first: _FirstRun) -> None:
        batch_writer = self._parts.batch_writer
        try:
            while not self._can_write():
                if batch_writer.background.stopping.wait(_GLANCE_SECONDS):
                    return
            first.run = batch_writer.job(batch_writer.request(_FIRST_QUESTIONS))
        except Exception as error:
            first.problem = str(explained(error, "Writing questions"))

    def _can_write(self) -> bool:
        """A small model that failed to download is not waited for: the run says what came of it."""
        parts = self._parts
        is_fetching = any(e.state in {"waiting", "downloading"} for e in parts.models.statuses())
        return not (is_fetching or parts.indexer.reading) and parts.catalogue.passage_count() > 0
