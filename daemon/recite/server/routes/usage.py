"""What has been asked of model servers, and of the notes."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from recite.core.config import LiveConfig
from recite.core.schemas.usage import (
    PastAsk,
    PastCall,
    Usage,
)
from recite.questions.batches.estimate import CostEstimator
from recite.server.routes import Clock, Given
from recite.storage.traces import KEPT, Traces
from recite.storage.usage import Period, itemised, summed

router = APIRouter()

Days = Annotated[int | None, Query(ge=1, le=36_500)]
Count = Annotated[int, Query(ge=1, le=KEPT)]


@router.get("/usage")
def get_usage(
    config: Given[LiveConfig],
    clock: Given[Clock],
    traces: Given[Traces],
    estimator: Given[CostEstimator],
    days: Days = None,
    by: Period | None = None,
) -> Usage:
    prices, plan = config().prices, config().preparation
    since = clock().date() - timedelta(days=days - 1) if days else None
    calls = traces.daily_calls(since or date.min)
    return Usage(
        since=since,
        total=summed(calls, prices),
        lines=itemised(calls, prices, by),
        asks=traces.asked(since or date.min),
        nightly=estimator.estimate(plan.batch_limit) if plan.off_peak else None,
    )


@router.get("/usage/calls")
def latest_calls(traces: Given[Traces], count: Count = 20) -> list[PastCall]:
    return traces.latest_calls(count)


@router.get("/usage/asks")
def latest_asks(traces: Given[Traces], count: Count = 20) -> list[PastAsk]:
    return traces.latest_asks(count)
