"""The daily digest."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path

from recite.core.citation import Citation
from recite.core.schemas.planning import Exam
from recite.core.schemas.quiz import Miss
from recite.core.schemas.recall import Suggestion
from recite.core.schemas.route import Route
from recite.core.schemas.topics import Mastery


class ChangeKind(StrEnum):
    """What happened to a note."""

    ADDED = "added"
    EDITED = "edited"
    RENAMED = "renamed"
    REMOVED = "removed"


@dataclass(frozen=True)
class Change:
    """A note that was added, edited, renamed or removed."""

    folder: str
    path: str
    kind: ChangeKind


@dataclass(frozen=True)
class Restated:
    """A fact that the student had been asked, and that the notes now state differently."""

    id: int
    question: str
    old: str
    new: str
    citation: Citation
    """Of the new text."""


@dataclass(frozen=True)
class UnseenNote:
    """A note on which no question has been answered."""

    folder: str
    path: str
    questions: int
    """How many are waiting. With none, it needs questions written."""


@dataclass(frozen=True)
class Digest:
    """One study day's digest. Its lists stand in the order in which they are shown."""

    since: date
    """The first day that it looks back on: yesterday, or an earlier one after days away."""
    date: date
    """The study day."""
    summary: str
    """One line, for a notification."""
    headline: str
    plan: str
    """What is due, and what is left over, in a few sentences."""
    askable: int
    """How many questions can be asked, due or not."""
    due: int
    reviews: int
    new: int
    minutes: int
    """About how long what is due will take."""
    confident_mistakes: list[Miss]
    """The misses of which the student was sure. They are not repeated in `missed`."""
    exams: list[Exam]
    missed: list[Miss]
    missed_when: str
    """Like "today" or "since yesterday"."""
    restated: list[Restated]
    recall: Suggestion | None
    weakest: list[Mastery]
    uncovered: list[UnseenNote]
    """The first few of the `uncovered_count` notes on which nothing has been answered."""
    uncovered_count: int
    changed: list[Change]
    file: Path | None
    """Where its Markdown is kept. None if that could not be written."""

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to do and no news, and so no reason to announce it."""
        news = self.confident_mistakes, self.missed, self.restated, self.changed
        return not (self.due or any(news) or any(exam.is_near for exam in self.exams))


DIGEST = Route[None, Digest]("GET", "/digest")
