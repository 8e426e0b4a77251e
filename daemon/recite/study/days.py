"""The study day, which turns over at 04:00 by the student's own clock.

An answer is stored with its day. So the past keeps its days, wherever the student goes next.
"""

from datetime import date, datetime, time, timedelta, timezone

TURNOVER = time(4)
DAY = timedelta(days=1)


def study_day(moment: datetime, now: datetime | None = None) -> date:
    """By the moment's own wall clock or, for a stored moment, by the clock that gave `now`."""
    if now:
        moment = moment.astimezone(None if _is_system_time(now) else now.tzinfo)
    return moment.date() if moment.time() >= TURNOVER else moment.date() - DAY


def start_of(day: date, now: datetime) -> datetime:
    """When that study day begins, by the clock that gave `now`."""
    start = datetime.combine(day, TURNOVER)
    return start.astimezone() if _is_system_time(now) else start.replace(tzinfo=now.tzinfo)


def _is_system_time(now: datetime) -> bool:
    """The system's clock gives only its present offset. For any other day, it must be asked."""
    return isinstance(now.tzinfo, timezone) and now.utcoffset() == now.astimezone().utcoffset()
