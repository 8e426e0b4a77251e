"""The bank: listing it, submitting to it and changing it."""

from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter

from recite.notes.note import Citation
from recite.service.indexer import PATIENCE_SECONDS
from recite.service.routes import TheParts
from recite.store.bank import Question, QuestionType, State
from recite.store.ledger import LedgerEntry
from recite.store.progress import Card

router = APIRouter()


@dataclass(frozen=True)
class Listed:
    id: int
    type: QuestionType
    question: str
    choices: list[str] | None
    answer: str
    hint: str | None
    citation: Citation
    source: str
    state: State
    reviews: int
    due: datetime


@router.get("/questions")
def list_questions(parts: TheParts) -> list[Listed]:
    parts.indexer.settle(PATIENCE_SECONDS)
    cards = parts.progress.cards()
    return [_listed(question, cards.get(question.id)) for question in parts.bank.all()]


@router.get("/ledger")
def get_ledger(parts: TheParts) -> list[LedgerEntry]:
    return parts.ledger.entries()


def _listed(question: Question, card: Card | None) -> Listed:
    return Listed(
        id=question.id,
        type=question.type,
        question=question.text,
        choices=None,
        answer=question.answer,
        hint=question.hint,
        citation=question.citation,
        source=question.source,
        state=question.state,
        reviews=card.reviews if card else 0,
        due=card.due if card else question.created_at,
    )
