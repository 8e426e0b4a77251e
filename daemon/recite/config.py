"""The configuration: its keys, their limits, and the file that holds them."""

import difflib
import logging
import re
import textwrap
import threading
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import tomlkit
import tomlkit.items
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
)
from pydantic_core import ErrorDetails

from recite.errors import ConfigError
from recite.paths import write_private

log = logging.getLogger(__name__)

# A profile goes to the model with every question, and must not crowd out the notes.
LONGEST_PROFILE = 600
_LONGEST_VALUE_SHOWN = 60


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


def _address(value: object) -> str:
    try:
        parts = urlsplit(str(value))
        if parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0:
            return str(value)
    except ValueError:
        pass
    raise ValueError('it must be an address like "http://127.0.0.1:11434"')


def _profile(text: str) -> str:
    text = text.strip()
    if len(text) > LONGEST_PROFILE:
        raise ValueError(f"it has {len(text)} characters, and may have {LONGEST_PROFILE} at most")
    return text


def subject_key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()


TimeOfDay = Annotated[time, PlainValidator(_time_of_day), PlainSerializer(lambda t: f"{t:%H:%M}")]
DailyHours = Annotated[
    Hours | None, PlainValidator(_hours), PlainSerializer(lambda hours: str(hours or ""))
]
Day = Annotated[date | None, PlainValidator(_day), PlainSerializer(lambda day: str(day or ""))]
Place = Annotated[str, PlainValidator(_place)]


class _Table(BaseModel):
    # Attribute docstrings become the comments of the example file.
    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class NotesConfig(_Table):
    folders: list[Annotated[Path, PlainValidator(_folder)]] = []
    """The folders Recite follows, like ["~/Notes"]. `recite start FOLDER` adds one."""
    search_only: list[Place] = []
    """Files and folders that are searched but never asked about, like ["Biology/textbook.pdf"]."""


class WriterConfig(_Table):
    provider: Literal["auto", "builtin", "ollama"] = "auto"
    """Who writes questions: "builtin", "ollama", or "auto" for Ollama when it answers and has the
    model, and the built-in writer otherwise."""
    model: str = Field(default="qwen3:4b-instruct", min_length=1)
    """The Ollama model. Choose one that does not think aloud: thinking takes most of each call."""
    url: Annotated[str, PlainValidator(_address)] = "http://127.0.0.1:11434"
    """Where Ollama listens."""
    allow_remote: bool = False
    """Allow an address or a model that is not on this machine. Passages of your notes are then
    sent there."""
    timeout_seconds: float = Field(default=120, gt=0, le=3600)
    """How long to wait for one reply, loading the model included."""


class SearchConfig(_Table):
    embedder: Literal["builtin", "multilingual", "ollama"] = "builtin"
    """What finds passages by meaning: "builtin" for English, "multilingual" for 50 languages, or
    "ollama" for the model below. A change rebuilds the index, and keeps questions and history."""
    model: str = Field(default="nomic-embed-text", min_length=1)
    """The Ollama embedding model. It is reached as set under [writer]."""
    compose: bool = True
    """Let the writer's language model reword the answers of `recite ask`. Whatever the cited lines
    do not support is dropped."""


class GradingConfig(_Table):
    second_opinion: bool = True
    """When Recite is unsure of an answer, ask the writer's language model, provided that it has
    passed a short built-in test as a marker."""
    deadline_seconds: float = Field(default=8, gt=0, le=600)
    """How long to wait for that opinion before leaving the answer to you."""


class PreparationConfig(_Table):
    off_peak: DailyHours = Hours(time(1), time(6))
    """When the daily batch of questions is written; "" for never."""
    batch_size: int = Field(default=40, ge=1, le=10_000)
    """How many questions a batch aims for."""
    catch_up: bool = True
    """Write a batch that was missed, once the machine is idle and on mains power."""
    idle_minutes: float = Field(default=10, ge=0, le=1440)
    """How long the machine must be left alone to count as idle."""
    low_bank: int = Field(default=10, ge=0, le=10_000)
    """With fewer unseen questions than this, the built-in writer tops up at once; 0 for never."""


