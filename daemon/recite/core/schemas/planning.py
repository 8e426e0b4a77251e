"""Exams, and the scope of study."""

from dataclasses import dataclass, field
from datetime import date

from recite.core.schemas.route import RequestBody, Route
from recite.core.schemas.topics import Coverage
from recite.core.subject import Subject

_EXAM_IS_NEAR_DAYS = 14


@dataclass(frozen=True)
class Exam(Coverage):
    """An exam, with the coverage of its subject and how ready the student is."""

    subject: Subject
    final_pass_from: date
    date: date
    days_left: int
    """0 on the day itself."""
    recall: float | None
    """The share of the notes that would be remembered on the day if the student stopped now.
    None while there are no questions."""
    recall_with_plan: float | None
    """The same, if every question that there is now is recalled as it falls due until then."""
    questions_per_day: int
    """The mean daily load of the plan, with the questions that are yet to be written."""
    minutes_per_day: int
    questions: int
    unseen: int
    topics: int
    unseen_topics: list[str]
    text: str
    """All of that in a few sentences."""

    @property
    def is_near(self) -> bool:
        return self.days_left <= _EXAM_IS_NEAR_DAYS


@dataclass(frozen=True)
class ExamDay(RequestBody):
    """The day of a subject's exam."""

    subject: str
    date: date | None
    """None clears it."""


@dataclass(frozen=True)
class SubjectSummary:
    """A subject, with whether it is archived and how much it holds."""

    name: Subject
    archived: bool
    folders: list[str]
    """The places that the student has mapped to it."""
    notes: int
    questions: int
    """Those in scope."""
    due: int


@dataclass(frozen=True)
class Scope:
    """Every subject, and the places that are only searched."""

    subjects: list[SubjectSummary]
    search_only: list[str]


@dataclass(frozen=True)
class Archiving(RequestBody):
    """A subject to archive, or to bring back."""

    subject: str
    archived: bool = True


@dataclass(frozen=True)
class SearchOnly(RequestBody):
    """A place to mark as search-only, or to unmark."""

    path: str
    """A file or folder: inside a notes folder, with that folder's name in front, or in full."""
    search_only: bool = True


@dataclass(frozen=True)
class FolderMapping(RequestBody):
    """A place, and the subject that it belongs to."""

    path: str
    subject: str | None = field(default="", metadata={"max_length": 100})
    """Empty to name it after the folder, or None to take the mapping away."""


EXAMS = Route[None, list[Exam]]("GET", "/exams")
SET_EXAM = Route[ExamDay, list[Exam]]("POST", "/exams")
SCOPE = Route[None, Scope]("GET", "/scope")
ARCHIVE = Route[Archiving, Scope]("POST", "/scope/archive")
SET_SEARCH_ONLY = Route[SearchOnly, Scope]("POST", "/scope/search-only")
MAP_FOLDER = Route[FolderMapping, Scope]("POST", "/scope/map")
