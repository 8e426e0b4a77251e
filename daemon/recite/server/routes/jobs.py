"""Writing questions on request."""

from fastapi import APIRouter

from recite.core.schemas.jobs import Estimate, JobRequest, WritingJob
from recite.core.schemas.route import Failure
from recite.questions.batches.estimate import CostEstimator, refuse_if_large
from recite.questions.batches.runs import WritingRun
from recite.questions.batches.write_request import WriteRequest
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.jobs.indexer import Indexer
from recite.server.routes import Given
from recite.study.topics import Topics

router = APIRouter()


@router.post("/jobs")
def start_job(
    order: JobRequest,
    estimator: Given[CostEstimator],
    indexer: Given[Indexer],
    topics: Given[Topics],
    batch_writer: Given[BatchWriter],
) -> WritingJob:
    if not order.confirmed:
        refuse_if_large(estimator.estimate(order.count))
    indexer.sweep()
    passages = topics.passages_called(order.topic, order.subject)
    wish = WriteRequest(
        order.subject, order.topic, order.type, order.difficulty, topic_passages=passages
    )
    return get_job(batch_writer.request(order.count, wish), batch_writer)


@router.post("/jobs/estimate")
def estimate_job(order: JobRequest, estimator: Given[CostEstimator]) -> Estimate | None:
    """None if it would cost nothing."""
    return estimator.estimate(order.count)


@router.get("/jobs/{number}")
def get_job(number: int, batch_writer: Given[BatchWriter]) -> WritingJob:
    return _job(number, batch_writer.job(number))


@router.post("/jobs/{number}/cancel")
def cancel_job(number: int, batch_writer: Given[BatchWriter]) -> WritingJob:
    batch_writer.job(number).cancelled = True
    return get_job(number, batch_writer)


def _job(number: int, run: WritingRun) -> WritingJob:
    done = run.done  # read first, so that a finished job never shows unfinished counts
    failure = Failure(run.failure.cause, run.failure.remedy) if run.failure else None
    warning = str(run.warning) if run.warning else None
    counts = run.wanted, run.accepted, dict(run.rejected)
    return WritingJob(number, done, *counts, run.seconds_left, run.gave_up, warning, failure)
