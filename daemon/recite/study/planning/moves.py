"""Keeping the configuration and the study memory in step with notes and folders that move."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from recite.core import config
from recite.core.config import Config
from recite.core.errors import ConfigError, RequestError
from recite.core.note import Folder
from recite.notes.folders import notes_folders
from recite.notes.loader import NoteLoader
from recite.notes.mounts import Mounts
from recite.search.departures import Departures
from recite.search.moved_folders import holds_most_of
from recite.storage.catalogue import Catalogue
from recite.storage.memories import Memories
from recite.study.planning.moved_settings import Location, NoteMove, after_moves
from recite.system.paths import Home

log = logging.getLogger(__name__)


@dataclass
class MoveFollower:
    """Rewrites the settings that name a folder or a note, when that has a new place."""

    home: Home
    settings: Callable[[], Config]
    loader: NoteLoader
    catalogue: Catalogue
    mounts: Mounts
    memories: Memories
    problem: str | None = None
    """Why the configuration could not be rewritten. It is tried again."""

    def __post_init__(self) -> None:
        self.departures = Departures(self.home.data / "departures.json", self.catalogue)
        self._file, self._lock = self.home.config_file, threading.Lock()

    def recognise_folders(self) -> None:
        """A new folder with the notes of a missing one takes its place, and so keeps its name."""
        with self._lock, self._saving():
            roots = self.settings().notes.folders
            if moved := dict(self._moved(notes_folders(roots))):
                config.save_folders(self._file, [moved.get(each.resolve(), each) for each in roots])

    def follow_notes(self) -> None:
        """Move the settings of the notes that have moved. The catalogue must be up to date."""
        with self._lock:
            self.problem = None
            if self.departures.pending:
                with self._saving():
                    self._follow_notes()

    def _moved(self, folders: Sequence[Folder]) -> Iterator[tuple[Path, Path]]:
        if not (missing := list(filter(self.mounts.is_missing, folders))):
            return
        unread = [e for e in folders if e not in missing and not self.catalogue.has_files_in(e)]
        for new in unread:
            records = [each for each in self.catalogue.records() if each.digest]
            for old in missing:
                own = [each for each in records if each.folder.root == old.root]
                if holds_most_of(new, own, self.loader, self.catalogue):
                    log.info("The notes folder %s has moved to %s.", old.root, new.root)
                    yield old.root, new.root

    def _follow_notes(self) -> None:
        records = [each for each in self.catalogue.records() if not each.folder.is_course]
        traced = self.departures.traced(records)
        found = {old: Location.of(new.folder, new.path) for old, new in traced.items() if new}
        moves = {old: NoteMove(Location.of(*old.place), found.get(old)) for old in traced}
        newest = max((each.newest_id for each in traced), default=0)
        stayed = [r for r in set(records) - set(traced.values()) if r.id <= newest]
        others = [Location.of(each.folder, each.path) for each in stayed]
        changes = after_moves(config.load(self._file), list(moves.values()), others)
        if changes.values or changes.renamed.keys() & self.settings().subjects.keys():
            config.save(self._file, changes.values, renamed_subjects=changes.renamed)
            self.settings()  # reading it is what puts a new mapping into force
        self.memories.rename_subjects(changes.renamed)
        # A file without a sentence of its own could be taken for any other, if it came later.
        traceable = (old for old in moves if old.facts or traced[old])
        awaited = (old for old in traceable if moves[old].old in changes.awaited)
        self.departures.wait_for({old: traced[old] for old in awaited})

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except (ConfigError, RequestError) as error:
            self.problem = f"Notes have moved, and their settings have yet to follow. {error}"
