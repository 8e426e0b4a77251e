"""Rechecking the bank, and settling contradictions."""

from fastapi import APIRouter

from recite.questions.audit import Audit
from recite.questions.contradictions.settling import Contradiction
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import Body, TheParts
from recite.storage.disputes import Ruling

router = APIRouter()


class Settlement(Body):
    right: Ruling


@router.post("/audit")
def run_audit(parts: TheParts) -> Audit:
    parts.indexer.sweep()  # an edit that Recite has yet to hear of is not a fault in the bank
    return parts.auditor.audit()


@router.get("/contradictions")
def list_contradictions(parts: TheParts) -> list[Contradiction]:
    parts.indexer.settle(PATIENCE_SECONDS)
    parts.indexer.compare(PATIENCE_SECONDS)
    return parts.contradictions.unsettled()


@router.post("/contradictions/{number}/settle")
def settle(parts: TheParts, number: int, settlement: Settlement) -> Contradiction:
    return parts.contradictions.settle(number, settlement.right)
