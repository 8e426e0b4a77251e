"""The daemon's status, and the requests that sync or stop it."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from recite.core.schemas.route import Route


@dataclass(frozen=True)
class Activity:
    """Something that the daemon is busy with, and how far it has got."""

    label: str
    done: int
    total: int


@dataclass(frozen=True)
class FolderStatus:
    """A folder that is followed."""

    name: str
    path: Path
    present: bool
    imported: bool
    polled: bool
    """Whether the system gives no file events for it."""


@dataclass(frozen=True)
class RemoteServer:
    """A server off this machine to which notes are sent, and for what."""

    server: str
    roles: list[str]
    notice: str


@dataclass(frozen=True)
class Skipped:
    """A file or folder that was not read, in whole or in part."""

    folder: str
    path: str
    reason: str


@dataclass(frozen=True)
class SkippedGroup:
    """The files that were skipped for one cause. Its reason is worded as for the first."""

    reason: str
    files: list[Skipped]


@dataclass(frozen=True)
class ModelStatus:
    """Whether a model can be used, and how far its download has got."""

    purpose: str
    state: Literal["waiting", "downloading", "ready", "failed"]
    done: int = 0
    total: int = 0
    """Bytes of the file that is being downloaded."""
    problem: str | None = None


@dataclass(frozen=True, kw_only=True)
class Status:
    """All that `recite status` and the window show of the daemon.

    A field with a default is one that a daemon from before an upgrade does not send.
    """

    running: bool
    pid: int
    url: str
    writer: str
    writer_advice: str | None
    notes_sent_to: list[RemoteServer]
    notes: int
    passages: int
    questions: int
    due: int
    contradictions: int
    skipped: list[Skipped]
    skipped_by_cause: list[SkippedGroup] = field(default_factory=list)
    embedded: int
    parsed: int
    folders: list[FolderStatus]
    models: list[ModelStatus]
    activities: list[Activity]
    problems: list[str]
    offers_quizzes: bool = True
    paused: bool
    snoozed_until: datetime | None
    config_file: Path
    logs: Path


STATUS = Route[None, Status]("GET", "/status")
SYNC = Route[None, Status]("POST", "/sync")
RECOGNISE_FOLDERS = Route[None, None]("POST", "/folders/recognise")
STOP = Route[None, None]("POST", "/stop")
RETIRE = Route[None, None]("POST", "/retire")
