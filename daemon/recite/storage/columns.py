"""How values are kept in columns: moments and days as ISO text, and collections as JSON."""

import json
import sqlite3
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from datetime import UTC, date, datetime
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from recite.core.schemas.codec import to_json

T = TypeVar("T")
_Reader = Callable[[Any], object]


def to_text(moment: datetime) -> str:
    """Moments are stored in UTC at a fixed width, so that they sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


sqlite3.register_adapter(datetime, to_text)
sqlite3.register_adapter(date, date.isoformat)
sqlite3.register_adapter(list, to_json)
sqlite3.register_adapter(tuple, to_json)


def from_row(kind: type[T], row: sqlite3.Row, **given: object) -> T:
    """A dataclass. Each field that is not given comes from the column of its name.

    Nothing is validated, since one odd row that was rescued must not lock away the whole history.
    """
    for name, read in _readers(cast(Hashable, kind)):
        if name not in given:
            given[name] = read(value) if (value := row[name]) is not None and read else value
    return kind(**given)


@cache
def _readers(kind: Any) -> list[tuple[str, _Reader | None]]:
    return [(name, _reader(each)) for name, each in get_type_hints(kind).items()]


def _reader(kind: Any) -> _Reader | None:
    """None where SQLite gives the value as it is."""
    origin, inner = get_origin(kind), next(iter(get_args(kind)), kind)
    if origin is UnionType:
        return _reader(inner)
    has_fields = is_dataclass(inner)
    if origin in (list, tuple) and has_fields:
        return lambda text: origin(inner(**each) for each in json.loads(text))
    if origin in (list, tuple):
        return lambda text: origin(json.loads(text))
    if has_fields:
        return lambda text: (found := json.loads(text)) and kind(**found)
    if kind in (date, datetime):
        return cast(_Reader, kind.fromisoformat)
    return None if origin or kind in (str, int, float) else kind
