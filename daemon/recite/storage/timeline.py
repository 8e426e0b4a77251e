"""Telling which days in a log a wrong clock gave, and where they belong.

The order of a log is always true, and its dates need not be. When the clock steps back, nothing
says whether it was ahead before or is behind now. So no stored date is ever changed: the most
days that agree with each other and with today are believed, and the rest are placed among them.
"""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, timedelta

_TIME_ZONES = timedelta(days=1)  # a flight west can take the day back by this much


def corrected(days: Sequence[date], today: date) -> list[date]:
    """A stretch that is not believed ends on the next day that is, and keeps its spacing."""
    believed = _longest_in_order(days, today)
    result = list(days)
    for before, after in zip([-1, *believed], [*believed, len(days)], strict=True):
        earliest = days[before] if before >= 0 else date.min + _TIME_ZONES
        latest = days[after] if after < len(days) else today
        shift = None
        for index in reversed(range(before + 1, after)):
            if earliest - _TIME_ZONES <= days[index] <= latest + _TIME_ZONES and not shift:
                continue
            shift = shift or latest - days[index]
            result[index] = latest = max(earliest, min(days[index] + shift, latest))
    return result


def _longest_in_order(days: Sequence[date], today: date) -> list[int]:
    """The indices of the most days that neither go back nor pass today. Later days win a tie."""
    ages: list[timedelta] = []  # for each length of run, the least age at which one begins
    starts: list[int] = []
    following: dict[int, int | None] = {}
    for index in reversed(range(len(days))):
        if days[index] <= today:
            length = bisect_right(ages, age := today - days[index])
            following[index] = starts[length - 1] if length else None
            ages[length : length + 1], starts[length : length + 1] = [age], [index]
    run, step = [], starts[-1] if starts else None
    while step is not None:
        run.append(step)
        step = following[step]
    return run
