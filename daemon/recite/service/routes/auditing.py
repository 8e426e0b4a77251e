"""Rechecking the bank."""

from fastapi import APIRouter

from recite.questions.audit import Audit, audit
from recite.service.routes import TheParts

router = APIRouter()


@router.post("/audit")
def run_audit(parts: TheParts) -> Audit:
    parts.indexer.sweep()  # an edit that Recite has yet to hear of is not a fault in the bank
    return audit(parts.library, parts.bank)
