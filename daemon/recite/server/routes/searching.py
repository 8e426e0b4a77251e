"""Status, sync and search."""

from fastapi import APIRouter

from recite.core.schemas.search import SearchHit, SearchRequest
from recite.core.schemas.status import Status
from recite.core.subject import Subject
from recite.search.search import Search
from recite.server.access import Access
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.jobs.indexer import Indexer
from recite.server.routes import CURRENT_NOTES, Given
from recite.server.status import StatusReporter

router = APIRouter()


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
def find(query: SearchRequest, search: Given[Search]) -> list[SearchHit]:
    hits = search.find(query.text, query.limit, query.subject)
    return [SearchHit(search.best_fact(h, query.text).citation, round(h.score, 6)) for h in hits]
