"""What each stale question's fact was changed to, and when."""

from dataclasses import dataclass
from datetime import datetime

from recite.storage.database import Table


@dataclass(frozen=True)
class Revision:
    """A change to a stale question's fact."""

    question_id: int
    at: datetime
    fingerprint: str
    """That of the new text. The old text stays with the question."""


class Revisions(Table):
    """The latest change to each stale question's fact."""

    def record(self, revision: Revision) -> None:
        """The same change, found again, keeps its time."""
        sql = """
            INSERT INTO revisions VALUES (?, ?, ?) ON CONFLICT DO UPDATE
            SET at = excluded.at, fingerprint = excluded.fingerprint
            WHERE fingerprint != excluded.fingerprint
        """
        self._db.run(sql, (revision.question_id, revision.at, revision.fingerprint))

    def since(self, moment: datetime) -> list[Revision]:
        sql = "SELECT * FROM revisions WHERE at >= ? ORDER BY at, question_id"
        return self._db.load(Revision, sql, [moment])
