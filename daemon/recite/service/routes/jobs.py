"""Writing questions on request."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from recite.service.preparer import Run
from recite.service.routes import Body, TheParts

router = APIRouter()


class Order(Body):
    count: int = Field(ge=1, le=1_000_000)


@dataclass(frozen=True)
class Job:
    id: int
    done: bool
    wanted: int
    accepted: int
    rejected: dict[str, int]
    warning: str | None
    failure: dict[str, str] | None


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


def _job(number: int, run: Run) -> Job:
    done = run.done  # read first, so that a finished job never shows unfinished counts
    failure = {"cause": run.failure.cause, "remedy": run.failure.remedy} if run.failure else None
    warning = str(run.warning) if run.warning else None
    return Job(number, done, run.wanted, run.accepted, dict(run.rejected), warning, failure)
