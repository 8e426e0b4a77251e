"""Turning schemas into JSON and back, as the daemon's Pydantic does, but without loading it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import date
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

_T = TypeVar("_T")


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, default=_plain)


def from_json(kind: type[_T], parsed: object) -> _T:
    """Build a `kind` from parsed JSON, passing over any field that it does not have.

    Raises TypeError or ValueError if a field is missing, or cannot be read.
    """
    return cast(_T, _built(kind, parsed))


def without_defaults(body: object) -> dict[str, object]:
    """The fields that were set, since an older daemon refuses any that it does not know."""
    if not is_dataclass(body):
        return {}
    return {f.name: value for f in fields(body) if (value := getattr(body, f.name)) != f.default}


def _plain(value: object) -> object:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    if isinstance(value, date):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Path):
        return str(value)
    raise TypeError(f"{type(value).__name__} has no form in JSON")


def _built(kind: Any, value: Any) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _first_that_fits(arguments, value)
    if origin in (list, Sequence, tuple):
        items = [_built(arguments[0], each) for each in value]
        return tuple(items) if origin is tuple else items
    if origin is dict:
        return {key: _built(arguments[1], each) for key, each in dict(value).items()}
    if not isinstance(kind, type):
        return value
    if is_dataclass(kind):
        known = (each for each in fields(kind) if each.name in value)
        return kind(**{each.name: _built(each.type, value[each.name]) for each in known})
    if issubclass(kind, date):
        return kind.fromisoformat(value)
    return kind(value) if kind is not str and issubclass(kind, str | Path) else value


def _first_that_fits(kinds: tuple[object, ...], value: object) -> object:
    if value is None and NoneType in kinds:
        return None
    for kind in (each for each in kinds if each is not NoneType):
        with suppress(TypeError, ValueError):
            return _built(kind, value)
    raise ValueError(f"The value is none of {kinds}")
