"""The configuration as a form. It is read off the schema, so a new key needs no work here."""

from dataclasses import dataclass
from datetime import date, time
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from recite.core.config.unlikely import fault_in
from recite.core.config.values import Hours

# The input that a type of value is edited in. Any other gets "choice" or "text".
_CONTROLS: dict[object, str] = {
    bool: "switch",
    int: "number",
    float: "number",
    time: "time",
    date: "date",
    Hours: "hours",
    Path: "folder",
}


@dataclass(frozen=True)
class Setting:
    """One key of the configuration, as the Settings page shows it."""

    name: str
    about: str
    control: str
    is_list: bool
    value: Any
    default: Any
    choices: list[str]
    fault: str | None
    """What is wrong with the value that the file holds."""


def settings_of(table: BaseModel, today: date) -> list[Setting]:
    values, defaults = table.model_dump(mode="json"), type(table)().model_dump(mode="json")
    return [
        _setting(name, info, values[name], defaults[name], fault_in(getattr(table, name), today))
        for name, info in type(table).model_fields.items()
    ]


def _setting(
    name: str, info: FieldInfo, value: object, default: object, fault: Exception | None
) -> Setting:
    kind = _bare(info.annotation)
    if is_list := get_origin(kind) is list:
        kind = _bare(get_args(kind)[0])
    choices = list(get_args(kind)) if get_origin(kind) is Literal else []
    control = "choice" if choices else _CONTROLS.get(kind, "text")
    about = " ".join((info.description or "").split())
    return Setting(
        name, about, control, is_list, value, default, choices, str(fault) if fault else None
    )


def _bare(kind: Any) -> Any:
    """Without its validators, and without `| None`."""
    if get_origin(kind) in {Annotated, Union, UnionType}:
        return _bare(next(each for each in get_args(kind) if each is not NoneType))
    return kind
