"""What one run counts as done, and where it records its own work.

A run that could not give something a full try marks it on a side list, which only runs with the
same limitation heed. So a filter, or a model still to be downloaded, loses nothing.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from recite.core.note import Note
from recite.core.passages import Passage
from recite.core.schemas.bank import LedgerEntry
from recite.questions.batches.write_request import WriteRequest
from recite.questions.refusals import Reason
from recite.questions.writers.writer import Target, Writer
from recite.storage.catalogue import NoteRecord
from recite.storage.worklist import Backlog, UntriedPassage, Worklist

log = logging.getLogger(__name__)

# What Recite's own code raises on text that it did not foresee. A failure of the disk or of a model
# is none of these, and must still end the run.
_MISTAKES = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_UNVERIFIED = ", unverified"


@dataclass(frozen=True)
class VisitedPassages:
    """The worklist as one writer sees it in one run."""

    worklist: Worklist
    job: str
    """The list on which targets and whole passages are marked as done."""
    request: WriteRequest
    can_verify: bool
    """Whether the gate has all its models."""

    def backlogs(self) -> list[Backlog]:
        return self.worklist.backlogs(self.job, self._heeded())

    def untried(self, record: NoteRecord) -> dict[str, UntriedPassage]:
        return self.worklist.untried(record, self.job, self._heeded())

    def open_targets(self, writer: Writer, note: Note, passages: Sequence[Passage]) -> list[Target]:
        """Those that still want a question. Passages that have none are marked as done."""
        targets: list[Target] = []
        finished, lists = [], self._heeded()
        for passage in passages:
            with self.passing_over_mistakes(note, passage):
                offered = writer.targets(note, passage)
                if untried := [e for e in offered if not self.worklist.is_done(e.key, lists)]:
                    targets += untried
                else:
                    finished.append(passage.key)
        self.worklist.mark_done(finished, self._filtered() + _UNVERIFIED * (not self.can_verify))
        return targets

    def mark_done(self, target: Target, entries: Sequence[LedgerEntry]) -> None:
        is_unverified = not self.can_verify and any(
            e.reason == Reason.CANNOT_VERIFY for e in entries
        )
        self.worklist.mark_done([target.key], self._filtered() + _UNVERIFIED * is_unverified)
        for each in entries:
            if each.reason == Reason.DUPLICATE and each.question_id:
                keys = target.key, *(passage.key for passage in target.passages)
                self.worklist.mark_done_until_lost(keys, each.question_id)

    def count_failure(self, passage: Passage) -> None:
        """It stays to be done, behind everything else."""
        self.worklist.count_failure(passage.key, self.job)

    @contextmanager
    def passing_over_mistakes(self, note: Note, passage: Passage) -> Iterator[None]:
        """One odd passage must not end every batch. It is left undone, so that a fix reaches it."""
        try:
            yield
        except _MISTAKES:
            _log_once(note.path, passage.key)
            self.count_failure(passage)

    def _filtered(self) -> str:
        return ", ".join(filter(None, [self.job, self.request.type, self.request.difficulty]))

    def _heeded(self) -> set[str]:
        lists = {self.job, self._filtered()}
        return lists if self.can_verify else lists | {each + _UNVERIFIED for each in lists}


@lru_cache(maxsize=1000)
def _log_once(path: str, passage_key: str) -> None:
    log.exception("No question could be written on passage %s of %s", passage_key, path)
