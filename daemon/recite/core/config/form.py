"""The configuration as a form. It is read off the schema, so a new key needs no work here."""

from dataclasses import dataclass, field
from datetime import date, time
from enum import StrEnum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from recite.core.config import Hours


class Control(StrEnum):
    SWITCH = "switch"
    NUMBER = "number"
    TEXT = "text"
    TIME = "time"
    DATE = "date"
    HOURS = "hours"
    FOLDER = "folder"
    CHOICE = "choice"


_CONTROLS: dict[object, Control] = {
    bool: Control.SWITCH,
    int: Control.NUMBER,
    float: Control.NUMBER,
    time: Control.TIME,
    date: Control.DATE,
    Hours: Control.HOURS,
    Path: Control.FOLDER,
}


@dataclass(frozen=True)
class Setting:
    name: str
    about: str
    control: Control
    is_list: bool
    value: Any
    default: Any
    choices: list[str] = field(default_factory=list)


def settings_of(table: BaseModel) -> list[Setting]:
    values, defaults = table.model_dump(mode="json"), type(table)().model_dump(mode="json")
    return [
        _setting(name, info, values[name], defaults[name])
        for name, info in type(table).model_fields.items()
    ]


def _setting(name: str, info: FieldInfo, value: object, default: object) -> Setting:
    kind = _bare(info.annotation)
    if is_list := get_origin(kind) is list:
        kind = _bare(get_args(kind)[0])
    choices = list(get_args(kind)) if get_origin(kind) is Literal else []
    control = Control.CHOICE if choices else _CONTROLS.get(kind, Control.TEXT)
    about = " ".join((info.description or "").split())
    return Setting(name, about, control, is_list, value, default, choices)


def _bare(kind: Any) -> Any:
    """Without its validators, and without `| None`."""
    if get_origin(kind) in {Annotated, Union, UnionType}:
        return _bare(next(each for each in get_args(kind) if each is not NoneType))
    return kind
