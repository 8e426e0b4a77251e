"""Every key, with its default and its explanation."""

# Pydantic copies a default for each table, so a list is safe as one.
# ruff: noqa: RUF012

from datetime import date, time
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from recite.core.config.servers import RoleConfig, WriterConfig, ollama_beside
from recite.core.config.unlikely import is_too_far_ahead
from recite.core.config.values import (
    DailyHours,
    Day,
    FullPath,
    Hours,
    Place,
    Profile,
    Table,
    TimeOfDay,
    Weekday,
)
from recite.core.places import place_key
from recite.core.subject import Subject

_USUAL_BATCH = 40


class NotesConfig(Table):
    """Which notes are read."""

    folders: list[FullPath] = []
    """The folders Recite follows, like ["~/Notes"]. `recite start FOLDER` adds one."""
    search_only: list[Place] = []
    """Files and folders that are searched but never asked about, like ["Biology/textbook.pdf"]."""


class SearchConfig(Table):
    """How notes are searched, and how answers are worded."""

    embedder: Literal["builtin", "multilingual", "ollama"] = "builtin"
    """What finds passages by meaning: "builtin" for English, "multilingual" for 50 languages, or
    "ollama" for the model below. A change rebuilds the index, and keeps questions and history."""
    model: str = Field(default="nomic-embed-text", min_length=1)
    """The Ollama embedding model. It is reached as set under [writer], or at Ollama's usual address
    if the writer is on an OpenAI-compatible server."""
    compose: bool = True
    """Let the language model set under [asking] add a short answer in Ask. Whatever the
    cited lines do not entail is dropped."""


class GradingConfig(Table):
    """How doubtful answers are marked."""

    second_opinion: bool = True
    """When Recite is unsure of an answer, ask the language model set under [second_opinion],
    provided that it has passed a short built-in test as a marker."""
    deadline_seconds: float = Field(default=8, gt=0, le=600)
    """How long to wait for that opinion before leaving the answer to you."""


class PreparationConfig(Table):
    """When questions are written, and how many."""

    off_peak: DailyHours = Hours(time(1), time(6))
    """When the daily batch of questions is written; "" for never."""
    batch_size: int = Field(default=0, ge=0, le=10_000)
    """How many questions a batch aims for. 0 means 40, and more for as long as the off-peak hours
    last if a model on this machine is writing them on mains power."""
    catch_up: bool = True
    """Write a batch that was missed, once the machine is idle and on mains power."""
    idle_minutes: float = Field(default=10, ge=0, le=1440)
    """How long the machine must be left alone to count as idle."""
    low_bank: int = Field(default=10, ge=0, le=10_000)
    """With fewer unseen questions than this, the built-in writer tops up at once; 0 for never."""

    @property
    def batch_limit(self) -> int:
        """Where a batch stops, unless it may fill the off-peak hours."""
        return self.batch_size or _USUAL_BATCH


class StudyConfig(Table):
    """The length of a quiz, and the schedule."""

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


class NotificationsConfig(Table):
    """When and how quizzes are offered."""

    enabled: bool = True
    """Offer quizzes in notifications. There are none while nothing is due."""
    every_minutes: float = Field(default=120, gt=0, le=10_080)
    """The time from one quiz or offer to the next offer."""
    times: list[TimeOfDay] = []
    """Offer quizzes at these times instead, like ["09:30", "17:00"]."""
    days: list[Weekday] = list(get_args(Weekday))
    """The days on which notifications appear, the digest's included."""
    quiet_hours: DailyHours = Hours(time(22), time(8))
    """When no notification appears, the digest's included; "" for none."""
    snooze_minutes: int = Field(default=60, ge=1, le=1440)
    """How long Snooze puts an offer off."""
    style: Literal["standard", "dialog", "window"] = "standard"
    """How a quiz is offered: "standard" is a notification, or on macOS a quiet dialog; "dialog"
    comes in front of other windows; "window" opens the quiz itself."""
    open_window: bool = False
    """Open the window along with each notification."""


