"""What the student is told of an export, an import and the courses they have."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path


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
