"""Which targets a writer still has to try, and taking its drafts to the gate."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.batches.visited import VisitedPassages
from recite.questions.checks.judge import Judge
from recite.questions.gate import Gate
from recite.questions.writers.writer import Forms, Target, Withdrawn, Writer
from recite.storage.ledger import LedgerEntry

log = logging.getLogger(__name__)

# What Recite's own code raises on text that it did not foresee. A failure of the disk or of a model
# is none of these, and must still end the run.
_MISTAKES = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Round:
    """One writer's pass over the notes."""

    gate: Gate
    writer: Writer
    ticks: VisitedPassages

    def open_targets(self, note: Note, passages: Sequence[Passage]) -> list[Target]:
        """Passages that turn out to have none are ticked off."""
        targets: list[Target] = []
        finished = []
        for passage in passages:
            with self._passing_over_mistakes(note, passage):
                offered = self.writer.targets(note, passage)
                if untried := [each for each in offered if not self.ticks.has_tried(each)]:
                    targets += untried
                else:
                    finished.append(passage)
        self.ticks.tick_passages(finished)
        return targets

    def work_on(self, target: Target, judge: Judge | None) -> Iterator[list[LedgerEntry]]:
        """The fate of each question's forms. A target that is left half-way is not ticked off."""
        entries: list[LedgerEntry] = []
        with self._passing_over_mistakes(target.fact.note, target.fact.passage):
            for forms in self.writer.write(target):
                entries += (fates := list(self._admit(forms, judge)))
                yield fates
            self.ticks.tick_target(target, entries)

    def _admit(self, forms: Forms | Withdrawn, judge: Judge | None) -> Iterator[LedgerEntry]:
        if isinstance(forms, Withdrawn):
            yield self._record(forms)
            return
        for draft in filter(self.ticks.wish.allows, forms):
            yield (entry := self.gate.admit(draft, judge))
            if entry.question_id is not None:  # it is in the bank, or repeats one that is
                return

    def _record(self, withdrawn: Withdrawn) -> LedgerEntry:
        draft = withdrawn.written
        entry = LedgerEntry(
            at=self.gate.clock(),
            source=draft.source,
            question=draft.text,
            answer=draft.answer,
            citation=draft.fact.citation,
            checks=(withdrawn.check,),
            reason=withdrawn.reason,
            question_id=None,
            tokens=draft.tokens,
            seconds=draft.seconds,
        )
        return self.gate.ledger.record(entry)

    @contextmanager
    def _passing_over_mistakes(self, note: Note, passage: Passage) -> Iterator[None]:
        """One odd passage must not end every batch. It is not ticked off, so a mend reaches it."""
        try:
            yield
        except _MISTAKES:
            _log_once(note.path, passage.key)
            self.ticks.count_failure(passage)


@lru_cache(maxsize=1000)
def _log_once(path: str, passage_key: str) -> None:
    log.exception("No question could be written on passage %s of %s", passage_key, path)
