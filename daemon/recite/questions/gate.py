"""The one way into the bank."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from recite.grading.grader import Grader
from recite.grading.hints import hint_for_question
from recite.index.search import Search
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.notes.secrets import MASK
from recite.questions.checks import Case, Examined, Judge, Reason, examine, key_still_holds
from recite.questions.checks.repeats import asks_the_same_fact, repeats, stands_in_the_way
from recite.questions.code.consent import Consent, runs_code
from recite.questions.code.examining import examine_code
from recite.questions.code.proving import is_still_proved
from recite.questions.code.sameness import as_now_written
from recite.questions.copies import is_left_behind
from recite.questions.examinable import Shape
from recite.questions.rubrics import with_rubric
from recite.store.bank import BUILTIN, IMPORT, SUBMITTED, Bank, Draft, Question, State
from recite.store.ledger import Ledger, LedgerEntry


@dataclass(frozen=True)
class Checked:
    """A draft that has met every check but the last: whether the bank has it already."""

    case: Case
    draft: Draft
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

    def admit(self, draft: Draft, judge: Judge | None = None) -> LedgerEntry:
        """Check a draft, bank it if it passes, and enter it in the ledger either way.

        `judge` is asked only where it can change the outcome.
        """
        return self.enter(self.check(draft, judge))

    def revise(self, question: Question, draft: Draft, judge: Judge | None = None) -> LedgerEntry:
        """As `admit`, but it takes over the question's id, and with that its history."""
        return self.enter(self.check(draft, judge), question)

    def still_holds(self, question: Question, fact: Fact, *, afresh: bool = False) -> bool:
        """Whether a banked question's key is right and complete on this fact."""
        if question.type.is_code:
            return as_now_written(question, fact) is not None
        case = Case(_as_draft(question, fact), self.search, self.grader)
        return key_still_holds(case, question.sentence, afresh=afresh)

    def is_still_right(self, question: Question, fact: Fact) -> bool:
        """Its key is checked as if it were new, and a solution is run where that is allowed."""
        if not self.still_holds(question, fact, afresh=True):
            return False
        note = fact.note
        if question.type.is_code and runs_code(self.consent.config(), note.folder, note.path):
            return is_still_proved(_as_draft(question, fact))
        return True

    def turn_away(
        self, source: str, reply: str, answer: str = "", reason: Reason = Reason.UNUSABLE_REPLY
    ) -> LedgerEntry:
        """Enter what never became a draft: a garbled reply, or one whose quote is nowhere."""
        ran = ("quote_is_in_the_file",) if reason is Reason.QUOTE_NOT_FOUND else ()
        entry = LedgerEntry(self.clock(), source, reply, answer, None, ran, reason, None)
        return self.ledger.record(entry)

    def check(
        self, draft: Draft, judge: Judge | None = None, *, is_confirmed: bool = False
    ) -> Checked:
        """The slow half of `admit`, which writes nothing.

        `is_confirmed` says that the student has read its code.
        """
        started, case = (
            time.monotonic(),
            Case(with_rubric(draft), self.search, self.grader, judge),
        )
        draft, ran, reason, detail = self._examine(case, is_confirmed)
        seconds = time.monotonic() - started
        return Checked(case, draft, ("quote_is_in_the_file", *ran), reason, seconds, detail)

    def enter(self, checked: Checked, revised: Question | None = None) -> LedgerEntry:
        """The quick half, so that many can be banked in one transaction."""
        case, draft = checked.case, checked.draft
        ran, reason, question_id = list(checked.ran), checked.reason, None
        detail = checked.detail
        with self.bank.transaction():
            if not reason:
                ran.append("is_new")
                question_id, reason = self._bank_unless_repeated(case, draft, revised)
            elif reason is Reason.NEEDS_CONFIRMATION:
                question_id, reason, detail = self._hold_back(draft)
            entry = LedgerEntry(
                self.clock(),
                draft.source,
                draft.text,
                draft.answer,
                draft.fact.citation,
                tuple(ran),
                reason,
                question_id,
                draft.type,
                draft.tokens,
                draft.seconds + checked.seconds,
                detail,
            )
            return self.ledger.record(entry)

    def _examine(self, case: Case, is_confirmed: bool) -> Examined:
        draft = case.draft
        if not self._is_in_the_file(draft.fact):
            return Examined(draft, [], Reason.QUOTE_NOT_FOUND)
        if draft.type.is_code or draft.solution or draft.tests:
            return examine_code(draft, self.consent, is_confirmed=is_confirmed)
        return examine(case)

    def _hold_back(self, draft: Draft) -> tuple[int | None, Reason, str | None]:
        """The student is not asked to read code that is banked already, or that they rejected."""
        for other in self.bank.resembling(draft):
            if stands_in_the_way(other, draft, self.library) and repeats(draft, other):
                return other.id, Reason.DUPLICATE, None
        if not (number := self.consent.unconfirmed.add(draft)):
            return None, Reason.DUPLICATE, "The student has rejected this code before."
        advice = f"It waits, unrun, for the student to read it: `recite code confirm {number}`."
        return None, Reason.NEEDS_CONFIRMATION, advice

    def _is_in_the_file(self, fact: Fact) -> bool:
        """A model takes a while to write, and the note may have changed meanwhile."""
        note = self.library.try_read(fact.note.folder, fact.note.path)
        return bool(note and note.find(fact.fingerprint)) and MASK not in fact.citation.quote

    def _bank_unless_repeated(
        self, case: Case, draft: Draft, revised: Question | None
    ) -> tuple[int, Reason | None]:
        others = [
            each
            for each in self.bank.resembling(draft)
            if not (revised and each.id == revised.id)
            and stands_in_the_way(each, draft, self.library)
            and not _is_a_sibling_card(each, case)
            and not is_left_behind(each, draft, self.consent.config())
        ]
        outdone = [] if revised else [each for each in others if self._is_outdone(each, case)]
        for other in others:
            if other not in outdone and repeats(draft, other):
                return other.id, Reason.DUPLICATE
        if revised:
            self.bank.rewrite(revised, draft, hint_for_question(draft))
            return revised.id, None
        question_id = self.bank.add(draft, hint_for_question(draft), self.clock())
        for other in outdone:
            self.bank.replace(other, question_id)
        return question_id, None

    def _is_outdone(self, question: Question, case: Case) -> bool:
        """A model's question takes the place of a built-in one that the student has not met."""
        return (
            question.source == BUILTIN
            and not (question.type.is_code or case.draft.type.is_code)
            and case.draft.source not in {BUILTIN, SUBMITTED, IMPORT}
            and question.state is State.ACTIVE
            and question.fingerprint == case.draft.fact.fingerprint
            and asks_the_same_fact(case.draft, question)
            and not any(each.shape is Shape.PAIR for each in case.examinables)
            and not self.was_asked(question.id)
            and not self.ledger.was_edited(question.id)
        )


def _is_a_sibling_card(question: Question, case: Case) -> bool:
    """A two-way card, or a cloze with several gaps, is several questions by the student's wish."""
    keys = {each.key for each in case.examinables if each.shape is Shape.PAIR}
    return (
        case.is_the_students_own
        and question.fingerprint == case.draft.fact.fingerprint
        and question.answer in keys - {case.draft.answer}
    )


def _as_draft(question: Question, fact: Fact) -> Draft:
    return Draft(
        question.source,
        question.type,
        question.text,
        question.answer,
        fact,
        question.choices,
        question.rubric,
        question.wordings,
        solution=question.solution,
        tests=question.tests,
    )
