"""What the window offers after damage."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.core.errors import RequestError
from recite.server.routes import TheParts
from recite.storage.backups.damage_report import DamageReport, forget
from recite.storage.backups.later_history import Restored

router = APIRouter()


@dataclass(frozen=True)
class Offer:
    text: str
    has_backup: bool


@router.get("/loss")
def offer(parts: TheParts) -> Offer | None:
    loss = DamageReport.of(parts.home)
    return Offer(loss.text, loss.backup is not None) if loss else None


@router.post("/loss/restore")
def restore(parts: TheParts) -> None:
    """The daemon then opens its home again, at the same address. That ends the offer."""
    if not DamageReport.of(parts.home):
        raise RequestError("No backup is on offer any more.", "Load this page again.")
    parts.storage.restore()


@router.get("/loss/restored")
def restored(parts: TheParts) -> Restored | None:
    """How the latest restore turned out."""
    return Restored.read(parts.home.restored)


@router.post("/loss/accept")
def accept(parts: TheParts) -> None:
    forget(parts.home)
