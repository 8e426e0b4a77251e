"""Rechecking the bank against the files, without trusting the catalogue or the index."""

from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Auditor:
    """Rechecks every active question, and lists the open contradictions."""

    loader: NoteLoader
    bank: Bank
    is_still_right: Callable[[Question, Fact], bool]
    finder: ContradictionFinder
    contradictions: Contradictions

    def audit(self) -> Audit:
        """Questions on notes that are out of reach are left alone."""
        self.finder.catch_up()
        questions = [q for q in self.bank.active() if not is_waiting_for(q.folder, q.citation.path)]
        questions.sort(key=lambda each: each.citation.path)  # so that each note is parsed once
        failed = [AuditFailure(q.id, reason) for q in questions if (reason := self._fault(q))]
        return Audit(len(questions), failed, self.contradictions.unsettled())

    def _fault(self, question: Question) -> Reason | None:
        fact = current_fact(self.loader, question)
        if not fact or fact.citation != question.citation:
            return Reason.QUOTE_NOT_FOUND
        return None if self.is_still_right(question, fact) else Reason.WRONG_ANSWER_KEY