class StudyConfig(_Table):
    questions_per_quiz: int = Field(default=5, ge=1, le=1000)
    """How many questions make one quiz."""
    new_per_day: int = Field(default=20, ge=0, le=10_000)
    """How many unseen questions fall due in one day. An exam raises it as far as it must."""
    reviews_per_day: int = Field(default=100, ge=1, le=10_000)
    """How many reviews fall due in one day. The rest of a backlog waits, the safest longest."""
    retention: float = Field(default=0.9, ge=0.7, le=0.99)
    """A question falls due when your chance of recalling it has sunk to this. Higher means more
    reviews. A change reschedules every question."""
    final_pass_days: int = Field(default=3, ge=1, le=30)
    """Every question of a subject is asked once more in this many days before its exam."""
    ask_confidence: bool = False
    """Ask "how sure are you?" before each verdict. Confident mistakes then come back first."""


class NotificationsConfig(_Table):
    enabled: bool = True
    """Offer quizzes in notifications. There are none while nothing is due."""
    every_minutes: float = Field(default=120, gt=0, le=10_080)
    """The time from one quiz or offer to the next offer."""
    times: list[TimeOfDay] = []
    """Offer quizzes at these times instead, like ["09:30", "17:00"]."""
    days: list[Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]] = [
        "mon",
        "tue",
        "wed",
        "thu",
        "fri",
        "sat",
        "sun",
    ]
    """The days on which quizzes are offered."""
    quiet_hours: DailyHours = Hours(time(22), time(8))
    """When no notification appears, the digest's included; "" for none."""
    snooze_minutes: int = Field(default=60, ge=1, le=1440)
    """How long Snooze puts an offer off."""
    open_window: bool = False
    """Open the window along with each notification. Meant for macOS, where a click on a
    notification cannot reach Recite."""


class WindowConfig(_Table):
    theme: Literal["system", "light", "dark"] = "system"
    """The window's colours."""
    editor: Literal["auto", "obsidian", "vscode", "system"] = "auto"
    """What opens a cited note: "auto" takes Obsidian for a vault, then VS Code, then whatever the
    system opens that kind of file with."""


class DigestConfig(_Table):
    enabled: bool = True
    """Announce the digest once a day."""
    time: TimeOfDay = time(8)
    """It comes at the first moment awake after this time."""


class SubjectConfig(_Table):
    profile: Annotated[str, AfterValidator(_profile)] = ""
    """What to stress in this subject and in which exam's style, in up to 600 characters, like
    "AQA A-level. Stress enzymes and membranes." It cannot loosen a check."""
    exam: Day = None
    """The day of its exam, like "2031-06-14". `recite exam` sets it."""
    archived: bool = False
    """Ask nothing and write nothing for this subject. Its notes are still searched, and its history
    is kept."""
    folders: list[Place] = []
    """Folders or files that belong to this subject wherever they lie, like ["Year2/Anatomy"]."""


def _distinct(subjects: dict[str, SubjectConfig]) -> dict[str, SubjectConfig]:
    seen: dict[str, str] = {}
    for name in subjects:
        if (first := seen.setdefault(subject_key(name), name)) != name:
            raise ValueError(f"{first} and {name} are one subject, so join their tables")
    owners: dict[str, str] = {}
    for name, subject in subjects.items():
        for place in subject.folders:
            if (first := owners.setdefault(subject_key(place), name)) != name:
                raise ValueError(f"{place} is in both {first} and {name}, so take it out of one")
    return subjects


class Config(_Table):
    notes: NotesConfig = NotesConfig()
    writer: WriterConfig = WriterConfig()
    search: SearchConfig = SearchConfig()
    grading: GradingConfig = GradingConfig()
    preparation: PreparationConfig = PreparationConfig()
    study: StudyConfig = StudyConfig()
    notifications: NotificationsConfig = NotificationsConfig()
    digest: DigestConfig = DigestConfig()
    window: WindowConfig = WindowConfig()
    subjects: Annotated[dict[str, SubjectConfig], AfterValidator(_distinct)] = {}

    def subject(self, name: str) -> SubjectConfig:
        """The table of a subject, whatever the case of its name."""
        found = (v for k, v in self.subjects.items() if subject_key(k) == subject_key(name))
        return next(found, SubjectConfig())

    def subjects_by_place(self) -> dict[str, str]:
        return {place: name for name, each in self.subjects.items() for place in each.folders}


def example() -> str:
    """A configuration file that explains every key and sets none."""
    return "\n".join(_example_lines()) + "\n"


