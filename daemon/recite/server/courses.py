"""Exporting, importing and removing courses, one at a time."""

import logging
import shutil
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from recite.core.config import LiveConfig
from recite.core.errors import RequestError, StorageError
from recite.notes.courses import courses_in
from recite.notes.note import Folder
from recite.questions.checks.judge import Judge
from recite.questions.gate import Gate
from recite.questions.refusals import Reason
from recite.search.vectors import adopt
from recite.server.jobs.indexer import Indexer
from recite.sharing.courses import installing
from recite.sharing.courses.gathering import gather
from recite.sharing.courses.installing import Card, card_of
from recite.sharing.courses.names import chosen_name, course_name, folder_for
from recite.sharing.courses.packing import check_destination, pack
from recite.sharing.courses.profile import capped, change_profile
from recite.sharing.courses.reports import ExportedCourse, ImportedCourse, InstalledCourse
from recite.sharing.courses.trial import try_out
from recite.sharing.courses.unpacking import Bundle, open_bundle
from recite.study.naming import named
from recite.system.paths import Home

log = logging.getLogger(__name__)


class Courses:
    def __init__(
        self,
        home: Home,
        config: LiveConfig,
        gate: Gate,
        indexer: Indexer,
        folders: Callable[[], list[Folder]],
    ) -> None:
        self.activity: tuple[str, int, int] | None = None
        self._home = home
        self._config = config
        self._gate = gate
        self._indexer = indexer
        self._folders = folders
        self._root = home.courses.resolve()
        self._turn = threading.Lock()
        self._is_cancelled = False
        try:
            installing.recover(self._root, gate.ledger)
        except OSError as error:
            log.warning("An unfinished import cannot be cleared up yet: %s", error)

    def all(self) -> list[InstalledCourse]:
        notes = Counter(r.folder.root for r in self._gate.search.catalogue.records() if r.digest)
        return [
            InstalledCourse(
                each.name,
                each.root,
                card_of(each.root).imported_at,
                notes[each.root],
                sum(map(len, self._gate.bank.active_by_note(each).values())),
            )
            for each in courses_in(self._root)
        ]

    def export(self, subject: str, file: Path) -> ExportedCourse:
        with self._working():
            check_destination(file, self._folders())
            self._indexer.sync()
            subject = named(subject, self._gate.search.subjects(), "subject")
            profile = self._config().subject(subject).profile
            course = gather(subject, profile, self._gate, self._report)
            pack(course, file, self._report)
        counts = course.note_count, len(course.files) - course.note_count, len(course.questions)
        return ExportedCourse(subject, file, *counts, dict(course.left_out), list(course.warnings))

    def add(
        self,
        file: Path,
        name: str | None = None,
        *,
        replace: bool = False,
        judge: Judge | None = None,
    ) -> ImportedCourse:
        with self._working(), open_bundle(file, self._report) as bundle:
            self._indexer.sweep()
            wanted = course_name(bundle.manifest.subject) if name is None else chosen_name(name)
            subjects = self._gate.search.subjects()
            place = folder_for(wanted, self._root, self._folders(), subjects, replace=replace)
            folder = Folder(place.root, place.name, self._gate.bank.filing)
            self._gate.search.models.prepare(retry_now=True)
            with installing.workshop(self._root) as scratch:
                return self._bring_in(bundle, folder, scratch, judge)

    def remove(self, name: str) -> str:
        """Its questions are orphaned, and return with their history if it is imported again."""
        with self._working():
            roots = {each.name: each.root for each in courses_in(self._root)}
            name = named(name, roots, "imported course")
            profile = card_of(roots[name]).profile
            with self._indexer.held():
                installing.uninstall(roots[name])
            change_profile(self._home.config_file, self._config(), name, profile, "")
        return name

    def cancel(self) -> None:
        self._is_cancelled = True

    def _bring_in(
        self, bundle: Bundle, folder: Folder, scratch: Home, judge: Judge | None
    ) -> ImportedCourse:
        unpacked = Folder(scratch.data / "notes", folder.name)
        bundle.unpack(unpacked.root, self._report)
        trial = try_out(bundle, unpacked, scratch, self._gate, judge, self._report)
        former = card_of(folder.root)
        card = Card(imported_at=self._gate.clock(), profile=capped(bundle.manifest.profile))
        self._report("Adding the course", 0, 0)
        with self._indexer.held():
            entries = installing.install(unpacked.root, folder, card, trial, self._gate)
            # The course is in. These only spare the sweep from doing the same work again.
            with suppress(OSError):
                shutil.copytree(scratch.extracted, self._home.extracted, dirs_exist_ok=True)
            adopt(self._gate.search.table, trial.embedder, trial.texts, trial.vectors)
        self._indexer.embedded += trial.embedded
        warning = change_profile(
            self._home.config_file, self._config(), folder.name, former.profile, card.profile
        )
        rejected = Counter(each.reason for each in entries if each.reason)
        accepted = len(entries) - rejected.total()
        waiting = rejected.pop(Reason.NEEDS_CONFIRMATION, 0)
        return ImportedCourse(
            subject=folder.name,
            path=folder.root,
            notes=trial.note_count,
            passages=len(trial.texts),
            reused=len(trial.vectors) - trial.embedded,
            embedded=trial.embedded,
            accepted=accepted,
            waiting=waiting,
            rejected=dict(rejected),
            profile=None if warning else card.profile or None,
            warnings=[each for each in (warning, _unverified(rejected)) if each],
        )

    @contextmanager
    def _working(self) -> Iterator[None]:
        if not self._turn.acquire(blocking=False):
            raise RequestError(
                "Recite is busy with another course.", "Try again when `recite status` shows none."
            )
        try:
            self._is_cancelled = False
            yield
        except OSError as error:
            raise StorageError(
                f"{error.filename or self._root} cannot be used: {error.strerror}.",
                "Check that the disk has room and the folder is writable, and try again.",
            ) from error
        finally:
            self.activity = None
            self._turn.release()

    def _report(self, label: str, done: int, total: int) -> None:
        if self._is_cancelled or self._indexer.is_stopping:
            raise RequestError("It was called off, and nothing was changed.", "Run it again.")
        self.activity = label, done, total


def _unverified(rejected: Counter[str]) -> str | None:
    if rejected[Reason.CANNOT_VERIFY]:
        return (
            "Some questions need a model that is not at hand; `recite doctor` says which. Import "
            "the course again with `--replace` once it is."
        )
    return None
