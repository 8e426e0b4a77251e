"""The one way into the bank."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from recite.grading.forms import same_answer
from recite.grading.grader import Grader
from recite.grading.hints import hint_for
from recite.grounding.terms import coverage
from recite.index.search import Search
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.notes.passages import Passage
from recite.questions import checks
from recite.questions.checks import Reason
from recite.questions.following import current_fact
from recite.store.bank import BUILTIN, Bank, Candidate, Question, State
from recite.store.ledger import Ledger, LedgerEntry

Reader = Callable[[Passage, str], str]
"""Answers a question from a passage, without having seen the key."""

_CHECKS: tuple[Callable[[Candidate], Reason | None], ...] = (
    checks.is_a_question,
    checks.key_is_in_the_quote,
    checks.keeps_its_answer_back,
    checks.stands_alone,
    checks.asks_about_the_quote,
)


@dataclass(frozen=True)
class Gate:
    library: Library
    bank: Bank
    ledger: Ledger
    search: Search
    grader: Grader
    was_asked: Callable[[int], bool]
    clock: Callable[[], datetime]

    def admit(self, candidate: Candidate, reader: Reader | None = None) -> LedgerEntry:
        """Check a candidate, bank it if it passes, and enter it in the ledger either way."""
        ran, reason = self._examine(candidate, reader)
        with self.bank.transaction():
            question_id = None
            if not reason:
                ran.append("is_new")
                question_id, reason = self._bank_unless_repeated(candidate)
            entry = LedgerEntry(
                candidate.source,
                candidate.text,
                candidate.answer,
                candidate.fact.citation,
                tuple(ran),
                reason,
                question_id,
                candidate.type,
                candidate.tokens,
                candidate.seconds,
            )
            self.ledger.record(entry, self.clock())
        return entry

    def still_holds(self, question: Question, fact: Fact) -> bool:
        """Whether a banked question's key is right on this fact. Nothing is recorded."""
        candidate = Candidate(question.source, question.type, question.text, question.answer, fact)
        return not checks.key_is_in_the_quote(candidate)

    def turn_away(self, source: str, reply: str) -> LedgerEntry:
        """Enter a reply that never became a candidate."""
        entry = LedgerEntry(source, reply, "", None, (), Reason.UNUSABLE_REPLY, None)
        self.ledger.record(entry, self.clock())
        return entry

    def quote_is_in_the_file(self, candidate: Candidate) -> Reason | None:
        """A model takes a while to write, and the note may have changed meanwhile."""
        fact = candidate.fact
        note = self.library.try_read(fact.note.folder, fact.note.path)
        return None if note and note.find(fact.sentence.fingerprint) else Reason.QUOTE_NOT_FOUND

    def _examine(
        self, candidate: Candidate, reader: Reader | None
    ) -> tuple[list[str], Reason | None]:
        """The names of the checks that ran, and the reason if one failed. The slow one is last."""
        ran = []
        for check in (self.quote_is_in_the_file, *_CHECKS):
            ran.append(check.__name__)
            if reason := check(candidate):
                return ran, reason
        if candidate.source == BUILTIN:  # its key is cut from the note's structure, not chosen
            return ran, None
        if not reader:
            return ran, Reason.CANNOT_VERIFY
        reading = reader(candidate.fact.passage, candidate.text)
        return [*ran, checks.reader_agrees.__name__], checks.reader_agrees(candidate, reading)

    def _bank_unless_repeated(self, candidate: Candidate) -> tuple[int, Reason | None]:
        others = [e for e in self.bank.resembling(candidate) if self._stands(e, candidate)]
        outdone = [other for other in others if self._is_outdone(other, candidate)]
        for other in others:
            if other not in outdone and _repeats(candidate, other):
                return other.id, Reason.DUPLICATE
        question_id = self.bank.add(candidate, hint_for(candidate.answer), self.clock())
        for other in outdone:
            self.bank.replace(other, question_id)
        return question_id, None

    def _stands(self, question: Question, candidate: Candidate) -> bool:
        """A question whose fact has just been edited must not keep its successor out."""
        same_fact = question.fingerprint == candidate.fact.sentence.fingerprint
        return same_fact or (
            question.text == candidate.text and current_fact(self.library, question) is not None
        )

    def _is_outdone(self, question: Question, candidate: Candidate) -> bool:
        """A model's question takes the place of a built-in one that the student has not met."""
        return (
            question.source == BUILTIN != candidate.source
            and question.state is State.ACTIVE
            and question.fingerprint == candidate.fact.sentence.fingerprint
            and not self.was_asked(question.id)
        )


def _repeats(candidate: Candidate, question: Question) -> bool:
    """The same words, or much the same key. The built-in writer gets one question to a fact."""
    if candidate.text.casefold() == question.text.casefold() or candidate.source == BUILTIN:
        return True
    keys = candidate.answer, question.answer
    return same_answer(*keys) or max(coverage(*keys), coverage(*reversed(keys))) > 1 / 2
