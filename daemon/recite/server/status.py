"""How things stand: in full for `recite status` and the window, and in brief for the tray."""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from recite.core.errors import ModelError
from recite.core.wording import counted
from recite.models.worker import ModelStatus
from recite.search.skipped import Skipped, SkippedGroup, by_cause
from recite.server.jobs.model_download import next_step
from recite.server.parts import Parts
from recite.server.roles import RemoteServer
from recite.storage.backups.damage_report import DamageReport
from recite.storage.catalogue import Catalogue
from recite.study.notices import Notice
from recite.study.planning.outlook import status_line


@dataclass(frozen=True)
class Activity:
    label: str
    done: int
    total: int


@dataclass(frozen=True)
class FolderStatus:
    name: str
    path: Path
    present: bool
    imported: bool
    polled: bool
    """Whether the system gives no file events for it."""


@dataclass(frozen=True)
class Status:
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
    skipped_by_cause: list[SkippedGroup]
    embedded: int
    parsed: int
    folders: list[FolderStatus]
    models: list[ModelStatus]
    activities: list[Activity]
    problems: list[str]
    offers_quizzes: bool
    paused: bool
    snoozed_until: datetime | None
    config_file: Path
    logs: Path


@dataclass(frozen=True)
class TrayStatus:
    due: int
    state: Literal["idle", "working", "due", "paused", "problem"]
    summary: str
    paused: bool
    snooze_minutes: int
    folders: list[FolderStatus]
    notice: Notice | None


def status(parts: Parts, url: str) -> Status:
    choice = parts.roles.recent(parts.config().writer)
    problems, advice = _problems(parts), None
    if choice.problem and choice.may_fall_back:
        advice = _advice(parts, choice.problem)
    elif choice.problem:
        problems.append(str(choice.problem))
    problems += parts.roles.problems(parts.config())
    if contradictions := parts.contradictions.disputes.open_count():
        problems.append(
            f"Your notes have {counted(contradictions, 'open contradiction')}, and nothing is "
            "asked about either side. `recite settle` shows where."
        )
    skipped = list(map(Skipped.of, parts.catalogue.skipped()))
    return Status(
        running=True,
        pid=os.getpid(),
        url=url,
        writer=choice.name,
        writer_advice=advice,
        notes_sent_to=parts.roles.destinations(parts.config()),
        notes=parts.catalogue.note_count(),
        passages=parts.catalogue.passage_count(),
        questions=parts.bank.active_count(),
        due=len(parts.quiz.agenda().due),
        contradictions=contradictions,
        skipped=skipped,
        skipped_by_cause=by_cause(skipped),
        embedded=parts.indexer.embedded,
        parsed=parts.library.parsed,
        folders=_folders(parts),
        models=parts.models.statuses(),
        activities=_activities(parts),
        problems=problems,
        offers_quizzes=parts.config().notifications.enabled,
        paused=parts.notices.is_paused,
        snoozed_until=parts.notices.snoozed_until(),
        config_file=parts.home.config_file,
        logs=parts.home.logs,
    )


def tray_status(parts: Parts) -> TrayStatus:
    """This takes the notice that is due, so only the tray should ask for it."""
    due, paused = len(parts.quiz.agenda().due), parts.notices.is_paused
    problems, activities = _problems(parts), _activities(parts)
    state: Literal["idle", "working", "due", "paused", "problem"]
    if paused:
        state, summary = "paused", "Paused"
    elif problems:
        state, summary = "problem", problems[0]
    elif due:
        state, summary = "due", status_line(parts.planner)
    elif activities:
        state, summary = "working", activities[0].label
    else:
        state, summary = "idle", status_line(parts.planner)
    # A notice waits while its counts are still moving, and never interrupts a quiz.
    is_busy = (
        parts.indexer.reading or parts.batch_writer.is_topping_up or parts.attention.is_quizzing()
    )
    notice = None if is_busy else parts.notices.take()
    snooze = parts.config().notifications.snooze_minutes
    return TrayStatus(due, state, summary, paused, snooze, _folders(parts), notice)


