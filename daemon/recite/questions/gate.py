"""The one way into the bank."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from recite.grading.grader import Grader
from recite.grading.hints import hint_for_question
from recite.index.search import Search
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.notes.secrets import MASK
from recite.questions.checks import Case, Examined, Reason, StandIn, examine, key_still_holds
from recite.questions.checks.marking import sound_wordings
from recite.questions.checks.repeats import asks_the_same_fact, repeats, stands_in_the_way
from recite.questions.code.consent import Consent, runs_code
from recite.questions.code.examining import examine_code
from recite.questions.code.proving import is_still_proved
from recite.questions.code.sameness import as_now_written
from recite.questions.copies import is_left_behind
from recite.questions.examinable import Shape
from recite.store.bank import BUILTIN, IMPORT, SUBMITTED, Bank, Candidate, Question, State
from recite.store.ledger import Ledger, LedgerEntry


@dataclass(frozen=True)
class Checked:
    """A candidate that has met every check but the last: whether the bank has it already."""

    case: Case
    candidate: Candidate
    """With only those of its wordings that are sound."""
    ran: tuple[str, ...]
    reason: Reason | None
    seconds: float
    detail: str | None = None


@dataclass(frozen=True)
class Gate:
    library: Library
    bank: Bank
    ledger: Ledger
    search: Search
    grader: Grader
    was_asked: Callable[[int], bool]
    clock: Callable[[], datetime]
    consent: Consent

    def admit(self, candidate: Candidate, stand_in: StandIn | None = None) -> LedgerEntry:
        """Check a candidate, bank it if it passes, and enter it in the ledger either way.

        `stand_in` is called only where the small models cannot run.
        """
        return self.enter(self.check(candidate, stand_in))

    def revise(
        self, question: Question, candidate: Candidate, stand_in: StandIn | None = None
    ) -> LedgerEntry:
        """As `admit`, but it takes over the question's id, and with that its history."""
        return self.enter(self.check(candidate, stand_in), question)

    def still_holds(self, question: Question, fact: Fact, *, afresh: bool = False) -> bool:
        """Whether a banked question's key is right and complete on this fact."""
        if question.type.is_code:
            return as_now_written(question, fact) is not None
        case = Case(_as_candidate(question, fact), self.search, self.grader)
        return key_still_holds(case, question.sentence, afresh=afresh)

    def is_still_right(self, question: Question, fact: Fact) -> bool:
        """Its key is checked as if it were new, and a solution is run where that is allowed."""
        if not self.still_holds(question, fact, afresh=True):
            return False
        note = fact.note
        if question.type.is_code and runs_code(self.consent.config(), note.folder, note.path):
            return is_still_proved(_as_candidate(question, fact))
        return True

    def turn_away(
        self, source: str, reply: str, answer: str = "", reason: Reason = Reason.UNUSABLE_REPLY
    ) -> LedgerEntry:
        """Enter what never became a candidate: a garbled reply, or one whose quote is nowhere."""
        ran = ("quote_is_in_the_file",) if reason is Reason.QUOTE_NOT_FOUND else ()
        entry = LedgerEntry(self.clock(), source, reply, answer, None, ran, reason, None)
        return self.ledger.record(entry)

    def check(
        self, candidate: Candidate, stand_in: StandIn | None = None, *, is_confirmed: bool = False
    ) -> Checked:
        """The slow half of `admit`, which writes nothing.

        `is_confirmed` says that the student has read its code.
        """
        started, case = time.monotonic(), Case(candidate, self.search, self.grader, stand_in)
        candidate, ran, reason, detail = self._examine(case, is_confirmed)
        seconds = time.monotonic() - started
        return Checked(case, candidate, ("quote_is_in_the_file", *ran), reason, seconds, detail)

    def enter(self, checked: Checked, revised: Question | None = None) -> LedgerEntry:
        """The quick half, so that many can be banked in one transaction."""
        case, candidate = checked.case, checked.candidate
        ran, reason, question_id = list(checked.ran), checked.reason, None
        detail = checked.detail
        with self.bank.transaction():
            if not reason:
                ran.append("is_new")
                question_id, reason = self._bank_unless_repeated(case, candidate, revised)
            elif reason is Reason.NEEDS_CONFIRMATION:
                question_id, reason, detail = self._hold_back(candidate)
            entry = LedgerEntry(
                self.clock(),
                candidate.source,
                candidate.text,
                candidate.answer,
                candidate.fact.citation,
                tuple(ran),
                reason,
                question_id,
                candidate.type,
                candidate.tokens,
                candidate.seconds + checked.seconds,
                detail,
            )
            return self.ledger.record(entry)

    def _examine(self, case: Case, is_confirmed: bool) -> Examined:
        candidate = case.candidate
        if not self._is_in_the_file(candidate.fact):
            return Examined(candidate, [], Reason.QUOTE_NOT_FOUND)
        if candidate.type.is_code or candidate.solution or candidate.tests:
            return examine_code(candidate, self.consent, is_confirmed=is_confirmed)
        ran, reason = examine(case)
        wordings = candidate.wordings if reason else sound_wordings(case)
        return Examined(replace(candidate, wordings=wordings), ran, reason)

    def _hold_back(self, candidate: Candidate) -> tuple[int | None, Reason, str | None]:
        """The student is not asked to read code that is banked already, or that they rejected."""
        for other in self.bank.resembling(candidate):
            if stands_in_the_way(other, candidate, self.library) and repeats(candidate, other):
                return other.id, Reason.DUPLICATE, None
        if not (number := self.consent.unconfirmed.add(candidate)):
            return None, Reason.DUPLICATE, "The student has rejected this code before."
        advice = f"It waits, unrun, for the student to read it: `recite code confirm {number}`."
        return None, Reason.NEEDS_CONFIRMATION, advice

    def _is_in_the_file(self, fact: Fact) -> bool:
        """A model takes a while to write, and the note may have changed meanwhile."""
        note = self.library.try_read(fact.note.folder, fact.note.path)
        return bool(note and note.find(fact.fingerprint)) and MASK not in fact.citation.quote

    def _bank_unless_repeated(
        self, case: Case, candidate: Candidate, revised: Question | None
    ) -> tuple[int, Reason | None]:
        others = [
            each
            for each in self.bank.resembling(candidate)
            if not (revised and each.id == revised.id)
            and stands_in_the_way(each, candidate, self.library)
            and not _is_a_sibling_card(each, case)
            and not is_left_behind(each, candidate, self.consent.config())
        ]
        outdone = [] if revised else [each for each in others if self._is_outdone(each, case)]
        for other in others:
            if other not in outdone and repeats(candidate, other):
                return other.id, Reason.DUPLICATE
        if revised:
            self.bank.rewrite(revised, candidate, hint_for_question(candidate))
            return revised.id, None
        question_id = self.bank.add(candidate, hint_for_question(candidate), self.clock())
        for other in outdone:
            self.bank.replace(other, question_id)
        return question_id, None

    def _is_outdone(self, question: Question, case: Case) -> bool:
        """A model's question takes the place of a built-in one that the student has not met."""
        return (
            question.source == BUILTIN
            and not (question.type.is_code or case.candidate.type.is_code)
            and case.candidate.source not in {BUILTIN, SUBMITTED, IMPORT}
            and question.state is State.ACTIVE
            and question.fingerprint == case.candidate.fact.fingerprint
            and asks_the_same_fact(case.candidate, question)
            and not any(each.shape is Shape.PAIR for each in case.examinables)
            and not self.was_asked(question.id)
            and not self.ledger.was_edited(question.id)
        )


def _is_a_sibling_card(question: Question, case: Case) -> bool:
    """A two-way card, or a cloze with several gaps, is several questions by the student's wish."""
    keys = {each.key for each in case.examinables if each.shape is Shape.PAIR}
    return (
        case.is_the_students_own
        and question.fingerprint == case.candidate.fact.fingerprint
        and question.answer in keys - {case.candidate.answer}
    )


def _as_candidate(question: Question, fact: Fact) -> Candidate:
    return Candidate(
        question.source,
        question.type,
        question.text,
        question.answer,
        fact,
        question.choices,
        question.points,
        question.wordings,
        solution=question.solution,
        tests=question.tests,
    )
