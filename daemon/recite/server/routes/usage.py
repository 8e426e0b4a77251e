"""What has been asked of model servers, and of the notes."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from recite.core.config import LiveConfig
from recite.models.calls import Call
from recite.questions.batches.estimate import CostEstimator, Estimate
from recite.server.routes import Clock, Given
from recite.storage.traces import KEPT, Ask, Asked, Traces
from recite.storage.usage import Line, Period, Sum, itemised, summed

router = APIRouter()

Days = Annotated[int | None, Query(ge=1, le=36_500)]
Count = Annotated[int, Query(ge=1, le=KEPT)]


@dataclass(frozen=True)
class Usage:
    since: date | None
    total: Sum
    lines: list[Line]
    asks: Asked
    nightly: Estimate | None
    """What one nightly batch may take, on a server that may charge."""


@dataclass(frozen=True, kw_only=True)
class PastCall(Call):
    at: datetime


@dataclass(frozen=True)
class PastAsk(Ask):
    at: datetime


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
    return [PastCall(**vars(call), at=at) for at, call in traces.latest_calls(count)]


@router.get("/usage/asks")
def latest_asks(traces: Given[Traces], count: Count = 20) -> list[PastAsk]:
    return [PastAsk(**vars(ask), at=at) for at, ask in traces.latest_asks(count)]
