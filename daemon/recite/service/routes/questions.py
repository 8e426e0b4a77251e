"""The bank: listing it, adding to it and auditing it."""

from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter
from pydantic import Field

from recite.notes.note import Citation
from recite.questions.audit import Audit, audit
from recite.service.indexer import PATIENCE_SECONDS
from recite.service.preparer import Run
from recite.service.routes import Body, TheParts
from recite.store.bank import LedgerEntry, Question, QuestionType, State
from recite.store.progress import Card

router = APIRouter()


class Order(Body):
    count: int = Field(ge=1, le=1_000_000)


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


@dataclass(frozen=True)
class Job:
    id: int
    done: bool
    wanted: int
    accepted: int
    rejected: dict[str, int]
    warning: str | None
    failure: dict[str, str] | None


@router.get("/questions")
def list_questions(parts: TheParts) -> list[Listed]:
    parts.indexer.settle(PATIENCE_SECONDS)
    cards = parts.progress.cards()
    return [_listed(question, cards.get(question.id)) for question in parts.bank.all()]


@router.get("/ledger")
def get_ledger(parts: TheParts) -> list[LedgerEntry]:
    return parts.bank.ledger()


@router.post("/audit")
def run_audit(parts: TheParts) -> Audit:
    parts.indexer.sweep()  # an edit that Recite has yet to hear of is not a fault in the bank
    return audit(parts.library, parts.bank)


@router.post("/jobs")
def start_job(order: Order, parts: TheParts) -> Job:
    parts.indexer.sweep()
    return get_job(parts.preparer.request(order.count), parts)


@router.get("/jobs/{number}")
def get_job(number: int, parts: TheParts) -> Job:
    return _job(number, parts.preparer.job(number))


@router.post("/jobs/{number}/cancel")
def cancel_job(number: int, parts: TheParts) -> Job:
    parts.preparer.job(number).cancelled = True
    return get_job(number, parts)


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


def _job(number: int, run: Run) -> Job:
    done = run.done  # read first, so that a finished job never shows unfinished counts
    failure = {"cause": run.failure.cause, "remedy": run.failure.remedy} if run.failure else None
    warning = str(run.warning) if run.warning else None
    return Job(number, done, run.wanted, run.accepted, dict(run.rejected), warning, failure)
