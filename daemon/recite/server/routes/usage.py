"""What has been asked of model servers, and of the notes."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from recite.models.calls import Call
from recite.questions.batches.estimate import Estimate
from recite.server.routes import TheParts
from recite.storage.traces import KEPT, Ask, Asked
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
def get_usage(parts: TheParts, days: Days = None, by: Period | None = None) -> Usage:
    config, traces = parts.config(), parts.traces
    since = parts.clock().date() - timedelta(days=days - 1) if days else None
    calls, plan = traces.daily_calls(since or date.min), config.preparation
    return Usage(
        since=since,
        total=summed(calls, config.prices),
        lines=itemised(calls, config.prices, by),
        asks=traces.asked(since or date.min),
        nightly=parts.estimator.estimate(plan.batch_limit) if plan.off_peak else None,
    )


@router.get("/usage/calls")
def latest_calls(parts: TheParts, count: Count = 20) -> list[PastCall]:
    return [PastCall(**vars(call), at=at) for at, call in parts.traces.latest_calls(count)]


@router.get("/usage/asks")
def latest_asks(parts: TheParts, count: Count = 20) -> list[PastAsk]:
    return [PastAsk(**vars(ask), at=at) for at, ask in parts.traces.latest_asks(count)]
