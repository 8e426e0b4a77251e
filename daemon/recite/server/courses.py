"""Exporting, importing and removing courses, one at a time."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from recite.core.config import LiveConfig
from recite.core.errors import RequestError, StorageError
from recite.core.note import Folder
from recite.core.schemas.sharing import ExportedCourse, ImportedCourse, InstalledCourse
from recite.core.subject import Subject
from recite.notes.courses import courses_in
from recite.questions.checks.judge import Judge
from recite.server.jobs.indexer import Indexer
from recite.sharing.courses.gathering import CourseGatherer
from recite.sharing.courses.installing import CourseInstaller
from recite.sharing.courses.names import chosen_name, course_name, folder_for
from recite.sharing.courses.packing import check_destination, pack
from recite.sharing.courses.unpacking import open_bundle
from recite.study.naming import named
from recite.system.paths import Home

log = logging.getLogger(__name__)


class Courses:
    """Runs one export, import or removal at a time, and reports its progress."""

    def __init__(
        self,
        home: Home,
        config: LiveConfig,
        gatherer: CourseGatherer,
        installer: CourseInstaller,
        indexer: Indexer,
        subjects: Callable[[], list[Subject]],
        folders: Callable[[], list[Folder]],
    ) -> None:
        self.activity: tuple[str, int, int] | None = None
        self._config = config
        self._gatherer = gatherer
        self._installer = installer
        self._indexer = indexer
        self._subjects = subjects
        self._folders = folders
        self._root = home.courses.resolve()
        self._turn = threading.Lock()
        self._is_cancelled = False
        try:
            installer.recover()
        except OSError as error:
            log.warning("An unfinished import cannot be cleared up yet: %s", error)

    def all(self) -> list[InstalledCourse]:
        return self._installer.installed()

    def export(self, subject: str, file: Path) -> ExportedCourse:
        with self._working():
            check_destination(file, self._folders())
            self._indexer.sync()
            subject = named(subject, self._subjects(), "subject")
            profile = self._config().subject(subject).profile
            course = self._gatherer.gather(subject, profile, self._report)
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
            subjects = self._subjects()
            place = folder_for(wanted, self._root, self._folders(), subjects, replace=replace)
            imported = self._installer.add(bundle, place, judge, self._report)
        self._indexer.embedded += imported.embedded
        return imported

    def remove(self, name: str) -> str:
        """Its questions are orphaned, and return with their history if it is imported again."""
        with self._working():
            roots = {each.name: each.root for each in courses_in(self._root)}
            name = named(name, roots, "imported course")
            self._installer.uninstall(roots[name])
        return name

    def cancel(self) -> None:
        self._is_cancelled = True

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
