"""Keeping the index and the citations current, in the background or on demand."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from recite.core.config import Config
from recite.core.note import Folder
from recite.models.registry import ModelRegistry
from recite.search.reconcile import Reconciler
from recite.search.table import PassageTable
from recite.search.vectors import embed_some
from recite.study.planning.moves import MoveFollower
from recite.system import priority

# How long a request waits for notes that are being read, before it goes on with what there is.
PATIENCE_SECONDS = 10.0
# Long enough for an editor's rename, write and delete to arrive as one save.
_QUIET_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 5.0
_COMPARING_SECONDS = 3.0
# Between small steps of work that nobody is waiting for.
_PAUSE_SECONDS = 0.2
# With more passages than this to embed, the search for contradictions waits.
_BACKLOG = 200


class _StoppingError(Exception):
    """Ends a reconcile, because the daemon is stopping."""


class Indexer:
    """Reads notes, embeds passages and looks for contradictions.

    Reading and embedding run apart, so that a slow model never holds up a saved note.
    """

    def __init__(
        self,
        reconciler: Reconciler,
        moves: MoveFollower,
        follow_edits: Callable[[], None],
        follow_scope: Callable[[Config], None],
        find_contradictions: Callable[[Callable[[], bool]], None],
        table: PassageTable,
        models: ModelRegistry,
        config: Callable[[], Config],
        folders: Callable[[], Sequence[Folder]],
        clock: Callable[[], datetime],
        stopping: threading.Event,
    ) -> None:
        self.to_read, self.to_embed, self.to_compare = (threading.Event() for _ in range(3))
        self.on_new_passages: Callable[[], None] = lambda: None
        self.embedded = 0
        self.reading: tuple[int, int] | None = (0, 0)
        """Notes read and notes to read, while that is going on."""
        self._reconciler = reconciler
        self._moves = moves
        self._follow_edits = follow_edits
        self._follow_scope = follow_scope
        self._find_contradictions = find_contradictions
        self._table = table
        self._models = models
        self._config = config
        self._folders = folders
        self._clock = clock
        self._stopping = stopping
        self._swept: tuple[Sequence[Folder], int] | None = None
        """The folders, and the table's losses, as of the latest reconcile."""
        self._scoped: Config | None = None
        """The configuration under which questions were last moved to studied notes."""
        self._hints: set[Path | None] = set()
        self._last_hint = 0.0
        self._hints_lock = threading.Lock()
        self._reading_lock = threading.Lock()
        self._embedding_lock = threading.Lock()
        table.on_loss = self.to_read.set

    @property
    def is_stopping(self) -> bool:
        return self._stopping.is_set()

    @property
    def is_starting_up(self) -> bool:
        """Whether notes are being read or small models fetched. A failed download is over."""
        states = {each.state for each in self._models.statuses()}
        return bool(self.reading or states & {"waiting", "downloading"})

    def hint(self, path: Path | None) -> None:
        with self._hints_lock:
            self._hints.add(path)
            self._last_hint = time.monotonic()
        self.to_read.set()

    def read_changes(self, patience: float | None = None) -> None:
        """Act on the hints so far. Given `patience`, wait no longer, and let the work go on."""
        if patience is not None:
            work = threading.Thread(target=self._read_or_retry, daemon=True)
            work.start()
            work.join(patience)
            return
        with self._reading_lock:
            if not self._table.folder.exists():
                self._table.check()
            if not self._swept or self._folders() != self._swept[0]:
                self._moves.recognise_folders()
            with self._hints_lock:
                hints, self._hints = self._hints, set()
            folders, losses = self._folders(), self._table.losses
            if (folders, losses) != self._swept:
                hints.add(None)
            if hints:
                self._reconcile(folders, hints)
                self._swept, self._scoped = (folders, losses), None
            elif self._moves.problem:
                self._moves.follow_notes()
            if (config := self._config()) != self._scoped:
                self._follow_scope(config)
                self._scoped = config

    def sweep(self, patience: float | None = None) -> None:
        """Compare every folder with the catalogue now."""
        self.hint(None)
        self.read_changes(patience)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Read nothing while Recite itself moves notes about, and then sweep."""
        with self._reading_lock:
            yield
        self.sweep()

    @priority.unhurried()
    def sync(self) -> None:
        """Sweep, and give every passage its vector if the model can be had."""
        self._table.check()
        self.sweep()
        self._models.prepare(retry_now=True)
        self.embed()
        self.compare(_COMPARING_SECONDS)

    def embed(self) -> None:
        """Give every passage its vector, and tidy the table on the way."""
        with self._embedding_lock:
            while not self._stopping.is_set():
                embedder = self._models.embedder()  # the configuration may change meanwhile
                count = embed_some(self._table, embedder) if embedder.prepare() else 0
                self.embedded += count
                self._table.tidy()
                if not count:
                    return
                if not self._table.unembedded_count:
                    self.to_compare.set()

    def compare(self, seconds: float) -> None:
        """Look for contradictions for about so long, and leave the rest to the background."""
        deadline = time.monotonic() + seconds
        self._find_contradictions(lambda: time.monotonic() > deadline)

    def compare_slowly(self) -> None:
        self._find_contradictions(lambda: self._stopping.wait(_PAUSE_SECONDS) or self._is_busy())

    def _is_busy(self) -> bool:
        is_behind = self._embedding_lock.locked() and self._table.unembedded_count > _BACKLOG
        return is_behind or self.reading is not None

    def _read_or_retry(self) -> None:
        try:
            self.read_changes()
        except Exception:
            self.to_read.set()  # which meets the same failure, and reports it

    def read_when_quiet(self) -> None:
        with self._hints_lock:
            is_saved = any(self._hints)
        if is_saved:
            self._models.start_embedder()
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while (wait := min(self._last_hint + _QUIET_SECONDS, deadline) - time.monotonic()) > 0:
            time.sleep(wait)
        self.read_changes()

    def _reconcile(self, folders: Sequence[Folder], hints: set[Path | None]) -> None:
        paths = None if None in hints else [path for path in hints if path]
        try:
            self._reconciler.reconcile(folders, paths, self._clock(), self._report)
            self._moves.follow_notes()
            self._follow_edits()
        except Exception:
            with self._hints_lock:
                self._hints.add(None)
            raise
        finally:
            self.reading = None
        self._passages_arrived()
        self.to_compare.set()

    def _report(self, done: int, total: int) -> None:
        if self.is_stopping:
            raise _StoppingError
        self.reading = done, total
        if done:
            self._passages_arrived()

    def _passages_arrived(self) -> None:
        self.to_embed.set()
        self.on_new_passages()
