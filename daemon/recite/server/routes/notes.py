"""Status, sync and search."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from recite.core.citation import Citation
from recite.core.subject import Subject
from recite.search.search import Search
from recite.server.access import Access
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.jobs.indexer import Indexer
from recite.server.routes import CURRENT_NOTES, Body, Given
from recite.server.status import Status, StatusReporter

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
def get_status(status: Given[StatusReporter], access: Given[Access]) -> Status:
    return status.full(access.url)


@router.post("/sync")
def sync(
    indexer: Given[Indexer],
    batch_writer: Given[BatchWriter],
    status: Given[StatusReporter],
    access: Given[Access],
) -> Status:
    indexer.sync()
    batch_writer.top_up()
    return status.full(access.url)


@router.get("/subjects", dependencies=[CURRENT_NOTES])
def subjects(search: Given[Search]) -> list[Subject]:
    return search.subjects()


@router.post("/search", dependencies=[CURRENT_NOTES])
def find(query: Query, search: Given[Search]) -> list[Found]:
    hits = search.find(query.text, query.limit, query.subject)
    return [Found(search.best_fact(h, query.text).citation, round(h.score, 6)) for h in hits]
