"""Recognising a missing notes folder in one that has just been added."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from recite.core.note import Folder
from recite.notes.loader import NoteLoader
from recite.notes.scanning import ScannedFile, scan
from recite.search.departures import FACTS_COMPARED
from recite.storage.catalogue import Catalogue, NoteRecord

_NOTES_COMPARED = 20


def holds_most_of(
    folder: Folder, records: Sequence[NoteRecord], loader: NoteLoader, catalogue: Catalogue
) -> bool:
    """Whether at least half of these notes are in a folder, edited or not. A sample decides."""
    by_name = defaultdict(list)
    for entry in scan(folder):
        by_name[PurePosixPath(entry.path).name].append(entry)

    def is_same(record: NoteRecord, entry: ScannedFile) -> bool:
        if entry.problem:
            return entry.is_unreachable and entry.path == record.path
        if loader.digest_of(folder, entry.path) == record.digest:
            return True
        note = loader.try_read(folder, entry.path)
        facts = catalogue.some_facts(record, FACTS_COMPARED)
        return bool(note and facts and sum(bool(note.find(f)) for f in facts) * 2 >= len(facts))

    sample = records[:: len(records) // _NOTES_COMPARED + 1]
    found = sum(
        any(is_same(record, entry) for entry in by_name[PurePosixPath(record.path).name])
        for record in sample
    )
    return found > 0 and found * 2 >= len(sample)
