"""Recalling a note, a section or a topic from memory."""

from dataclasses import dataclass

from recite.core.citation import Citation
from recite.core.schemas.answers import PointResult
from recite.core.schemas.display import Shown
from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class Choice:
    """A note, with or without one of its sections, or else a topic."""

    note: str | None = None
    section: str | None = None
    subject: str | None = None
    topic: str | None = None


@dataclass(frozen=True)
class Suggestion:
    """The day's section to recall."""

    title: str
    note: str
    section: str | None
    """None in a note without headings."""
    points: int


@dataclass(frozen=True)
class Task:
    """What the student is asked to recall. It gives none of the points away."""

    title: str
    points: int
    sections: list[str]
    """All of the note's, each with the headings above it. A topic has none."""
    problem: str | None
    """Why it cannot be marked as it is."""


@dataclass(frozen=True)
class Written(RequestBody):
    """What the student remembers, and of what."""

    choice: Choice
    text: str


@dataclass(frozen=True)
class Contradicted:
    """A sentence of the student's, and the point that it goes against."""

    text: str
    citation: Citation


@dataclass(frozen=True)
class ShownExtract:
    """The chosen part of a note, as the window draws it."""

    folder: str
    path: str
    blocks: list[Shown]


@dataclass(frozen=True)
class Marking:
    """A marked recollection."""

    points: list[PointResult]
    """The note's points. One that was contradicted counts as missed."""
    contradicted: list[Contradicted]
    notes: list[ShownExtract]
    questions: int
    """How many there are so far on the points that were not recalled."""


RECALL_TASK = Route[None, Task]("GET", "/recall")
MARK_RECOLLECTION = Route[Written, Marking]("POST", "/recall")
