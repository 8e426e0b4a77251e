"""Status, sync and search."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from recite.core.citation import Citation
from recite.core.subject import Subject
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import Body, TheAccess, TheParts
from recite.server.status import Status, status

router = APIRouter()


class Inquiry(Body):
    text: str = Field(pattern=r"\S", max_length=2000)
    subject: str | None = None


class Query(Inquiry):
    limit: int = Field(default=10, ge=1, le=100)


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
    parts.batch_writer.top_up()
    return status(parts, access.url)


@router.get("/subjects")
def subjects(parts: TheParts) -> list[Subject]:
    parts.indexer.settle(PATIENCE_SECONDS)
    return parts.search.subjects()


@router.post("/search")
def search(query: Query, parts: TheParts) -> list[Found]:
    parts.indexer.settle(PATIENCE_SECONDS)
    hits = parts.search.find(query.text, query.limit, query.subject)
    return [Found(parts.search.best_fact(h, query.text).citation, round(h.score, 6)) for h in hits]
