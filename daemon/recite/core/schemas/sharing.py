"""Anki decks and course bundles. Paths are full, since the daemon has its own working folder."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class AnkiRequest(RequestBody):
    """Where to write an Anki deck, and of which subject."""

    path: Path
    subject: str | None = field(default=None, metadata={"max_length": 500})


@dataclass(frozen=True)
class ExportedDeck:
    """What an export to Anki wrote."""

    path: str
    cards: int
    decks: dict[str, int]
    """How many cards each has."""
    unreadable: int
    """Active questions that were left out, because their notes cannot be read right now."""


@dataclass(frozen=True)
class ExportRequest(RequestBody):
    """A subject to share, and the file to write."""

    subject: str
    file: Path


@dataclass(frozen=True)
class ExportedCourse:
    """What went into a bundle, and what was left out."""

    subject: str
    file: Path
    notes: int
    figures: int
    questions: int
    left_out: dict[str, int]
    warnings: list[str]


@dataclass(frozen=True)
class ImportRequest(RequestBody):
    """A bundle to import, and what to call its course."""

    file: Path
    name: str | None = None
    replace: bool = False


@dataclass(frozen=True)
class ImportedCourse:
    """What an import added, and what it refused."""

    subject: str
    path: Path
    notes: int
    passages: int
    reused: int
    embedded: int
    accepted: int
    waiting: int
    """Code questions, which are neither run nor asked until the student confirms them."""
    rejected: dict[str, int]
    profile: str | None
    """If the course's own was taken up."""
    warnings: list[str]


@dataclass(frozen=True)
class InstalledCourse:
    """An imported course, as it is listed."""

    name: str
    path: Path
    imported_at: datetime | None
    notes: int
    questions: int


@dataclass(frozen=True)
class CourseName(RequestBody):
    """An imported course, by name."""

    name: str


EXPORT_TO_ANKI = Route[AnkiRequest, ExportedDeck]("POST", "/anki")
COURSES = Route[None, list[InstalledCourse]]("GET", "/courses")
EXPORT_COURSE = Route[ExportRequest, ExportedCourse]("POST", "/courses/export")
IMPORT_COURSE = Route[ImportRequest, ImportedCourse]("POST", "/courses/import")
CANCEL_COURSE = Route[None, None]("POST", "/courses/cancel")
REMOVE_COURSE = Route[CourseName, CourseName]("POST", "/courses/remove")
