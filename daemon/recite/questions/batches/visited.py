"""What one run counts as done, and where it ticks off its own work.

A run that could not give something a full try ticks it off on a side list, which only runs with
the same handicap heed. So a filter, or a model still to be downloaded, loses nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from recite.notes.passages import Passage
from recite.questions.batches.write_request import WriteRequest
from recite.questions.refusals import Reason
from recite.questions.writers.writer import Target
from recite.storage.catalogue import Record
from recite.storage.ledger import LedgerEntry
from recite.storage.worklist import Backlog, Untried, Worklist

_UNVERIFIED = ", unverified"


@dataclass(frozen=True)
class VisitedPassages:
    worklist: Worklist
    job: str
    """The list on which targets and whole passages are ticked off."""
    wish: WriteRequest
    can_verify: bool
    """Whether the gate has all its models."""

    def backlogs(self) -> list[Backlog]:
        return self.worklist.backlogs(self.job, self._heeded(self.job))

    def untried(self, record: Record) -> dict[str, Untried]:
        return self.worklist.untried(record, self.job, self._heeded(self.job))

    def has_tried(self, target: Target) -> bool:
        return self.worklist.is_done(target.key, self._heeded(self.job))

    def tick_passages(self, passages: Sequence[Passage]) -> None:
        on_list = self._filtered(self.job) + ("" if self.can_verify else _UNVERIFIED)
        self.worklist.mark_done([each.key for each in passages], on_list)

    def tick_target(self, target: Target, entries: Sequence[LedgerEntry]) -> None:
        is_unverified = not self.can_verify and any(
            e.reason == Reason.CANNOT_VERIFY for e in entries
        )
        self.worklist.mark_done(
            [target.key], self._filtered(self.job) + _UNVERIFIED * is_unverified
        )
        for each in entries:
            if each.reason == Reason.DUPLICATE and each.question_id:
                keys = target.key, *(passage.key for passage in target.passages)
                self.worklist.mark_done_until_lost(keys, each.question_id)

    def count_failure(self, passage: Passage) -> None:
        """It stays to be done, behind everything else."""
        self.worklist.count_failure(passage.key, self.job)

    def _filtered(self, name: str) -> str:
        return ", ".join(filter(None, [name, self.wish.type, self.wish.difficulty]))

    def _heeded(self, name: str) -> set[str]:
        lists = {name, self._filtered(name)}
        return lists if self.can_verify else lists | {each + _UNVERIFIED for each in lists}
