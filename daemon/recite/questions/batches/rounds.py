"""Which facts a writer still has to try, and trying them."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.batches.ticks import Ticks
from recite.questions.borrowing import have_other_subjects
from recite.questions.checks import StandIn
from recite.questions.examinable import Examinable
from recite.questions.gate import Gate
from recite.questions.writers import builtin
from recite.questions.writers.writer import Writer, is_in_the_bank
from recite.store.bank import BUILTIN, Candidate, Question, State
from recite.store.ledger import LedgerEntry

log = logging.getLogger(__name__)

# What Recite's own code raises on text that it did not foresee. A failure of the disk or of a model
# is none of these, and must still end the run.
_MISTAKES = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Round:
    """One pass over the notes: for facts without a question, or for questions to reword."""

    gate: Gate
    writers: Sequence[Writer]
    """Each is the fallback of the one before."""
    ticks: Ticks
    rewords: bool = False

    def open_facts(self, note: Note, passages: Sequence[Passage]) -> list[Examinable]:
        """Passages that turn out to have none are ticked off."""
        facts: list[Examinable] = []
        finished = []
        for passage in passages:
            with self._passing_over_mistakes(note, passage):
                if found := list(filter(self._offers, self.writers[0].facts(note, passage))):
                    facts += found
                else:
                    finished.append(passage)
        self.ticks.tick_passages(finished)
        return facts

    def work_on(self, found: Examinable, stand_in: StandIn | None) -> list[LedgerEntry]:
        entries: list[LedgerEntry] = []
        with self._passing_over_mistakes(found.fact.note, found.fact.passage):
            for writer, forms in self._offers(found):
                attempts = writer.attempt(found, forms, self.gate, stand_in)
                self.ticks.tick_fact(writer.name, found, attempts)
                entries += attempts
                if any(map(is_in_the_bank, attempts)):
                    self.ticks.tick_fact(BUILTIN, found, attempts)
                    break
        return entries

    @contextmanager
    def _passing_over_mistakes(self, note: Note, passage: Passage) -> Iterator[None]:
        """One odd passage must not end every batch. It is not ticked off, so a mend reaches it."""
        try:
            yield
        except _MISTAKES:
            _log_once(note.path, passage.key)
            self.ticks.count_failure(passage)

    def _offers(self, found: Examinable) -> list[tuple[Writer, list[Candidate]]]:
        """The writers that have something left to try, each with the forms that were wished for."""
        offers = [
            (writer, forms)
            for writer in self.writers
            if not self.ticks.has_tried(writer.name, found)
            and (forms := [f for f in writer.forms(found) if self.ticks.wish.allows(found, f)])
        ]
        return offers if offers and self._is_wanted(found) else []

    def _is_wanted(self, found: Examinable) -> bool:
        forms = builtin.forms_of(found)
        keys = {found.key, *(each.answer for each in forms)}
        banked = [
            question
            for form in forms[-1:]
            for question in self.gate.bank.resembling(form)
            if question.fingerprint == found.fact.fingerprint
            and question.answer in keys
            and not have_other_subjects(form, question)
            and question.state not in {State.STALE, State.ORPHANED}
        ]
        if self.rewords:
            return bool(banked) and all(self._may_be_reworded(each, found) for each in banked)
        return not banked

    def _may_be_reworded(self, question: Question, found: Examinable) -> bool:
        return (
            (question.source, question.state) == (BUILTIN, State.ACTIVE)
            and question.answer.casefold() == found.key.casefold()
            and not self.gate.was_asked(question.id)
            and not self.gate.ledger.was_edited(question.id)
        )


@lru_cache(maxsize=1000)
def _log_once(path: str, passage_key: str) -> None:
    log.exception("No question could be written on passage %s of %s", passage_key, path)
