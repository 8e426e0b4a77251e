"""Keeping each subject's grouping up to date with its notes, without holding anyone up."""

import logging
import math
import threading
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from recite.core.document import fingerprint
from recite.core.subject import Subject
from recite.search.search import Search
from recite.storage.catalogue import NoteRecord
from recite.study.topics.disk_cache import DiskCache
from recite.study.topics.grouping import Grouping, group
from recite.study.topics.outline import NoteOutline, outline_of
from recite.study.topics.parts import NotePath
from recite.system import priority

log = logging.getLogger(__name__)

# Raise it when outlines or groupings come out differently, so that they are made again.
_VERSION = 2
_SECONDS_BETWEEN_CHECKS = 5
# Work that took longer than a moment is not repeated for ten times as long, unless it is asked for.
_A_MOMENT_SECONDS = 3
_REST = 10
_LONGEST_REST_SECONDS = 120
# Nor are so many notes grouped again for every save, however quick the machine.
_MANY_NOTES = 300
# With so many still to be embedded, a grouping would only have to be made again.
_MANY_PASSAGES = 2000

_Outlines = dict[str, NoteOutline]
"""By the digest of each note."""


@dataclass(frozen=True)
class _Grouped:
    """A grouping, with what it was made from."""

    stamp: str
    """Of the notes."""
    had_all_vectors: bool
    grouping: Grouping


class Regrouper:
    """Regroups the subjects whose notes have changed, in a thread of its own."""

    def __init__(self, search: Search) -> None:
        self._search = search
        edition = f"{_VERSION} {search.loader.edition}"
        self._cache = DiskCache(search.table.folder / "topics", edition)
        self._lock = threading.Lock()
        self._kept: dict[Subject, _Grouped | None] = {}
        self._work: threading.Thread | None = None
        self._started = self._rest_until = 0.0
        self.records: dict[NotePath, NoteRecord] = {}
        self._checked_at = -math.inf

    @property
    def is_time_to_check(self) -> bool:
        return time.monotonic() - self._checked_at > _SECONDS_BETWEEN_CHECKS

    @property
    def is_running(self) -> bool:
        return self._work is not None and self._work.is_alive()

    @property
    def is_resting(self) -> bool:
        table = self._search.table
        awaits_vectors = table.embedder is not None and table.unembedded_count > _MANY_PASSAGES
        return awaits_vectors or time.monotonic() < self._rest_until

    def groupings(self) -> dict[Subject, Grouping]:
        """By subject. One that has yet to be grouped is a single topic, with no notes."""
        return {s: kept.grouping if kept else Grouping({s: []}) for s, kept in self._kept.items()}

    def refresh(self, patience: float) -> None:
        """Look for changes, and wait until the work in hand is done or has had so many seconds."""
        self._check()
        self._wait_until(self._started + patience)

    def finish(self, patience: float) -> None:
        """Look for changes even in a rest, and wait up to so many seconds from now."""
        deadline = time.monotonic() + patience
        self._wait_until(deadline)
        self._check(is_asked_for=True)
        self._wait_until(deadline)

    def forget(self) -> None:
        """Free the groupings' memory. The next check reads them from the disk."""
        with self._lock:
            if not self.is_running:
                self._kept, self.records, self._checked_at = {}, {}, -math.inf

    def _wait_until(self, deadline: float) -> None:
        if work := self._work:
            work.join(max(0, deadline - time.monotonic()))

    def _check(self, *, is_asked_for: bool = False) -> None:
        """Start on the subjects whose notes have changed."""
        notes: dict[Subject, list[NoteRecord]] = defaultdict(list)
        for record in self._search.catalogue.records():
            if record.digest:
                notes[record.subject].append(record)
        with self._lock:
            self._checked_at = time.monotonic()
            self.records = {NotePath.of(each): each for own in notes.values() for each in own}
            self._kept = {s: self._kept.get(s) or self._cache.load(s, _Grouped) for s in notes}
            stale = {s: own for s, own in notes.items() if self._is_stale(s, own)}
            if not stale or self.is_running or (self.is_resting and not is_asked_for):
                return
            work = threading.Thread(target=self._regroup, args=[stale], name="Topics", daemon=True)
            work.start()
            self._work, self._started = work, time.monotonic()

    def _is_stale(self, subject: Subject, records: Sequence[NoteRecord]) -> bool:
        kept = self._kept[subject]
        if not kept or kept.stamp != _stamp(records):
            return True
        return not (kept.had_all_vectors or self._search.table.unembedded_count)

    def _regroup(self, stale: Mapping[Subject, Sequence[NoteRecord]]) -> None:
        priority.lower_this_thread()
        started = time.thread_time()
        for subject, records in sorted(stale.items(), key=lambda each: len(each[1])):
            try:
                kept = self._grouped(subject, records)
            except Exception:  # the subject keeps the topics that it had, and the rest go on
                log.exception("The topics of %s could not be worked out", subject)
                self._rest_until = time.monotonic() + _LONGEST_REST_SECONDS
                continue
            self._cache.save(subject, _Grouped, kept)
            with self._lock:
                self._kept = self._kept | {subject: kept}
        self._cache.keep_only([n for s in self._kept for n in (s, _outlines_of(s))])
        if sum(map(len, stale.values())) > _MANY_NOTES:
            self._rest_until = time.monotonic() + _LONGEST_REST_SECONDS
        elif (took := time.thread_time() - started) > _A_MOMENT_SECONDS:
            self._rest_until = time.monotonic() + min(_REST * took, _LONGEST_REST_SECONDS)

    def _grouped(self, subject: Subject, records: Sequence[NoteRecord]) -> _Grouped:
        table, loader = self._search.table, self._search.loader
        known = self._cache.load(_outlines_of(subject), _Outlines) or {}
        fresh: _Outlines = {}
        outlines = {}
        for record in records:
            digest = record.digest or ""
            if digest not in known and (note := loader.try_read(record.folder, record.path)):
                digest = note.digest
                known[digest] = outline_of(note)
            if digest in known:
                fresh[digest] = known[digest]
            outlines[NotePath.of(record)] = known.get(digest, NoteOutline())
        self._cache.save(_outlines_of(subject), _Outlines, fresh)
        has_all_vectors = not table.unembedded_count
        grouping = group(subject, outlines, table.vectors, self.groupings().get(subject))
        return _Grouped(_stamp(records), has_all_vectors, grouping)


def _stamp(records: Sequence[NoteRecord]) -> str:
    return fingerprint("\n".join(f"{r.folder.name}/{r.path} {r.digest}" for r in records))


def _outlines_of(subject: str) -> str:
    return f"{subject}\noutlines"
