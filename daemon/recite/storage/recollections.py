"""Which points the student recalled from memory, and which not. Their own words are not kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from recite.storage.database import Table


@dataclass(frozen=True)
class Recollection:
    """One try at recalling a section. Its points are known by their fingerprints."""

    at: datetime
    recalled: Sequence[str]
    missed: Sequence[str]
    """All the others, in the order in which they should be asked."""


class Recollections(Table):
    """The table of recollections."""

    def version(self) -> int:
        return self._db.value("SELECT max(id) FROM recollections") or 0

    def add(self, new: Recollection) -> None:
        points = {"recalled": " ".join(new.recalled), "missed": " ".join(new.missed)}
        self._db.insert("recollections", {"at": new.at, **points})

    def between(self, start: datetime, end: datetime) -> list[Recollection]:
        """The latest first."""
        sql = "SELECT * FROM recollections WHERE at BETWEEN ? AND ? ORDER BY at DESC, id DESC"
        return [
            Recollection(datetime.fromisoformat(at), recalled.split(), missed.split())
            for _, at, recalled, missed in self._db.rows(sql, (start, end))
        ]
