"""How things stand: in full for `recite status` and the window, and in brief for the tray."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from recite.core.config import LiveConfig
from recite.core.errors import ModelError
from recite.core.note import Folder
from recite.core.schemas.desktop import IconState, TrayStatus
from recite.core.schemas.status import (
    Activity,
    FolderStatus,
    Status,
)
from recite.core.wording import counted
from recite.models.registry import ModelRegistry
from recite.notes.loader import NoteLoader
from recite.notes.mounts import Mounts
from recite.search.skipped import by_cause, skipped_file
from recite.search.table import PassageTable
from recite.server.courses import Courses
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.jobs.indexer import Indexer
from recite.server.jobs.model_download import next_step
from recite.server.roles import ModelRoles
from recite.server.watcher import Watcher
from recite.storage.backups.damage_report import DamageReport
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.disputes import Disputes
from recite.study.attention import Attention
from recite.study.notices import Notices
from recite.study.planning.outlook import status_line
from recite.study.planning.planner import Planner
from recite.system.paths import Home


@dataclass(frozen=True)
class Health:
    """What is wrong, in the order in which the student should hear of it."""

    home: Home
    config: LiveConfig
    folders: Callable[[], list[Folder]]
    mounts: Mounts
    watcher: Watcher
    catalogue: Catalogue
    models: ModelRegistry
    job_problems: Callable[[], list[str | None]]

    def problems(self) -> list[str]:
        folders = self.folders()
        found = [
            f"The notes folder {each.root} is missing. Its questions and history are kept, and "
            "return when it does. If you moved it, run `recite start` on its new place. "
            "If you left it empty on purpose, save any note in it. If you have done with it, "
            "remove it in Settings."
            for each in folders
            if self.mounts.is_missing(each)
        ]
        if not folders:
            found.append(
                "No notes folder is set. Run `recite start FOLDER` or `recite start --sample`."
            )
        if error := self.config.problem:
            found.append(f"{error} Until then, the last good configuration is in use.")
        found += [
            f"The system gives no file events for {each.root}, so saves are noticed a few seconds "
            "late. On Linux, raise fs.inotify.max_user_watches, and start Recite again."
            for each in self.watcher.polled
        ]
        others = _unreachable(self.catalogue), self.model_problem(), *self.job_problems()
        loss = DamageReport.of(self.home)  # first, since the tray shows only one
        return [str(each) for each in (loss, *found, *others) if each]

    def model_problem(self) -> str | None:
        """Without a connection every download fails alike, and saying so once is enough."""
        return next((each.problem for each in self.models.statuses() if each.problem), None)

    def folder_statuses(self) -> list[FolderStatus]:
        return [
            FolderStatus(
                each.name,
                each.root,
                present=not self.mounts.is_missing(each),
                imported=each.is_course,
                polled=each in self.watcher.polled,
            )
            for each in self.folders()
        ]


@dataclass(frozen=True)
class Activities:
    """What the daemon is in the middle of."""

    indexer: Indexer
    batch_writer: BatchWriter
    courses: Courses
    models: ModelRegistry
    roles: ModelRoles
    table: PassageTable
    attention: Attention

    def all(self) -> list[Activity]:
        activities = []
        if reading := self.indexer.reading:
            activities.append(Activity("Reading notes", *reading))
        activities += [
            Activity(f"Downloading {model.purpose}", model.done, model.total)
            for model in self.models.statuses()
            if model.state == "downloading"
        ]
        if self.models.embedder().status.state == "ready" and (
            waiting := self.table.unembedded_count
        ):
            total = max(waiting, len(self.table))
            activities.append(Activity("Indexing passages", total - waiting, total))
        if download := self.roles.model_download.under_way:
            activities.append(
                Activity(f"Downloading {download.model}", download.done, download.total)
            )
        if course := self.courses.activity:
            activities.append(Activity(*course))
        if run := self.batch_writer.current:
            activities.append(Activity("Writing questions", run.accepted, run.wanted))
        return activities

    def holds_back_notices(self) -> bool:
        """A notice waits while its counts are still moving, and never interrupts a quiz."""
        is_counting = self.indexer.reading or self.batch_writer.is_topping_up
        return bool(is_counting) or self.attention.is_quizzing()

    def is_serving_student(self) -> bool:
        """Whether stopping would cut short something that the student asked for."""
        is_working = self.batch_writer.has_requests or self.roles.model_download.is_pulling
        return is_working or self.attention.is_quizzing()


@dataclass(frozen=True)
class StatusReporter:
    """Says how things stand."""

    health: Health
    activities: Activities
    home: Home
    config: LiveConfig
    loader: NoteLoader
    catalogue: Catalogue
    bank: Bank
    disputes: Disputes
    models: ModelRegistry
    roles: ModelRoles
    indexer: Indexer
    planner: Planner
    notices: Notices

    def full(self, url: str) -> Status:
        choice = self.roles.recent(self.config().writer)
        problems, advice = self.health.problems(), None
        if choice.problem and choice.may_fall_back:
            advice = self._advice(choice.problem)
        elif choice.problem:
            problems.append(str(choice.problem))
        problems += self.roles.problems(self.config())
        if contradictions := self.disputes.open_count():
            problems.append(
                f"Your notes have {counted(contradictions, 'open contradiction')}, and nothing is "
                "asked about either side. `recite settle` shows where."
            )
        skipped = list(map(skipped_file, self.catalogue.skipped()))
        return Status(
            running=True,
            pid=os.getpid(),
            url=url,
            writer=choice.name,
            writer_advice=advice,
            notes_sent_to=self.roles.destinations(self.config()),
            notes=self.catalogue.note_count(),
            passages=self.catalogue.passage_count(),
            questions=self.bank.active_count(),
            due=len(self.planner.agenda().due),
            contradictions=contradictions,
            skipped=skipped,
            skipped_by_cause=by_cause(skipped),
            embedded=self.indexer.embedded,
            parsed=self.loader.parsed,
            folders=self.health.folder_statuses(),
            models=self.models.statuses(),
            activities=self.activities.all(),
            problems=problems,
            offers_quizzes=self.config().notifications.enabled,
            paused=self.notices.is_paused,
            snoozed_until=self.notices.snoozed_until(),
            config_file=self.home.config_file,
            logs=self.home.logs,
        )

    def for_tray(self) -> TrayStatus:
        """This takes the notice that is due, so only the tray should ask for it."""
        due, paused = len(self.planner.agenda().due), self.notices.is_paused
        problems, activities = self.health.problems(), self.activities.all()
        if paused:
            state, summary = IconState.PAUSED, "Paused"
        elif problems:
            state, summary = IconState.PROBLEM, problems[0]
        elif due:
            state, summary = IconState.DUE, status_line(self.planner)
        elif activities:
            state, summary = IconState.WORKING, activities[0].label
        else:
            state, summary = IconState.IDLE, status_line(self.planner)
        notice = None if self.activities.holds_back_notices() else self.notices.take()
        snooze = self.config().notifications.snooze_minutes
        return TrayStatus(
            state, summary, due, paused, snooze, self.health.folder_statuses(), notice
        )

    def caveat(self) -> str | None:
        """Why an answer from the notes may be worse than usual just now."""
        if self.indexer.reading:
            return "Recite is still reading your notes, so it may have missed something."
        return self.health.model_problem()

    def _advice(self, problem: ModelError) -> str:
        gain = "A language model would also ask about what the built-in writer passes over."
        if download := self.roles.model_download.under_way:
            return f"{gain} {download.model} is being downloaded."
        return f"{gain} {problem.cause} {next_step(self.config().writer, problem)}"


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
