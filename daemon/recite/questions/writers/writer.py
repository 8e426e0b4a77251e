"""What a batch needs of a writer."""

from collections.abc import Sequence
from typing import Protocol

from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.checks import StandIn
from recite.questions.examinable import Examinable
from recite.questions.gate import Gate
from recite.store.bank import Candidate
from recite.store.ledger import LedgerEntry


class Writer(Protocol):
    @property
    def name(self) -> str: ...

    def facts(self, note: Note, passage: Passage) -> list[Examinable]: ...

    def forms(self, found: Examinable) -> list[Candidate]:
        """The kinds of question that it could make of a fact, the best first. This is cheap."""

    def attempt(
        self, found: Examinable, forms: Sequence[Candidate], gate: Gate, stand_in: StandIn | None
    ) -> list[LedgerEntry]:
        """Put questions to the gate until one passes, or there is no more to try."""


def is_in_the_bank(entry: LedgerEntry) -> bool:
    """Whether its fact now has a question: this one, or one that it repeats."""
    return entry.question_id is not None
