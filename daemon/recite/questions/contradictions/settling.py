"""Showing contradictions to the student, and taking their word on which side is right."""

from dataclasses import dataclass

from recite.core.errors import RequestError
from recite.core.question import State
from recite.core.schemas.audit import Contradiction, ContradictionSide, Ruling
from recite.notes.loader import NoteLoader
from recite.questions.locating import find_fact
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.disputes import Dispute, Disputes, Party


@dataclass(frozen=True)
class Contradictions:
    """Lists the open contradictions, and takes the student's ruling on each."""

    loader: NoteLoader
    bank: Bank
    catalogue: Catalogue
    disputes: Disputes

    def unsettled(self) -> list[Contradiction]:
        """Those of which both sides can be cited from the files now."""
        shown = (self._shown(each) for each in self.disputes.standing() if not each.ruling)
        return [each for each in shown if each]

    def settle(self, number: int, ruling: Ruling) -> Contradiction:
        """Questions on a side that is wrong stay held. A later ruling replaces an earlier one."""
        dispute = self._numbered(number)
        self._cited(dispute)
        with self.bank.transaction():
            self.disputes.settle(dispute, ruling)
            self.bank.hold_disputed()
        return self._cited(self._numbered(number))

    def _numbered(self, number: int) -> Dispute:
        for dispute in self.disputes.standing():
            if dispute.id == number:
                return dispute
        raise RequestError(
            f"There is no contradiction {number}, or an edit has already ended it.",
            "`recite settle` lists the open ones with their numbers.",
        )

    def _cited(self, dispute: Dispute) -> Contradiction:
        if shown := self._shown(dispute):
            return shown
        raise RequestError(
            f"A note of contradiction {dispute.id} cannot be read right now.",
            "Check with `recite status` that its folder is there, and try again.",
        )

    def _shown(self, dispute: Dispute) -> Contradiction | None:
        first, second = self._side(dispute.first), self._side(dispute.second)
        if first and second:
            return Contradiction(dispute.id, dispute.kind, first, second, dispute.ruling)
        return None

    def _side(self, party: Party) -> ContradictionSide | None:
        if party.question_id:
            question = self.bank.get(party.question_id)
            fact = find_fact(self.loader, self.catalogue, question.fingerprint, question.citation)
            held = [question.id] if question.state is State.HELD else []
        else:
            fact = find_fact(self.loader, self.catalogue, party.fingerprint)
            held = [each.id for each in self.bank.held() if party.fingerprint in each.fingerprint]
        return ContradictionSide(party.text, fact.citation, held) if fact else None
