"""Rechecking the bank against the files, without trusting the catalogue or the index."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from recite.core.note import Fact
from recite.core.question import Question
from recite.core.schemas.audit import Audit, AuditFailure
from recite.notes.folders import is_waiting_for
from recite.notes.loader import NoteLoader
from recite.questions.contradictions.finding import ContradictionFinder
from recite.questions.contradictions.settling import Contradictions
from recite.questions.locating import current_fact
from recite.questions.refusals import Reason
from recite.storage.bank import Bank

_KeyCheck = Callable[[Question, Fact], bool]


@dataclass(frozen=True)
class Auditor:
    """Rechecks every active question, and lists the open contradictions."""

    loader: NoteLoader
    bank: Bank
    still_holds: _KeyCheck
    finder: ContradictionFinder
    contradictions: Contradictions

    def audit(self) -> Audit:
        self.finder.catch_up()
        result = audit(self.loader, self.bank, self.still_holds)
        return replace(result, contradictions=self.contradictions.unsettled())


def audit(loader: NoteLoader, bank: Bank, still_holds: _KeyCheck | None = None) -> Audit:
    """Recheck citations, and keys if told how. Questions on notes out of reach are left alone."""

    def fault(question: Question) -> Reason | None:
        fact = current_fact(loader, question)
        if not fact or fact.citation != question.citation:
            return Reason.QUOTE_NOT_FOUND
        return Reason.WRONG_ANSWER_KEY if still_holds and not still_holds(question, fact) else None

    questions = [q for q in bank.active() if not is_waiting_for(q.folder, q.citation.path)]
    questions.sort(key=lambda each: each.citation.path)  # so that each note is parsed once
    failed = [AuditFailure(each.id, reason) for each in questions if (reason := fault(each))]
    return Audit(len(questions), failed)
