"""Noticing what has changed outside the daemon: notes, folders, the configuration and the time."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from recite.core.config import Config
from recite.core.note import Folder
from recite.server.jobs.indexer import Indexer
from recite.server.watcher import Watcher
from recite.storage.catalogue import Catalogue
from recite.study.attention import Attention

_SHORTEST_SWEEP = timedelta(minutes=10)
_SWEEP_PER_NOTE = timedelta(hours=1) / 10_000
_SLEPT = timedelta(seconds=30)


def sweep_interval(notes: int) -> timedelta:
    """A large folder takes longer to compare, so it is compared less often."""
    return max(_SHORTEST_SWEEP, notes * _SWEEP_PER_NOTE)


class ChangeCheck:
    """Passes file events to the indexer, and looks for the changes that give no event."""

    def __init__(
        self,
        indexer: Indexer,
        attention: Attention,
        catalogue: Catalogue,
        config: Callable[[], Config],
        folders: Callable[[], list[Folder]],
        clock: Callable[[], datetime],
        on_new_config: Callable[[], None],
    ) -> None:
        self.watcher = Watcher(self._on_event)
        self._indexer, self._attention, self._catalogue = indexer, attention, catalogue
        self._config, self._folders, self._clock = config, folders, clock
        self._on_new_config = on_new_config
        self._last_config = config()
        self._last_check = self._last_sweep = clock()

    def check(self) -> None:
        """Notice an edited configuration, a folder that came or went, and a wake from sleep."""
        now, config = self._clock(), self._config()
        if abs(now - self._last_check) > _SLEPT:
            self._sweep()
            self.watcher.follow([])  # a drive that was mounted afresh has lost its watches
            self._attention.saw_student()
        if config != self._last_config:
            self._on_new_config()
        self._last_check, self._last_config = now, config
        self.watcher.follow(self._folders())

    def sweep_if_due(self) -> None:
        since = abs(self._clock() - self._last_sweep)
        if since >= _SHORTEST_SWEEP and since >= sweep_interval(self._catalogue.note_count()):
            self._sweep()

    def _sweep(self) -> None:
        self._last_sweep = self._clock()
        self._indexer.hint(None)

    def _on_event(self, path: Path | None) -> None:
        if path:
            self._attention.saw_student()
        self._indexer.hint(path)
