"""Notes that have left their place, and where each has turned up."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter

from recite.core.files import write_private
from recite.core.note import Folder
from recite.storage.catalogue import Catalogue, NoteRecord
from recite.system.paths import writing_to

FACTS_COMPARED = 8


@dataclass(frozen=True)
class Departure:
    """A note as it was last known, and where."""

    id: int
    root: Path
    folder: str
    path: str
    digest: str | None
    facts: tuple[str, ...]
    newest_id: int
    """A note with a higher id came later. An older one with the same text is only a copy."""

    @property
    def place(self) -> tuple[Folder, str]:
        return Folder(self.root, self.folder), self.path


_STORED = TypeAdapter(list[Departure])


class Departures:
    """The departures that settings have yet to follow, kept in a file so a crash loses none."""

    def __init__(self, file: Path, catalogue: Catalogue) -> None:
        self._file = file
        self._catalogue = catalogue
        try:
            self.pending = _STORED.validate_json(file.read_bytes())
        except (OSError, ValueError):
            self.pending = []

    def add(self, records: Sequence[NoteRecord]) -> None:
        known, newest = {each.place for each in self.pending}, self._catalogue.newest_id()
        added = [
            Departure(
                each.id,
                each.folder.root,
                each.folder.name,
                each.path,
                each.digest,
                tuple(self._catalogue.some_facts(each, FACTS_COMPARED)),
                newest,
            )
            for each in records
            if (each.folder, each.path) not in known and not each.folder.is_course
        ]
        self._store([*self.pending, *added])

    def wait_for(self, traced: Mapping[Departure, NoteRecord | None]) -> None:
        """Keep these alone. One that has not turned up is none of the notes that there are now."""
        newest = self._catalogue.newest_id()
        self._store([old if new else replace(old, newest_id=newest) for old, new in traced.items()])

    def traced(self, records: Collection[NoteRecord]) -> dict[Departure, NoteRecord | None]:
        """Each note that is not back in its place, with the one of these that it has become."""
        places = {(each.folder, each.path) for each in records}
        by_id = {each.id: each for each in records}
        newest = max(by_id, default=0)
        # A file that was skipped has nothing but its name to be known by.
        alike = defaultdict(list)
        for record in records:
            alike[record.digest or _name(record.path)].append(record)

        def successor(old: Departure) -> NoteRecord | None:
            if old.newest_id >= newest:
                return None
            found = [*alike[old.digest or _name(old.path)], *self._holding_half_of(old.facts)]
            arrivals = (each for each in found if each.id > old.newest_id and each.id in by_id)
            return max(arrivals, key=lambda new: shared_ending(old.path, new.path), default=None)

        def copy_of(old: Departure) -> NoteRecord | None:
            """A folder that is moved by copying arrives, under its own name, before it leaves."""
            later = (each for each in alike[old.digest or _name(old.path)] if each.id > old.id)
            copies = (each for each in later if each.path.endswith(f"/{old.path}"))
            return next(copies, None) if "/" in old.path else None

        gone = (each for each in self.pending if each.place not in places)
        return {each: by_id.get(each.id) or successor(each) or copy_of(each) for each in gone}

    def _holding_half_of(self, facts: Collection[str]) -> list[NoteRecord]:
        counts = Counter(each for fact in facts for each in self._catalogue.holding_fact(fact))
        return [record for record, count in counts.most_common() if count * 2 >= len(facts)]

    def _store(self, departures: list[Departure]) -> None:
        if departures != self.pending:
            with writing_to(self._file.parent):
                write_private(self._file, _STORED.dump_json(departures).decode())
            self.pending = departures


def shared_ending(one: str, other: str) -> int:
    """How many names two paths have in common, counted from the file's own."""
    pairs = zip(reversed(one.split("/")), reversed(other.split("/")), strict=False)
    return len(list(takewhile(lambda names: names[0] == names[1], pairs)))


def _name(path: str) -> str:
    return PurePosixPath(path).name
