"""What only agents need: study memory, recent activity, and the text behind a citation."""

from dataclasses import dataclass, field
from datetime import date, datetime

from recite.core.schemas.digest import Change
from recite.core.schemas.route import RequestBody, Route
from recite.core.schemas.topics import Mastery
from recite.core.subject import Subject


@dataclass(frozen=True)
class Memory:
    """A remark about the student that an agent was asked to keep."""

    id: int
    at: datetime
    subject: Subject | None
    """None if it holds for every subject."""
    text: str


@dataclass(frozen=True)
class Remark(RequestBody):
    """Something that an agent wants to remember."""

    text: str
    subject: str | None = None


@dataclass(frozen=True)
class Forgetting(RequestBody):
    """The memories to delete."""

    ids: frozenset[int] | None
    """None for all of them."""


@dataclass(frozen=True)
class TopicTally:
    """A day's reviews of one topic."""

    subject: str
    topic: str
    reviews: int
    recalled: int


@dataclass(frozen=True)
class MissedQuestion:
    """A miss, without its key."""

    id: int
    question: str
    student_answer: str
    """Empty for "I don't know"."""
    was_confident: bool


@dataclass(frozen=True)
class DayOfStudy:
    """What was reviewed on one study day."""

    date: date
    reviews: int
    recalled: int
    topics: list[TopicTally]
    """The most worked on first."""
    missed: list[MissedQuestion]
    """The first few, confident mistakes ahead of the others."""


@dataclass(frozen=True)
class ActivityReport:
    """The latest days of study, and what lies ahead."""

    today: date
    due: int
    exams: dict[Subject, date]
    days: list[DayOfStudy]
    """The latest first."""
    weak: list[Mastery]
    """The weakest first."""
    changed: list[Change]
    """The notes that changed on those days or since, or else since yesterday."""


@dataclass(frozen=True)
class NoteRange(RequestBody):
    """Part of a note, by its lines, its page or a quote. With none of them, the whole note."""

    folder: str
    path: str
    lines: str | None = field(default=None, metadata={"pattern": r"^[0-9]{1,18}(-[0-9]{1,18})?$"})
    page: int | None = None
    quote: str | None = None
    part: int = 1


@dataclass(frozen=True)
class Stretch:
    """One part of the text that was asked for, and where it stands."""

    folder: str
    path: str
    line_start: int | None
    line_end: int | None
    page: int | None
    """The one on which it starts."""
    text: str
    part: int
    parts: int


MEMORIES = Route[None, list[Memory]]("GET", "/memories")
REMEMBER = Route[Remark, Memory]("POST", "/memories")
FORGET = Route[Forgetting, list[Memory]]("POST", "/memories/forget")
RECENT_ACTIVITY = Route[None, ActivityReport]("GET", "/activity")
READ_NOTE = Route[NoteRange, Stretch]("POST", "/source/text")
