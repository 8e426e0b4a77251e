"""Taking the notes' code to the gate. It needs no model, so it goes along with every writer.

A note is marked as done by its digest, since a passage's key is blind to indentation.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from recite.core.config import Config
from recite.core.document import fingerprint
from recite.core.errors import RequestError
from recite.core.note import Fact, Folder, Note
from recite.core.question import Draft
from recite.core.schemas.bank import LedgerEntry
from recite.notes.folders import is_studied
from recite.notes.loader import NoteLoader
from recite.questions.batches.write_request import WriteRequest
from recite.questions.code.consent import runs_code
from recite.questions.code.drafts import drafts_in
from recite.questions.gate import Gate
from recite.questions.refusals import Reason
from recite.search.search import Search
from recite.storage.catalogue import Catalogue
from recite.storage.worklist import Worklist

_LIST = "code"

T = TypeVar("T")
_Job = Callable[[], list[LedgerEntry]]


@dataclass(frozen=True)
class CodeWriter:
    """Drafts questions on the notes' Python, in the subjects that allow it to be run."""

    gate: Gate
    worklist: Worklist
    loader: NoteLoader
    catalogue: Catalogue
    search: Search
    config: Callable[[], Config]

    def among(
        self, others: Iterable[T], request: WriteRequest, should_pause: Callable[[], bool]
    ) -> Iterator[T | _Job]:
        """Its own jobs and another writer's, turn about."""
        config = self.config()
        tables = [config.subject(request.subject)] if request.subject else config.subjects.values()
        wants_only_code = request.type is not None and request.type.is_code
        own: Iterable[_Job] = ()
        if any(each.run_code for each in tables):
            own = (partial(self._attempt, each) for each in self._to_do(request, should_pause))
        elif wants_only_code:
            request.passages(self.search)  # a misspelt subject has an error of its own
            raise RequestError(
                f"Code questions are off for {request.subject or 'every subject'}.",
                "Set run_code = true in the subject's table in config.toml, or in Settings.",
            )
        return _turn_about(own, () if wants_only_code else others)

    def follow_up(self, fact: Fact) -> None:
        """Ask about the code in a fact that has changed."""
        if self._is_wanted(fact.note.folder, fact.note.path):
            for draft in self._untried(fact.note):
                if draft.fact.span.overlaps(fact.span):
                    self._attempt(draft)

    def _to_do(self, request: WriteRequest, should_pause: Callable[[], bool]) -> Iterator[Draft]:
        among = request.passages(self.search)
        for record in self.catalogue.records():
            if not (record.digest and self._is_wanted(record.folder, record.path)):
                continue
            if self.worklist.is_done(record.digest, [_LIST]):
                continue
            if should_pause():
                return
            note = self.loader.try_read(record.folder, record.path)
            for draft in self._untried(note) if note else ():
                is_among = among is None or draft.fact.passage.key in among
                if is_among and request.allows_code(draft.type) and not should_pause():
                    yield draft

    def _is_wanted(self, folder: Folder, path: str) -> bool:
        config = self.config()
        return runs_code(config, folder, path) and is_studied(config, folder, path)

    def _untried(self, note: Note) -> list[Draft]:
        drafts = [e for e in drafts_in(note) if not self.worklist.is_done(_key(e), [_LIST])]
        if not drafts:
            self.worklist.mark_done([note.digest], _LIST)
        return drafts

    def _attempt(self, draft: Draft) -> list[LedgerEntry]:
        entry = self.gate.admit(draft)
        if entry.reason not in {Reason.RUN_CODE_IS_OFF, Reason.QUOTE_NOT_FOUND}:
            self.worklist.mark_done([_key(draft)], _LIST)
        if entry.reason == Reason.DUPLICATE and entry.question_id:
            self.worklist.mark_done_until_lost(
                [_key(draft), draft.fact.note.digest], entry.question_id
            )
        return [entry]


def _key(draft: Draft) -> str:
    return fingerprint(
        "\n".join([draft.fact.fingerprint, draft.text, draft.solution, *draft.tests])
    )


def _turn_about(ours: Iterable[_Job], theirs: Iterable[T]) -> Iterator[T | _Job]:
    """Neither is drawn on before its turn, since a run may have enough by then."""
    turns: deque[Iterator[T | _Job]] = deque([iter(ours), iter(theirs)])
    while turns:
        jobs = turns.popleft()
        for job in islice(jobs, 1):
            yield job
            turns.append(jobs)
