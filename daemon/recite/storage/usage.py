"""Summing the calls to model servers, and putting a price on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum

from recite.core.config import PriceConfig
from recite.core.schemas.usage import UsageLine, UsageTotals
from recite.storage.traces import DailyCalls

Prices = Mapping[str, PriceConfig]

_PRICED_PER_TOKENS = 1_000_000


class Period(StrEnum):
    """A length of time by which calls are summed."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"

    def of(self, day: date) -> str:
        """A week goes by its Monday."""
        monday = day - timedelta(days=day.weekday())
        names = {"day": day, "week": monday, "month": f"{day:%Y-%m}", "year": day.year}
        return str(names[self])


def cost_of(tokens_in: int, tokens_out: int, price: PriceConfig) -> float:
    return (tokens_in * price.input + tokens_out * price.output) / _PRICED_PER_TOKENS


def summed(days: Sequence[DailyCalls], prices: Prices) -> UsageTotals:
    costs = [cost_of(d.tokens_in, d.tokens_out, prices[d.model]) for d in days if d.model in prices]
    return UsageTotals(
        calls=sum(each.calls for each in days),
        failed=sum(each.failed for each in days),
        tokens_in=sum(each.tokens_in for each in days),
        tokens_out=sum(each.tokens_out for each in days),
        seconds=sum(each.seconds for each in days),
        cost=sum(costs) if costs else None,
    )


def itemised(days: Sequence[DailyCalls], prices: Prices, by: Period | None) -> list[UsageLine]:
    """A line for each purpose of each model, within each period if one is given."""
    groups = defaultdict(list)
    for each in days:
        groups[by.of(each.day) if by else "", each.model, each.purpose].append(each)
    return [
        UsageLine(
            **vars(summed(group, prices)), period=period or None, purpose=purpose, model=model
        )
        for (period, model, purpose), group in sorted(groups.items())
    ]
