"""Rechecking the bank, and settling contradictions."""

from fastapi import APIRouter

from recite.core.schemas.audit import Audit, Contradiction, Settlement
from recite.questions.audit import Auditor
from recite.questions.contradictions.settling import Contradictions
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.routes import CURRENT_NOTES, Given

router = APIRouter()


@router.post("/audit")
def run_audit(indexer: Given[Indexer], auditor: Given[Auditor]) -> Audit:
    indexer.sweep()  # an edit that Recite has yet to hear of is not a fault in the bank
    return auditor.audit()


@router.get("/contradictions", dependencies=[CURRENT_NOTES])
def list_contradictions(
    indexer: Given[Indexer], contradictions: Given[Contradictions]
) -> list[Contradiction]:
    indexer.compare(PATIENCE_SECONDS)
    return contradictions.unsettled()


@router.post("/contradictions/{number}/settle")
def settle(
    contradictions: Given[Contradictions], number: int, settlement: Settlement
) -> Contradiction:
    return contradictions.settle(number, settlement.right)
