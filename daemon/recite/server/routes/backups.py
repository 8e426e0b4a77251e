"""What the window offers after damage."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.core.errors import RequestError
from recite.server.routes import Given
from recite.storage.backups.damage_report import DamageReport, forget
from recite.storage.backups.later_history import Restored
from recite.storage.databases import Storage
from recite.system.paths import Home

router = APIRouter()


@dataclass(frozen=True)
class RestoreOffer:
    """What was lost, and whether a backup can bring it back."""

    text: str
    has_backup: bool


@router.get("/loss")
def offer(home: Given[Home]) -> RestoreOffer | None:
    loss = DamageReport.of(home)
    return RestoreOffer(loss.text, loss.backup is not None) if loss else None


@router.post("/loss/restore")
def restore(home: Given[Home], storage: Given[Storage]) -> None:
    """The daemon then opens its home again, at the same address. That ends the offer."""
    if not DamageReport.of(home):
        raise RequestError("No backup is on offer any more.", "Load this page again.")
    storage.restore()


@router.get("/loss/restored")
def restored(home: Given[Home]) -> Restored | None:
    """How the latest restore turned out."""
    return Restored.read(home.restored)


@router.post("/loss/accept")
def accept(home: Given[Home]) -> None:
    forget(home)
