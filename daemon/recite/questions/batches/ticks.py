"""What one run counts as done, and where it ticks off its own work.

A run that could not give something a full try ticks it off on a side list, which only runs with
the same handicap heed. So a filter, or a model still to be downloaded, loses nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from recite.notes.document import fingerprint
from recite.notes.passages import Passage
from recite.questions.batches.wish import Wish
from recite.questions.checks import Reason
from recite.questions.examinable import Examinable
from recite.store.catalogue import Record
from recite.store.ledger import LedgerEntry
from recite.store.worklist import Backlog, Untried, Worklist

_UNVERIFIED = ", unverified"


def fact_key(found: Examinable) -> str:
    return fingerprint("\n".join([found.fact.passage.key, found.fact.fingerprint, found.key]))


@dataclass(frozen=True)
class Ticks:
    worklist: Worklist
    job: str
    """The list on which whole passages are ticked off."""
    wish: Wish
    can_verify: bool
    """Whether the gate has all its models."""

    def backlogs(self) -> list[Backlog]:
        return self.worklist.backlogs(self.job, self._heeded(self.job))

    def untried(self, record: Record) -> dict[str, Untried]:
        return self.worklist.untried(record, self.job, self._heeded(self.job))

    def has_tried(self, writer: str, found: Examinable) -> bool:
        return self.worklist.is_ticked(fact_key(found), self._heeded(writer))

    def tick_passages(self, passages: Sequence[Passage]) -> None:
        on_list = self._filtered(self.job) + ("" if self.can_verify else _UNVERIFIED)
        self.worklist.tick([each.key for each in passages], on_list)

    def tick_fact(self, writer: str, found: Examinable, entries: Sequence[LedgerEntry]) -> None:
        if any(each.question_id for each in entries):
            on_list = writer
        elif not self.can_verify and any(each.reason == Reason.CANNOT_VERIFY for each in entries):
            on_list = self._filtered(writer) + _UNVERIFIED
        else:
            on_list = self._filtered(writer)
        self.worklist.tick([fact_key(found)], on_list)
        for each in entries:
            if each.reason == Reason.DUPLICATE and each.question_id:
                keys = fact_key(found), found.fact.passage.key
                self.worklist.tick_until_lost(keys, each.question_id)

    def count_failure(self, passage: Passage) -> None:
        """It stays to be done, behind everything else."""
        self.worklist.count_failure(passage.key, self.job)

    def _filtered(self, name: str) -> str:
        return ", ".join(filter(None, [name, self.wish.type, self.wish.difficulty]))

    def _heeded(self, name: str) -> set[str]:
        lists = {name, self._filtered(name)}
        return lists if self.can_verify else lists | {each + _UNVERIFIED for each in lists}
