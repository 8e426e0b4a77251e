"""Turning file-system events into hints about which paths to look at."""

import logging
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from recite.core.note import Folder
from recite.notes.ignoring import IGNORE_FILE
from recite.notes.mounts import identity
from recite.notes.skipping import ENVIRONMENT_MARKS, is_clutter, is_document, real_name

log = logging.getLogger(__name__)

Hint = Callable[[Path | None], None]
"""Takes a path that may have changed, or None when anything may have."""

_POLL_SECONDS = 5.0
# Each decides whether the files around it are read.
_RULE_FILES = {IGNORE_FILE, *ENVIRONMENT_MARKS}
# Opening and closing are left out, or Recite's own reading would wake it.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirAttribEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class _Handler(events.FileSystemEventHandler):
    def __init__(self, root: Path, hint: Hint) -> None:
        self.new_folders: SimpleQueue[Path] = SimpleQueue()
        self._root = root
        self._hint = hint

    def dispatch(self, event: events.FileSystemEvent) -> None:
        """Must not raise: one exception here would end the observer."""
        if isinstance(event, events.EventsLostEvent):
            self.new_folders.put(self._root)
        for named in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(named))
            # An event names the root itself when others were lost.
            if self._root not in path.parents or path.name in _RULE_FILES:
                self._hint(None)
                continue
            relative = real_name(path.relative_to(self._root).as_posix())
            path = self._root / relative
            if not is_clutter(relative) and (is_document(path) or _may_be_folder(event, path)):
                if isinstance(event, events.DirCreatedEvent | events.DirMovedEvent):
                    self.new_folders.put(path)
                self._hint(path)


def _may_be_folder(event: events.FileSystemEvent, path: Path) -> bool:
    """Windows cannot tell whether what was deleted was a folder, and a link counts as a file."""
    is_link = os.path.islink(path)  # noqa: PTH114 - unlike Path.is_symlink, it never raises
    return event.is_directory or is_link or isinstance(event, events.FileDeletedEvent)


class _Watch:
    """It polls if the system will give no events."""

    def __init__(self, root: Path, hint: Hint) -> None:
        self._root = root
        self._identity = identity(root)
        self._handler = _Handler(root, hint)
        self.is_polling = False
        try:
            self._start(Observer())
        except OSError as error:
            log.warning("No file events for %s (%s); polling instead.", root, error)
            self.is_polling = True
            self._start(PollingObserver(timeout=_POLL_SECONDS))

    def is_sound(self) -> bool:
        """A renamed root sends no event, and a deleted one ends only the emitter."""
        alive = all(emitter.is_alive() for emitter in self._observer.emitters)
        return alive and self._identity == identity(self._root) and not self._may_have_gaps()

    def stop(self) -> None:
        self._observer.stop()
        if self._observer.is_alive():
            self._observer.join()

    def _may_have_gaps(self) -> bool:
        """inotify needs a watch for each folder, and watchdog raises at its limit only at first."""
        queue = self._handler.new_folders
        folders = [queue.get() for _ in range(queue.qsize())]
        return sys.platform == "linux" and not self.is_polling and any(map(identity, folders))

    def _start(self, observer: BaseObserver) -> None:
        self._observer = observer
        try:
            observer.schedule(self._handler, str(self._root), recursive=True, event_filter=_EVENTS)
            observer.start()
        except OSError:
            self.stop()  # or it would keep its thread, and one of the user's few inotify instances
            raise


class Watcher:
    """Watches the notes folders, and says which paths may have changed."""

    def __init__(self, hint: Hint) -> None:
        self._hint = hint
        self._watches: dict[Folder, _Watch] = {}

    @property
    def polled(self) -> list[Folder]:
        """The folders for which the system would give no events."""
        return [folder for folder, watch in list(self._watches.items()) if watch.is_polling]

    def follow(self, folders: Sequence[Folder]) -> None:
        """Watch exactly these, renewing any watch that has gone deaf. It is cheap to call."""
        before = dict(self._watches)
        for folder, watch in before.items():
            if folder not in folders or not watch.is_sound():
                self._watches.pop(folder).stop()
        for folder in folders:
            if folder not in self._watches and identity(folder.root):
                with suppress(OSError):  # gone again, or unreadable: the sweep reports which
                    self._watches[folder] = _Watch(folder.root, self._hint)
        if self._watches != before:
            self._hint(None)