def caveat(parts: Parts) -> str | None:
    """Why an answer from the notes may be worse than usual just now."""
    if parts.indexer.reading:
        return "Recite is still reading your notes, so it may have missed something."
    return _model_problem(parts)


def _advice(parts: Parts, problem: ModelError) -> str:
    gain = "A language model would also ask about what the built-in writer passes over."
    if download := parts.roles.model_download.under_way:
        return f"{gain} {download.model} is being downloaded."
    return f"{gain} {problem.cause} {next_step(parts.config().writer, problem)}"


def _model_problem(parts: Parts) -> str | None:
    """Without a connection every download fails alike, and saying so once is enough."""
    return next((each.problem for each in parts.models.statuses() if each.problem), None)


def _folders(parts: Parts) -> list[FolderStatus]:
    return [
        FolderStatus(
            each.name,
            each.root,
            present=not parts.mounts.is_missing(each),
            imported=each.is_course,
            polled=each in parts.watcher.polled,
        )
        for each in parts.folders()
    ]


def _activities(parts: Parts) -> list[Activity]:
    activities = []
    if reading := parts.indexer.reading:
        activities.append(Activity("Reading notes", *reading))
    activities += [
        Activity(f"Downloading {model.purpose}", model.done, model.total)
        for model in parts.models.statuses()
        if model.state == "downloading"
    ]
    if parts.models.embedder().status.state == "ready" and (
        waiting := parts.table.unembedded_count
    ):
        total = max(waiting, len(parts.table))
        activities.append(Activity("Indexing passages", total - waiting, total))
    if download := parts.roles.model_download.under_way:
        activities.append(Activity(f"Downloading {download.model}", download.done, download.total))
    if course := parts.courses.activity:
        activities.append(Activity(*course))
    if run := parts.batch_writer.current:
        activities.append(Activity("Writing questions", run.accepted, run.wanted))
    return activities


def _unreachable(catalogue: Catalogue) -> str | None:
    """How many notes cannot be opened, with the reason for the first or for the folder above it."""
    if not (notes := catalogue.unreachable()):
        return None
    first = notes[0]
    causes = (
        f" {each.folder.root / each.path}: {each.problem}"
        for each in catalogue.skipped()
        if each.folder == first.folder and Path(first.path).is_relative_to(each.path)
    )
    return (
        f"{counted(len(notes), 'note')} cannot be opened just now. Questions and history are "
        f"kept, and asking goes on once that is mended.{next(causes, '')}"
    )


def _problems(parts: Parts) -> list[str]:
    folders = parts.folders()
    found = [
        f"The notes folder {each.root} is missing. Its questions and history are kept, and return "
        "when it does. If you moved it, run `recite start` on its new place. "
        "If you left it empty on purpose, save any note in it. If you have done with it, remove "
        "it in Settings."
        for each in folders
        if parts.mounts.is_missing(each)
    ]
    if not folders:
        found.append(
            "No notes folder is set. Run `recite start FOLDER` or `recite start --sample`."
        )
    if error := parts.config.problem:
        found.append(f"{error} Until then, the last good configuration is in use.")
    found += [
        f"The system gives no file events for {each.root}, so saves are noticed a few seconds "
        "late. On Linux, raise fs.inotify.max_user_watches, and start Recite again."
        for each in parts.watcher.polled
    ]
    others = [
        _unreachable(parts.catalogue),
        parts.moves.problem,
        _model_problem(parts),
        *parts.indexer.problems,
        parts.batch_writer.problem,
        parts.judge_check.problem,
        parts.safekeeping.problem,
    ]
    loss = DamageReport.of(parts.home)  # first, since the tray shows only one
    return [str(each) for each in (loss, *found, *others) if each]
