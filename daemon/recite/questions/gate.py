"""The one way into the bank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from recite.core.errors import RequestError
from recite.core.question import BY_THE_STUDENT, OWN, Draft, Question, QuestionType
from recite.core.schemas.bank import LedgerEntry
from recite.notes.text.terms import words
from recite.questions.checks.checker import QUOTE_CHECK, CheckedDraft, Checker
from recite.questions.checks.duplicates import DuplicateFinder
from recite.questions.checks.judge import Judge
from recite.questions.refusals import Reason, in_general, may_overrule, why_unaskable
from recite.storage.bank import Bank
from recite.storage.ledger import Ledger
from recite.storage.unconfirmed import UnconfirmedCodeTable


@dataclass(frozen=True)
class Gate:
    """Banks the drafts that pass the checks and are new, and enters every draft in the ledger."""

    checker: Checker
    duplicates: DuplicateFinder
    bank: Bank
    ledger: Ledger
    unconfirmed: UnconfirmedCodeTable
    clock: Callable[[], datetime]

    def admit(
        self, draft: Draft, judge: Judge | None = None, *, is_confirmed: bool = False
    ) -> LedgerEntry:
        """Check a draft, and `enter` it."""
        return self.enter(self.checker.check(draft, judge, is_confirmed=is_confirmed))

    def enter(
        self, checked: CheckedDraft, revised: Question | None = None, *, anyway: bool = False
    ) -> LedgerEntry:
        """Bank a draft if it passed and is new. This is quick, so many fit in one transaction.

        It takes over the id and history of a `revised` question. `anyway` is the student's last
        word, by which a draft that the gate objects to is banked as their own.
        """
        source = checked.draft.source
        if anyway:
            checked = self._overruled(checked)
        draft, ran, reason, detail = checked.draft, checked.ran, checked.reason, checked.detail
        question_id = None
        with self.bank.transaction():
            if not reason:
                ran += ("is_new",)
                repeated, replaced = self.duplicates.find(draft, revised)
                if repeated and anyway and _may_stand_beside(draft, repeated):
                    detail = detail or f"Question {repeated[0].id} seems to ask the same."
                    draft, repeated = replace(draft, source=OWN), []
                if repeated:
                    draft, detail = replace(draft, source=source), None
                    question_id, reason = repeated[0].id, Reason.DUPLICATE
                else:
                    question_id = self._store(draft, revised, replaced)
            elif reason is Reason.NEEDS_CONFIRMATION:
                question_id, reason, detail = self._hold_back(draft)
            entry = self._entry(draft, ran, reason)
            return self.ledger.record(
                replace(entry, question_id=question_id, type=draft.type, detail=detail)
            )

    def record_withdrawn(self, draft: Draft, check: str, reason: Reason) -> LedgerEntry:
        """Enter a draft that failed one of its writer's own checks."""
        return self.ledger.record(self._entry(draft, (check,), reason))

    def turn_away(
        self,
        source: str,
        reply: str,
        answer: str = "",
        reason: Reason = Reason.UNUSABLE_REPLY,
        detail: str | None = None,
    ) -> LedgerEntry:
        """Enter what never became a draft: a garbled reply, or one whose quote is nowhere."""
        ran = (QUOTE_CHECK,) if reason is Reason.QUOTE_NOT_FOUND else ()
        entry = LedgerEntry(self.clock(), source, reply, answer, None, ran, reason, None)
        return self.ledger.record(replace(entry, detail=detail))

    def _overruled(self, checked: CheckedDraft) -> CheckedDraft:
        """The draft as the student's own, if it may be, with the objection kept for the ledger."""
        draft, reason = checked.draft, checked.reason
        if draft.source not in BY_THE_STUDENT:
            raise RequestError(
                "Only the student can add a question that the gate objects to.",
                "Mend the question, or leave it to them.",
            )
        if not (reason and may_overrule(reason, draft.type)):
            return checked
        if fault := why_unaskable(draft):
            return replace(checked, detail=fault)
        draft = replace(draft, source=OWN)
        # As a list, a key that is not the whole of the note's would go stale at the next save.
        if draft.type is QuestionType.LIST and not self.checker.key_holds(draft):
            draft = replace(draft, type=QuestionType.SHORT_ANSWER)
        return CheckedDraft(draft, checked.ran, None, checked.detail or in_general(reason))

    def _hold_back(self, draft: Draft) -> tuple[int | None, Reason, str | None]:
        """The student is not asked to read code that is banked already, or that they rejected."""
        if other := self.duplicates.with_its_code(draft):
            return other.id, Reason.DUPLICATE, None
        if not (number := self.unconfirmed.add(draft)):
            return None, Reason.DUPLICATE, "The student has rejected this code before."
        advice = f"It waits, unrun, for the student to read it: `recite code confirm {number}`."
        return None, Reason.NEEDS_CONFIRMATION, advice

    def _store(self, draft: Draft, revised: Question | None, replaced: Sequence[Question]) -> int:
        if revised:
            self.bank.rewrite(revised, draft)
        question_id = revised.id if revised else self.bank.add(draft, self.clock())
        for other in replaced:
            self.bank.replace(other, question_id)
        return question_id

    def _entry(self, draft: Draft, ran: tuple[str, ...], reason: Reason | None) -> LedgerEntry:
        written = draft.source, draft.text, draft.answer, draft.fact.citation
        return LedgerEntry(
            self.clock(), *written, ran, reason, None, tokens=draft.tokens, seconds=draft.seconds
        )


def _may_stand_beside(draft: Draft, repeated: Sequence[Question]) -> bool:
    """Not in the same words, or a file that was submitted twice would be banked twice."""
    is_reworded = all(words(each.text) != words(draft.text) for each in repeated)
    return is_reworded and may_overrule(Reason.DUPLICATE, draft.type)