def _example_lines() -> Iterator[str]:
    yield "# Recite's configuration. Each key is shown with its default: remove the # to change it."
    yield "# A running Recite picks up your edits."
    for name, table in Config():
        if isinstance(table, _Table):
            yield f"\n[{name}]"
            yield from _explained_keys(table)
    yield "\n## One table for each subject, named as its folder is. Remove the # here too."
    yield '# [subjects."Biology"]'
    yield from _explained_keys(SubjectConfig())


def _explained_keys(table: _Table) -> Iterator[str]:
    for key, default in table.model_dump(mode="json").items():
        about = " ".join(str(type(table).model_fields[key].description).split())
        yield "\n" + textwrap.fill(about, 96, initial_indent="## ", subsequent_indent="## ")
        yield f"# {key} = {tomlkit.item(default).as_string()}"


def load(path: Path) -> Config:
    return _parse(_read(path), path)


def save_folders(path: Path, folders: Sequence[Path]) -> None:
    """Set `notes.folders`, keeping the rest of the file and its comments as they are."""
    save(path, {("notes", "folders"): [str(each) for each in folders]})


def save(path: Path, values: Mapping[tuple[str, ...], object]) -> None:
    """Set keys, or with None remove them. The file keeps its comments, and is never left broken."""
    text = _read(path)
    _parse(text, path)
    document = tomlkit.parse(text)
    for (*names, key), value in values.items():
        table: Any = document
        for depth, name in enumerate(names, 1):
            if name not in table:
                is_inline = isinstance(table, tomlkit.items.InlineTable)
                table[name] = {} if is_inline else tomlkit.table(depth < len(names))
            table = table[name]
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
    _parse(tomlkit.dumps(document), path)
    try:
        write_private(path.resolve(), tomlkit.dumps(document))
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be written: {error.strerror}.", "Make it writable and try again."
        ) from error


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return example()
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path} is not UTF-8 text.", "Save it again as UTF-8.") from error
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be read: {error.strerror}.", "Check its permissions."
        ) from error


def _parse(text: str, path: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(
            f"{path} is not valid TOML: {error}.",
            'Mend that line. Text goes in "straight quotes", and paths take forward slashes.',
        ) from error
    except ValidationError as error:
        problems = " ".join(map(_explain, error.errors()))
        raise ConfigError(problems, f"Correct it in {path}.") from error


def _explain(error: ErrorDetails) -> str:
    names = [part for part in error["loc"] if isinstance(part, str)]
    key = ".".join(tomlkit.key(name).as_string() for name in names)
    is_of_a_subject = names[0] == "subjects"
    if error["type"] == "extra_forbidden":
        table: Any = type(getattr(Config(), names[0])) if len(names) > 1 else Config
        known = list((SubjectConfig if is_of_a_subject else table).model_fields)
        guess = difflib.get_close_matches(names[-1], known, n=1)
        did_you_mean = f" Did you mean {guess[0]}?" if guess else ""
        if len(names) > 1 and names[-1] in SubjectConfig.model_fields and not guess:
            did_you_mean = ' It belongs under a heading like [subjects."Biology"].'
        return f"{key} is not a setting; allowed here: {', '.join(known)}.{did_you_mean}"
    allowed = error["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    if error["type"] in {"model_type", "dict_type"}:
        allowed = f"it must be a table, headed [{key}]"
        if is_of_a_subject:
            allowed = 'each subject has a table, headed like [subjects."Biology"]'
    return f"{key} cannot be {_abridged(repr(error['input']))}: {allowed}."


def _abridged(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE_SHOWN else f"{value[:_LONGEST_VALUE_SHOWN]}…"


class LiveConfig:
    """The configuration as the file stands now or, while the file is broken, the last good one."""

    def __init__(self, path: Path, on_change: Callable[[Config], None] = lambda _: None) -> None:
        self._path = path
        self._on_change = on_change
        self._lock = threading.Lock()
        self._config = load(path)
        self._text: str | None = None
        self.problem: ConfigError | None = None
        on_change(self._config)

    def __call__(self) -> Config:
        with self._lock:
            try:
                self._refresh()
            except ConfigError as error:
                if str(error) != str(self.problem):
                    log.warning("Keeping the last good configuration. %s", error)
                self.problem = error
            return self._config

    def _refresh(self) -> None:
        text = _read(self._path)
        # Editors move a file aside, or empty it, in the middle of a save.
        if text.strip() and self._path.exists():
            if text != self._text:
                self._config, self._text = _parse(text, self._path), text
                self._on_change(self._config)
            self.problem = None
