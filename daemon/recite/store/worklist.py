"""Which passages each writer has yet to try, and how far each day's batch has come."""

from dataclasses import dataclass
from datetime import date

from recite.store.catalogue import Record, to_record
from recite.store.database import Database

_MOST_FAILURES = 5


@dataclass(frozen=True)
class Batch:
    day: date
    """The day on which its off-peak window opened."""
    accepted: int = 0
    finished: bool = False


class Worklist:
    def __init__(self, database: Database) -> None:
        self._db = database

    def untried(self, writer: str) -> list[tuple[Record, str]]:
        """Passage keys with a note that holds them: the newest first, those that failed last.

        Among passages that arrived together the key decides, which spreads work over all notes.
        """
        sql = """
            SELECT notes.*, passages.key, max(added_at) AS added_at
            FROM passages JOIN notes ON notes.id = note_id
            LEFT JOIN tried ON tried.key = passages.key AND writer = :writer
            WHERE NOT coalesce(finished, FALSE) AND coalesce(failures, 0) < :most
            GROUP BY passages.key
            ORDER BY coalesce(failures, 0), added_at DESC, passages.key
        """
        return [
            (to_record(row), row["key"])
            for row in self._db.rows(sql, {"writer": writer, "most": _MOST_FAILURES})
        ]

    def mark_tried(self, writer: str, key: str, *, finished: bool) -> None:
        sql = """
            INSERT INTO tried VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET finished = excluded.finished, failures = failures + excluded.failures
        """
        self._db.run(sql, (writer, key, finished, not finished))

    def batch(self, day: date) -> Batch:
        rows = self._db.rows("SELECT * FROM batches WHERE day = ?", [day.isoformat()])
        return Batch(day, rows[0]["accepted"], bool(rows[0]["finished"])) if rows else Batch(day)

    def save_batch(self, batch: Batch) -> None:
        self._db.run(
            "INSERT OR REPLACE INTO batches VALUES (?, ?, ?)",
            (batch.day.isoformat(), batch.accepted, batch.finished),
        )
