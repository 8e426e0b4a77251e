"""Status, sync and search."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from recite.notes.note import Citation
from recite.service.routes import PATIENCE_SECONDS, Body, TheAccess, TheParts
from recite.service.status import Status, status

router = APIRouter()


class Query(Body):
    text: str = Field(pattern=r"\S", max_length=2000)
    limit: int = Field(10, ge=1, le=100)


@dataclass(frozen=True)
class Found:
    citation: Citation
    score: float


@router.get("/status")
def get_status(parts: TheParts, access: TheAccess) -> Status:
    return status(parts, access.url)


@router.post("/sync")
def sync(parts: TheParts, access: TheAccess) -> Status:
    parts.indexer.sync()
    parts.preparer.top_up()
    return status(parts, access.url)


@router.post("/search")
def search(query: Query, parts: TheParts) -> list[Found]:
    parts.indexer.settle(PATIENCE_SECONDS)
    hits = parts.search.find(query.text, query.limit)
    return [Found(hit.fact.citation, round(hit.score, 4)) for hit in hits]
