"""What each stale question's fact was changed to, and when."""

from dataclasses import dataclass
from datetime import datetime

from recite.storage.database import Database, to_moment, to_text


@dataclass(frozen=True)
class Revision:
    """A change to a stale question's fact."""

    question_id: int
    at: datetime
    fingerprint: str
    """That of the new text. The old text stays with the question."""


class Revisions:
    """The latest change to each stale question's fact."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def record(self, revision: Revision) -> None:
        """The same change, found again, keeps its time."""
        sql = """
            INSERT INTO revisions VALUES (?, ?, ?) ON CONFLICT DO UPDATE
            SET at = excluded.at, fingerprint = excluded.fingerprint
            WHERE fingerprint != excluded.fingerprint
        """
        self._db.run(sql, (revision.question_id, to_text(revision.at), revision.fingerprint))

    def since(self, moment: datetime) -> list[Revision]:
        sql = "SELECT * FROM revisions WHERE at >= ? ORDER BY at, question_id"
        rows = self._db.rows(sql, [to_text(moment)])
        return [Revision(r["question_id"], to_moment(r["at"]), r["fingerprint"]) for r in rows]
