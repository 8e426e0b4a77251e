"""The table's files, looked after: checked before they are trusted, and replaced if damaged."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from recite.core.errors import StorageError
from recite.search import dataset, seals
from recite.search.damage import Contents, Inventory, inventory, shortage, survey

log = logging.getLogger(__name__)


class Custody:
    def __init__(self, folder: Path) -> None:
        self.losses = 0
        """How often passages have gone missing, and must be read from the notes again."""
        self.on_loss: Callable[[], None] = lambda: None
        self._folder = folder
        # Readers hold it too, because tidying deletes the files of the version they are reading.
        self._lock = threading.Lock()
        self.contents: Contents
        self.vector: Any
        """The field of the vector column, if there is one yet."""
        self._clutter: dataset.Clutter
        self._files: Inventory
        self._open()

    @contextmanager
    def using(self) -> Iterator[Any]:
        """LanceDB's table. Any failure in here has the files checked."""
        with self._lock:
            try:
                yield self._table
            except Exception as error:
                if self._reopen():
                    raise StorageError(
                        "The search index was damaged, so Recite is rebuilding it from your notes.",
                        "Try again in a moment. No question or answer is lost.",
                    ) from error
                if explained := shortage(error, self._folder):
                    raise explained from error
                raise

    def wrote(self, rows: int) -> None:
        self._clutter = self._clutter.after_writing(rows)
        self._files = inventory(self._folder) | self._files

    def check(self) -> None:
        """Notice files that something else has changed or deleted."""
        with self._lock:
            if not self._files.items() <= inventory(self._folder).items():
                self._reopen()

    def tidy(self) -> None:
        self.check()
        with self.using() as table:
            if not self._clutter.is_worth_tidying(len(self.contents.keys)):
                return
            dataset.tidy(table, self.contents.vector_count)
            self._table = dataset.connect(self._folder)  # or the old indices would stay cached
            self._clutter, self._files = dataset.Clutter(), inventory(self._folder)
            seals.seal(self._folder)

    def rest(self) -> None:
        """Give back the memory that LanceDB has cached."""
        self.check()
        with self.using():
            self._table = dataset.connect(self._folder)

    def _reopen(self) -> bool:
        """Whether any passage was lost."""
        known = self.contents.keys
        self._open()
        if has_lost := not known <= self.contents.keys:
            self.losses += 1
            self.on_loss()
        return has_lost

    def _open(self) -> None:
        try:
            contents = self._survey_or_replace()
            table = dataset.connect(self._folder)
        except Exception as error:
            raise shortage(error, self._folder) or StorageError(
                f"Recite cannot make its search index in {self._folder}: {error}.",
                "Delete that folder, which is rebuilt from your notes, and try again.",
            ) from error
        self._table, self.contents = table, contents
        self.vector = table.schema.field("vector") if "vector" in table.schema.names else None
        self._clutter = dataset.clutter_of(table, contents.vector_count)
        self._files = inventory(self._folder)

    def _survey_or_replace(self) -> Contents:
        """The gentler remedy comes first: indices take seconds to make, and vectors minutes."""
        for remedy in (None, dataset.index_afresh):
            try:
                if remedy:
                    remedy(self._folder)
                    seals.seal(self._folder)
                return survey(self._folder)
            except Exception as error:
                if shortage(error, self._folder):
                    raise
                log.info("The index cannot be used as it is: %s", error)
        dataset.create(self._folder)
        return Contents(set(), set())