class WindowConfig(Table):
    """The window's look, and the editor that it opens."""

    theme: Literal["system", "light", "dark"] = "system"
    """The window's colours."""
    editor: Literal["auto", "obsidian", "vscode", "system"] = "auto"
    """What opens a cited note: "auto" takes Obsidian for a vault, then VS Code, then whatever the
    system opens that kind of file with."""


class DigestConfig(Table):
    """When the digest is announced."""

    enabled: bool = True
    """Announce the digest once a day."""
    time: TimeOfDay = time(8)
    """It comes at the first moment awake after this time."""


class SubjectConfig(Table):
    """One subject's settings."""

    profile: Profile = ""
    """What to stress in this subject and in which exam's style, in up to 600 characters, like
    "AQA A-level. Stress enzymes and membranes." It cannot loosen a check."""
    exam: Day = None
    """The day of its exam, like "2031-06-14". `recite exam` sets it."""
    archived: bool = False
    """Ask nothing and write nothing for this subject. Its notes are still searched, and its history
    is kept."""
    folders: list[Place] = []
    """Folders or files that belong to this subject wherever they lie, like ["Year2/Anatomy"]."""
    run_code: bool = False
    """Ask about the Python in this subject's notes, which means running it, and your solutions, on
    this machine with your rights. This is no sandbox."""

    def coming_exam(self, today: date) -> date | None:
        """The day to plan for. One that is over, or has a mistyped year, is none."""
        day = self.exam
        return day if day and day >= today and not is_too_far_ahead(day, today) else None


class PriceConfig(Table):
    """What one model costs."""

    input: float = Field(default=0, ge=0)
    """What a million tokens sent to this model cost, in any one currency."""
    output: float = Field(default=0, ge=0)
    """What a million tokens written by it cost."""


def _distinct(subjects: dict[str, SubjectConfig]) -> dict[str, SubjectConfig]:
    seen: dict[Subject, str] = {}
    for name in subjects:
        if (first := seen.setdefault(Subject(name), name)) != name:
            raise ValueError(f"{first} and {name} are one subject, so join their tables")
    owners: dict[str, str] = {}
    for name, subject in subjects.items():
        for place in subject.folders:
            if (first := owners.setdefault(place_key(place), name)) != name:
                raise ValueError(f"{place} is in both {first} and {name}, so take it out of one")
    return subjects


_PLAIN_SUBJECT = SubjectConfig()


class Config(Table):
    """The whole of config.toml."""

    notes: NotesConfig = NotesConfig()
    writer: WriterConfig = WriterConfig()
    asking: RoleConfig = RoleConfig()
    second_opinion: RoleConfig = RoleConfig()
    search: SearchConfig = SearchConfig()
    grading: GradingConfig = GradingConfig()
    preparation: PreparationConfig = PreparationConfig()
    study: StudyConfig = StudyConfig()
    notifications: NotificationsConfig = NotificationsConfig()
    digest: DigestConfig = DigestConfig()
    window: WindowConfig = WindowConfig()
    subjects: Annotated[dict[str, SubjectConfig], AfterValidator(_distinct)] = {}
    prices: dict[str, PriceConfig] = {}

    @property
    def asking_server(self) -> WriterConfig | None:
        return self.asking.server("asking", self.writer) if self.search.compose else None

    @property
    def second_opinion_server(self) -> WriterConfig | None:
        is_wanted = self.grading.second_opinion
        return self.second_opinion.server("second_opinion", self.writer) if is_wanted else None

    @property
    def embedding_server(self) -> WriterConfig | None:
        if self.search.embedder != "ollama":
            return None
        changes = {"provider": "ollama", "model": self.search.model}
        return ollama_beside(self.writer).model_copy(update=changes)

    def subject(self, name: str) -> SubjectConfig:
        """The table of a subject, whatever the case of its name."""
        return self.subjects.get(self.table_name(name), _PLAIN_SUBJECT)

    def table_name(self, subject: str) -> str:
        """How a subject's table is spelt, or is to be if it has none."""
        return Subject(subject).spelt_as_in(self.subjects)

    def subjects_by_place(self) -> dict[str, str]:
        return {place: name for name, each in self.subjects.items() for place in each.folders}
