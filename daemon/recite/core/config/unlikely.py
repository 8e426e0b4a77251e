"""Values that nobody means. They are refused when entered, but a file that has one still loads."""

from datetime import date

from recite.core.config.values import Hours
from recite.core.errors import RequestError

_MOST_YEARS_AHEAD = 10


def fault_in(value: object, today: date) -> RequestError | None:
    """What is wrong with an exam's day or with a stretch of hours. Any other value passes."""
    match value:
        case Hours(start, end) if start == end:
            cause = f"{start:%H:%M} to {end:%H:%M} is the whole day."
            return RequestError(cause, "Give two different times.")
        case date() if value < today:
            return RequestError(f"{_in_words(value)} has already passed.", "Give a later day.")
        case date() if is_too_far_ahead(value, today):
            cause = f"{_in_words(value)} is over {_MOST_YEARS_AHEAD} years away."
            return RequestError(cause, "Check the year.")
    return None


def is_too_far_ahead(day: date, today: date) -> bool:
    return day.year > today.year + _MOST_YEARS_AHEAD


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
