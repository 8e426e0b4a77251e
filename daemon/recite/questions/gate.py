"""The one way into the bank."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from recite.core.errors import RequestError
from recite.core.question import BUILTIN, IMPORT, OWN, SUBMITTED, QuestionType, State
from recite.grading.grader import Grader
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.notes.secrets import MASK
from recite.notes.text.terms import words
from recite.questions.checks import Case, Examined, Judge, Reason, examine, key_still_holds
from recite.questions.checks.repeats import asks_the_same_fact, repeats, stands_in_the_way
from recite.questions.code.consent import Consent, runs_code
from recite.questions.code.examining import examine_code
from recite.questions.code.proving import is_still_proved
from recite.questions.code.sameness import as_now_written
from recite.questions.copies import is_left_behind
from recite.questions.edits.respelling import corrections
from recite.questions.examinable import Shape
from recite.questions.overruling import may_overrule, why_unaskable
from recite.questions.refusals import in_general
from recite.questions.rubrics import with_rubric
from recite.search.search import Search
from recite.storage.bank import Bank
from recite.storage.ledger import EDITED, Ledger, LedgerEntry
from recite.storage.question import Draft, Question

_BY_THE_STUDENT = frozenset({SUBMITTED, EDITED, OWN})
_HOLDS_A_SECRET = "Those lines hold what looks like a password or a key, which is never quoted."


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

    def admit(
        self, draft: Draft, judge: Judge | None = None, *, anyway: bool = False
    ) -> LedgerEntry:
        """Check a draft, bank it if it passes, and enter it in the ledger either way.

        `judge` is asked only where it can change the outcome. `anyway` is the student's
        last word, by which a draft that the gate objects to is banked as their own.
        """
        return self.enter(self.check(draft, judge), anyway=anyway)

    def still_holds(self, question: Question, fact: Fact, *, afresh: bool = False) -> bool:
        """Whether a banked question's key is right and complete on this fact.

        The student's word holds for the text on which they gave it, however that is spelt.
        """
        if question.type.is_code:
            return as_now_written(question, fact) is not None
        if question.source == OWN and corrections(question.sentence, fact.text) is not None:
            if question.type is not QuestionType.LIST:  # a list may have grown beyond its lines
                return True
            afresh = False
        case = Case(_as_draft(question, fact), self.search, self.grader)
        return key_still_holds(case, question.sentence, afresh=afresh)

    def key_holds(self, draft: Draft) -> bool:
        """Whether a draft's key is right and complete, whatever is amiss with its wording."""
        return key_still_holds(Case(draft, self.search, self.grader), draft.fact.text, afresh=True)

    def is_still_right(self, question: Question, fact: Fact) -> bool:
        """Its key is checked as if it were new, and a solution is run where that is allowed."""
        if not self.still_holds(question, fact, afresh=True):
            return False
        note = fact.note
        if question.type.is_code and runs_code(self.consent.config(), note.folder, note.path):
            return is_still_proved(_as_draft(question, fact))
        return True

    def turn_away(
        self,
        source: str,
        reply: str,
        answer: str = "",
        reason: Reason = Reason.UNUSABLE_REPLY,
        detail: str | None = None,
    ) -> LedgerEntry:
        """Enter what never became a draft: a garbled reply, or one whose quote is nowhere."""
        ran = ("quote_is_in_the_file",) if reason is Reason.QUOTE_NOT_FOUND else ()
        entry = LedgerEntry(self.clock(), source, reply, answer, None, ran, reason, None)
        return self.ledger.record(replace(entry, detail=detail))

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

    def enter(
        self, checked: Checked, revised: Question | None = None, *, anyway: bool = False
    ) -> LedgerEntry:
        """The quick half, so that many can be banked in one transaction."""
        if anyway and checked.draft.source not in _BY_THE_STUDENT:
            raise RequestError(
                "Only the student can add a question that the gate objects to.",
                "Mend the question, or leave it to them.",
            )
        if anyway and checked.reason and may_overrule(checked.reason, checked.draft.type):
            checked = self._overruled(checked, checked.detail or in_general(checked.reason))
        draft, ran, reason, detail = checked.draft, checked.ran, checked.reason, checked.detail
        question_id = None
        with self.bank.transaction():
            if not reason:
                ran += ("is_new",)
                repeated, outdone = self._rivals(checked.case, draft, revised)
                if repeated and anyway and _may_stand_beside(draft, repeated):
                    detail = detail or f"Question {repeated[0].id} seems to ask the same."
                    draft, repeated = replace(draft, source=OWN), []
                if repeated:
                    draft, detail = replace(draft, source=checked.case.draft.source), None
                    question_id, reason = repeated[0].id, Reason.DUPLICATE
                else:
                    question_id = self._bank(draft, revised, outdone)
            elif reason is Reason.NEEDS_CONFIRMATION:
                question_id, reason, detail = self._hold_back(draft)
            entry = LedgerEntry(
                self.clock(),
                draft.source,
                draft.text,
                draft.answer,
                draft.fact.citation,
                ran,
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
        if MASK in draft.fact.citation.quote:
            return Examined(draft, [], Reason.QUOTE_NOT_FOUND, _HOLDS_A_SECRET)
        if not self._is_in_the_file(draft.fact):
            return Examined(draft, [], Reason.QUOTE_NOT_FOUND)
        if draft.type.is_code or draft.solution or draft.tests:
            return examine_code(draft, self.consent, is_confirmed=is_confirmed)
        return examine(case)

    def _overruled(self, checked: Checked, objection: str) -> Checked:
        """The draft as the student's own, with the objection kept for the ledger."""
        if fault := why_unaskable(checked.draft):
            return replace(checked, detail=fault)
        draft = replace(checked.draft, source=OWN)
        # As a list, a key that is not the whole of the note's would go stale at the next save.
        if draft.type is QuestionType.LIST and not self.key_holds(draft):
            draft = replace(draft, type=QuestionType.SHORT_ANSWER)
        return replace(checked, draft=draft, reason=None, detail=objection)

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
        return bool(note and note.find(fact.fingerprint))

    def _rivals(
        self, case: Case, draft: Draft, revised: Question | None
    ) -> tuple[list[Question], list[Question]]:
        """The questions that a draft repeats, and those whose place it would take."""
        others = [
            each
            for each in self.bank.resembling(draft)
            if not (revised and each.id == revised.id)
            and stands_in_the_way(each, draft, self.library)
            and not _is_a_sibling_card(each, case)
            and not is_left_behind(each, draft, self.consent.config())
        ]
        repeated = [each for each in others if repeats(draft, each)]
        if revised:
            outdone = [each for each in repeated if self._has_stood_in(each, revised)]
        else:  # of several on its sentence, one that it only turns round stays if another goes
            weaker = [each for each in others if self._is_outdone(each, case)]
            outdone = [each for each in weaker if each in repeated] or weaker[:1]
        return [each for each in repeated if each not in outdone], outdone

    def _bank(self, draft: Draft, revised: Question | None, outdone: Sequence[Question]) -> int:
        if revised:
            self.bank.rewrite(revised, draft)
        question_id = revised.id if revised else self.bank.add(draft, self.clock())
        for other in outdone:
            self.bank.replace(other, question_id)
        return question_id

    def _is_outdone(self, question: Question, case: Case) -> bool:
        """A model's question takes the place of a built-in one that the student has not met."""
        return (
            question.source == BUILTIN
            and not (question.type.is_code or case.draft.type.is_code)
            and case.draft.source not in {BUILTIN, IMPORT, *_BY_THE_STUDENT}
            and question.fingerprint == case.draft.fact.fingerprint
            and asks_the_same_fact(case.draft, question)
            and not any(each.shape is Shape.PAIR for each in case.examinables)
            and self._is_untouched(question)
        )

    def _has_stood_in(self, question: Question, revised: Question) -> bool:
        """A successor that the student has not met gives way to the question with the history."""
        return bool(revised.lost) and question.id > revised.id and self._is_untouched(question)

    def _is_untouched(self, question: Question) -> bool:
        return (
            question.state is State.ACTIVE
            and not self.was_asked(question.id)
            and not self.ledger.was_edited(question.id)
        )


def _may_stand_beside(draft: Draft, repeated: Sequence[Question]) -> bool:
    """Not in the same words, or a file that was submitted twice would be banked twice."""
    is_reworded = all(words(each.text) != words(draft.text) for each in repeated)
    return is_reworded and may_overrule(Reason.DUPLICATE, draft.type)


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
