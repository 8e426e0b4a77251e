"""Comparing the notes folders with the catalogue and the table, and bringing those up to date."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from recite.core.errors import NoteError, UnreachableNoteError
from recite.core.note import Folder, Note
from recite.core.schemas.digest import Change, ChangeKind
from recite.notes.loader import NoteLoader
from recite.notes.mounts import Mounts, identity
from recite.notes.readers import EXTRACTING_READERS
from recite.notes.scanning import ScannedFile, scan
from recite.search.departures import shared_ending
from recite.search.table import PassageTable
from recite.storage.catalogue import Catalogue, NoteRecord

Progress = Callable[[int, int], None]

_SECONDS_PER_COMMIT = 1.0
# Each path costs a listing of the folders above it, so with more a whole scan is quicker.
_MOST_PATHS = 50
# A file can change again within one tick of its file system's clock, and FAT's ticks are 2 s.
_CLOCK_TICK_SECONDS = 2.0
# Goes before the signature of a note that was read within that tick.
_UNSETTLED = "?"


@dataclass(frozen=True)
class _Candidate:
    """A file that may differ from its record."""

    folder: Folder
    entry: ScannedFile
    record: NoteRecord | None


@dataclass
class _Difference:
    """How the folders differ from the catalogue."""

    candidates: list[_Candidate] = field(default_factory=list)
    gone: list[NoteRecord] = field(default_factory=list)
    away: list[NoteRecord] = field(default_factory=list)
    """In a folder that is missing. They are kept, unless they turn up in another."""
    hidden: list[NoteRecord] = field(default_factory=list)
    """In a folder that cannot be opened."""

    @property
    def leaving(self) -> list[NoteRecord]:
        """The records that may be about to go, or to get another place or folder name."""
        renamed = [s.record for s in self.candidates if s.record and s.record.folder != s.folder]
        return [*self.gone, *renamed, *(self.away if self.has_arrivals else ())]

    @property
    def has_arrivals(self) -> bool:
        return any(not each.record for each in self.candidates)

    @property
    def has_documents(self) -> bool:
        """Whether extracted text may have been left without its file."""
        records = [*self.gone, *(each.record for each in self.candidates if each.record)]
        return any(_is_extracted(each.path) for each in records)


class Reconciler:
    """Makes the catalogue and the table match the files.

    Passages enter the table before the catalogue names them, and leave it after. A crash in between
    therefore leaves only spare rows, which the first sweep removes.
    """

    def __init__(
        self,
        loader: NoteLoader,
        catalogue: Catalogue,
        table: PassageTable,
        mounts: Mounts | None = None,
        before_leaving: Callable[[Sequence[NoteRecord]], None] = lambda records: None,
    ) -> None:
        """A folder of Recite's own, which cannot be unplugged, needs no `mounts`."""
        self._before_leaving = before_leaving
        self._mounts = mounts
        self._loader = loader
        self._catalogue = catalogue
        self._table = table
        self._losses = table.losses
        self._table_checked = False

    def reconcile(
        self,
        folders: Sequence[Folder],
        paths: Collection[Path] | None,
        now: datetime,
        report: Progress = lambda done, total: None,
    ) -> None:
        """Bring the catalogue and the table up to date for some paths or, given None, for all."""
        if self._mounts:
            self._mounts.remember(folders)
        if self._losses != (losses := self._table.losses):
            self._losses, self._table_checked = losses, False
        partial = paths is not None and len(paths) <= _MOST_PATHS and self._table_checked
        difference = self._compare_paths(folders, paths or ()) if partial else None
        # What vanished from one place may have arrived in another whose event is still to come.
        # And a folder that has arrived may have left a place whose event is still to come.
        has_new_folder = (
            difference and difference.has_arrivals and any(map(os.path.isdir, paths or ()))
        )
        if not difference or difference.gone or has_new_folder:
            difference = self._compare_folders(folders, now, named=set(paths or ()))
        if leaving := difference.leaving:
            self._before_leaving(leaving)

        was_checked, self._table_checked = self._table_checked, False
        dropped = self._apply(difference, now, report)
        self._table.remove(self._catalogue.unused(dropped if was_checked else self._table.keys()))
        if difference.has_documents or not was_checked:
            self._loader.keep_only(self._catalogue.digests())
        self._table_checked = True

    def _compare_paths(self, folders: Sequence[Folder], paths: Collection[Path]) -> _Difference:
        entries: dict[tuple[Folder, str], ScannedFile] = {}
        records: dict[tuple[Folder, str], NoteRecord] = {}
        for folder in folders:
            for path in (each for each in paths if each.is_relative_to(folder.root)):
                relative = path.relative_to(folder.root).as_posix()
                entries |= {(folder, each.path): each for each in scan(folder, relative)}
                records |= {(folder, r.path): r for r in self._catalogue.below(folder, relative)}
        return _Difference(
            [_Candidate(place[0], entry, records.get(place)) for place, entry in entries.items()],
            [record for place, record in records.items() if place not in entries],
        )

    def _compare_folders(
        self, folders: Sequence[Folder], now: datetime, named: Collection[Path]
    ) -> _Difference:
        records = {(each.folder.root, each.path): each for each in self._catalogue.records()}
        unindexed = set() if self._table_checked else self._notes_missing_from_table()
        candidates = []
        closed: set[tuple[Path, str]] = set()
        # An unplugged drive is not a deleted note, and it may go or come in the middle of a scan.
        away = self._missing(folders)
        for folder in (each for each in folders if each.root not in away):
            for entry in scan(folder):
                record = records.pop((folder.root, entry.path), None)
                if entry.is_unreachable:
                    closed.add((folder.root, entry.path))
                if (
                    not record
                    or record.folder != folder
                    or not self._is_as_read(record, entry, now)
                    or record.id in unindexed
                    or folder.root / entry.path in named
                ):
                    candidates.append(_Candidate(folder, entry, record))
        away |= self._missing(folders)
        difference = _Difference(candidates)
        for record in records.values():
            if record.folder.root in away:
                difference.away.append(record)
            elif record.digest and _lies_in(closed, record):
                difference.hidden.append(record)
            else:
                difference.gone.append(record)
        return difference

    def _is_as_read(self, record: NoteRecord, entry: ScannedFile, now: datetime) -> bool:
        """An unsettled signature is confirmed by the file's digest, which spares parsing it."""
        signature = self._signature(entry)
        if record.signature != _UNSETTLED + signature or not _is_settled(entry, now):
            return record.signature == signature
        if is_same := self._loader.digest_of(record.folder, record.path) == record.digest:
            self._catalogue.sign(record, signature)
        return is_same

    def _missing(self, folders: Sequence[Folder]) -> set[Path]:
        return {folder.root for folder in folders if self._is_missing(folder)}

    def _is_missing(self, folder: Folder) -> bool:
        return self._mounts.is_missing(folder) if self._mounts else not identity(folder.root)

    def _notes_missing_from_table(self) -> set[int]:
        missing = self._catalogue.keys() - self._table.keys()
        return {record.id for key in missing for record in self._catalogue.holding_passage(key)}

    def _apply(self, difference: _Difference, now: datetime, report: Progress) -> set[str]:
        """Returns the keys of passages that left some note."""
        vanished: dict[str | None, list[NoteRecord]] = defaultdict(list)
        for record in difference.away + difference.gone:
            vanished[record.digest].append(record)
        dropped: set[str] = set()
        for read in self._read_in_rounds(difference.candidates, report):
            notes = [note for _, note in read if isinstance(note, Note)]
            self._table.add({each.key: each.text for note in notes for each in note.passages})
            with self._catalogue.transaction():
                for candidate, outcome in read:
                    dropped |= self._record(candidate, outcome, vanished, now)
        with self._catalogue.transaction():
            for record in difference.hidden:
                self._catalogue.set_unreachable(record, None)  # its folder's record says why
            for record in (each for each in difference.gone if each in vanished[each.digest]):
                dropped |= self._catalogue.remove(record)
                if record.digest:
                    self._log(record.folder, record.path, ChangeKind.REMOVED, now)
        return dropped

    def _read_in_rounds(
        self, candidates: list[_Candidate], report: Progress
    ) -> Iterator[list[tuple[_Candidate, Note | NoteError]]]:
        """Text notes come first, so that they can be studied while a textbook is being read."""
        read: list[tuple[_Candidate, Note | NoteError]] = []
        since = time.monotonic()
        for done, candidate in enumerate(sorted(candidates, key=_is_slow)):
            if read and (_is_slow(candidate) or time.monotonic() - since > _SECONDS_PER_COMMIT):
                yield read
                read, since = [], time.monotonic()
            if not read:
                report(done, len(candidates))
            outcome = self._read(candidate)
            if isinstance(outcome, Note) or not self._is_missing(candidate.folder):
                read.append((candidate, outcome))
        yield read

    def _read(self, candidate: _Candidate) -> Note | NoteError:
        if problem := candidate.entry.problem:
            return (UnreachableNoteError if candidate.entry.is_unreachable else NoteError)(
                problem, ""
            )
        try:
            return self._loader.read(candidate.folder, candidate.entry.path)
        except NoteError as error:
            return error

    def _signature(self, entry: ScannedFile) -> str:
        return f"{entry.signature}:{self._loader.edition}"

    def _record(
        self,
        candidate: _Candidate,
        outcome: Note | NoteError,
        vanished: dict[str | None, list[NoteRecord]],
        now: datetime,
    ) -> set[str]:
        folder, entry, record = candidate.folder, candidate.entry, candidate.record
        if isinstance(outcome, UnreachableNoteError):
            known = record or self._moved_unread(candidate, vanished, now)
            if known and known.digest:
                self._catalogue.set_unreachable(known, str(outcome).strip())
                return set()
        # Without a signature, the next sweep reads the file again.
        is_final = _is_settled(entry, now) and not isinstance(outcome, UnreachableNoteError)
        signature = self._signature(entry) if is_final else ""
        if isinstance(outcome, NoteError):
            return self._catalogue.skip(folder, entry.path, signature, str(outcome).strip())
        if record:
            if record.digest != outcome.digest:
                self._log(folder, entry.path, ChangeKind.EDITED, now)
        elif former := vanished[outcome.digest]:
            self._catalogue.move(_take_likeliest(former, candidate), folder, entry.path)
            self._log(folder, entry.path, ChangeKind.RENAMED, now)
        else:
            self._log(folder, entry.path, ChangeKind.ADDED, now)
        return self._catalogue.save(outcome, signature or _UNSETTLED + self._signature(entry), now)

    def _moved_unread(
        self, candidate: _Candidate, vanished: dict[str | None, list[NoteRecord]], now: datetime
    ) -> NoteRecord | None:
        """A file that cannot be opened is taken for the vanished note of the same name."""
        ending = f"/{PurePosixPath(candidate.entry.path).name}"
        namesakes = [
            record
            for digest, records in vanished.items()
            for record in records
            if digest and f"/{record.path}".endswith(ending)
        ]
        if not namesakes:
            return None
        record = _take_likeliest(namesakes, candidate)
        vanished[record.digest].remove(record)
        self._catalogue.move_unread(record, candidate.folder, candidate.entry.path)
        self._log(candidate.folder, candidate.entry.path, ChangeKind.RENAMED, now)
        return record

    def _log(self, folder: Folder, path: str, kind: ChangeKind, now: datetime) -> None:
        self._catalogue.log_change(Change(folder.name, path, kind), now)


def _lies_in(folders: Collection[tuple[Path, str]], record: NoteRecord) -> bool:
    above = ("/".join(each.parts) for each in PurePosixPath(record.path).parents)
    return any((record.folder.root, each) in folders for each in above)


def _take_likeliest(former: list[NoteRecord], candidate: _Candidate) -> NoteRecord:
    """Remove the record that a file most likely had."""
    likeliest = max(former, key=lambda each: shared_ending(each.path, candidate.entry.path))
    former.remove(likeliest)
    return likeliest


def _is_settled(entry: ScannedFile, now: datetime) -> bool:
    return abs(now.timestamp() - entry.changed_at) > _CLOCK_TICK_SECONDS


def _is_slow(candidate: _Candidate) -> bool:
    return not candidate.entry.problem and _is_extracted(candidate.entry.path)


def _is_extracted(path: str) -> bool:
    return Path(path).suffix.lower() in EXTRACTING_READERS
