"""Turning file-system events into hints about which paths to look at."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from recite.notes.ignoring import IGNORE_FILE, is_clutter
from recite.notes.note import Folder
from recite.notes.skipping import is_document, real_name

log = logging.getLogger(__name__)

Hint = Callable[[Path | None], None]
"""Takes a path that may have changed, or None when anything may have."""

_POLL_SECONDS = 5.0
# Opening and closing are left out, or Recite's own reading would wake it.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class _Handler(events.FileSystemEventHandler):
    def __init__(self, root: Path, hint: Hint) -> None:
        self._root = root
        self._hint = hint

    def dispatch(self, event: events.FileSystemEvent) -> None:
        """Must not raise: one exception here would end the observer."""
        for named in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(named))
            # An event names the root itself when others were lost.
            if self._root not in path.parents or path.name == IGNORE_FILE:
                self._hint(None)
                continue
            relative = real_name(path.relative_to(self._root).as_posix())
            path = self._root / relative
            if not is_clutter(relative) and (is_document(path) or _may_be_folder(event, path)):
                self._hint(path)


def _may_be_folder(event: events.FileSystemEvent, path: Path) -> bool:
    """Windows cannot tell whether what was deleted was a folder, and a link counts as a file."""
    is_link = os.path.islink(path)  # noqa: PTH114 - unlike Path.is_symlink, it never raises
    return event.is_directory or is_link or isinstance(event, events.FileDeletedEvent)


@dataclass(frozen=True)
class _Watch:
    observer: BaseObserver
    identity: tuple[int, int]

    def is_sound(self, root: Path) -> bool:
        """A renamed root sends no event, and a deleted one ends only the emitter."""
        alive = all(emitter.is_alive() for emitter in self.observer.emitters)
        return alive and self.identity == _identity(root)


class Watcher:
    def __init__(self, hint: Hint) -> None:
        self._hint = hint
        self._watches: dict[Folder, _Watch] = {}

    @property
    def polled(self) -> list[Folder]:
        """The folders for which the system would give no events."""
        watches = list(self._watches.items())
        return [folder for folder, each in watches if isinstance(each.observer, PollingObserver)]

    def follow(self, folders: Sequence[Folder]) -> None:
        """Watch exactly these, renewing any watch that has gone deaf. It is cheap to call."""
        before = dict(self._watches)
        for folder, watch in before.items():
            if folder not in folders or not watch.is_sound(folder.root):
                del self._watches[folder]
                watch.observer.stop()
                watch.observer.join()
        for folder in folders:
            if folder not in self._watches and (identity := _identity(folder.root)):
                with suppress(OSError):  # gone again, or unreadable: the sweep reports which
                    self._watches[folder] = _Watch(self._observe(folder.root), identity)
        if self._watches != before:
            self._hint(None)

    def _observe(self, root: Path) -> BaseObserver:
        try:
            return self._started(Observer(), root)
        except OSError as error:
            log.warning("No file events for %s (%s); polling instead.", root, error)
            return self._started(PollingObserver(timeout=_POLL_SECONDS), root)

    def _started(self, observer: BaseObserver, root: Path) -> BaseObserver:
        handler = _Handler(root, self._hint)
        observer.schedule(handler, str(root), recursive=True, event_filter=_EVENTS)
        observer.start()
        return observer


def _identity(root: Path) -> tuple[int, int] | None:
    try:
        status = root.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
