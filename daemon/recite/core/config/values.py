"""The kinds of value that settings take, and what is said of a bad one."""

import re
from dataclasses import dataclass
from datetime import date, time
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainSerializer, PlainValidator

# A profile goes to the model with every question, and must not crowd out the notes.
LONGEST_PROFILE = 600


class Table(BaseModel):
    """A table of config.toml. It refuses unknown keys and values of the wrong type."""

    # Attribute docstrings become the comments of the example file.
    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


@dataclass(frozen=True)
class Hours:
    """A stretch of every day, which may run past midnight."""

    start: time
    end: time

    def __contains__(self, moment: time) -> bool:
        if self.start < self.end:
            return self.start <= moment < self.end
        return moment >= self.start or moment < self.end

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"


def _time_of_day(value: object) -> time:
    if isinstance(value, time):
        return value
    if found := re.fullmatch(r"\s*([01]?\d|2[0-3]):([0-5]\d)\s*", str(value)):
        return time(int(found[1]), int(found[2]))
    raise ValueError('it must be a time on the 24-hour clock, like "08:30"')


def _hours(value: object) -> Hours | None:
    if value == "":
        return None
    try:
        start, end = map(_time_of_day, re.split("[-–]", str(value).replace("24:00", "00:00")))
    except ValueError:
        raise ValueError('it must be two times like "22:00-08:00", or "" for none') from None
    return Hours(start, end)


def _folder(value: object) -> Path:
    try:
        if isinstance(value, str) and value.isprintable():
            path = Path(value).expanduser()
            if path.is_absolute():
                return path
    except RuntimeError:  # `~someone` who does not exist
        pass
    raise ValueError('each must be a full path like "~/Notes" (on Windows, "C:/Users/me/Notes")')


def _place(value: object) -> str:
    if isinstance(value, str) and value.isprintable():
        path = PureWindowsPath(value.strip())  # it takes either kind of slash
        if path.parts and not path.anchor and not {"..", "~"} & set(path.parts):
            return path.as_posix()
    raise ValueError('each must be a path inside a notes folder, like "Year2/Anatomy"')


def _day(value: object) -> date | None:
    try:
        return None if value == "" else date.fromisoformat(str(value))
    except ValueError:
        raise ValueError('it must be a date like "2031-06-14", or "" for none') from None


def checked_address(value: object) -> str:
    if re.search("[@?#]", str(value)):  # an address is shown in status, and written to the log
        raise ValueError("it must hold no password, key or query; `recite key` stores a key")
    try:
        parts = urlsplit(str(value))
        if parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0:
            return str(value)
    except ValueError:
        pass
    raise ValueError('it must be an address like "http://127.0.0.1:11434"')


def origin_of(url: str) -> str:
    """What tells one server from another."""
    parts = urlsplit(url)
    host = f"[{parts.hostname}]" if ":" in (parts.hostname or "") else parts.hostname
    return f"{parts.scheme}://{host}:{parts.port or (443 if parts.scheme == 'https' else 80)}"


def _variable(name: str) -> str:
    if not re.fullmatch(r"([A-Z_][A-Z0-9_]*)?", name):
        raise ValueError('it must be a name in capitals like "RECITE_API_KEY", not the key itself')
    return name


def _profile(text: str) -> str:
    text = text.strip()
    if len(text) > LONGEST_PROFILE:
        raise ValueError(f"it has {len(text)} characters, and may have {LONGEST_PROFILE} at most")
    return text


TimeOfDay = Annotated[time, PlainValidator(_time_of_day), PlainSerializer(lambda t: f"{t:%H:%M}")]
DailyHours = Annotated[
    Hours | None, PlainValidator(_hours), PlainSerializer(lambda hours: str(hours or ""))
]
Day = Annotated[date | None, PlainValidator(_day), PlainSerializer(lambda day: str(day or ""))]
Place = Annotated[str, PlainValidator(_place)]
FullPath = Annotated[Path, PlainValidator(_folder)]
Address = Annotated[str, PlainValidator(checked_address)]
AddressOrNone = Annotated[
    str, PlainValidator(lambda url: "" if url == "" else checked_address(url))
]
Variable = Annotated[str, AfterValidator(_variable)]
Profile = Annotated[str, AfterValidator(_profile)]
Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
