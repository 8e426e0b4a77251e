"""What each writer has yet to try, and how far each day's batch has come."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from recite.storage.catalogue import NoteRecord, NotesTable
from recite.storage.columns import from_row

_MOST_FAILURES = 5
_UNTRIED = f"""
    SELECT note_id, key, added_at, coalesce(
        (SELECT failures FROM tried WHERE writer = :writer AND tried.key = passages.key), 0
    ) AS failures
    FROM passages
    WHERE failures < {_MOST_FAILURES} AND NOT EXISTS (
        SELECT * FROM tried WHERE tried.key = passages.key AND finished
        AND writer IN (SELECT value FROM json_each(:lists))
    )
"""
_UNSPENT = """
    SELECT id FROM notes AS note
    WHERE NOT EXISTS (SELECT * FROM spent WHERE note_id = note.id AND job = :job)
"""


@dataclass(frozen=True)
class Batch:
    """How far one day's batch has come."""

    day: date
    """The day on which its off-peak window opened."""
    accepted: int = 0
    finished: bool = False


@dataclass(frozen=True)
class UntriedPassage:
    """A passage that is still to do."""

    added_at: datetime
    failures: int


@dataclass(frozen=True)
class Backlog:
    """A note with passages that are still to do."""

    record: NoteRecord
    size: int
    best: UntriedPassage
    """The latest arrival and the fewest failures among them."""
    questions: int
    """How many the note has given so far."""


class Worklist(NotesTable):
    """Which passages and facts are done, by key, on named lists, and how often each has failed."""

    def backlogs(self, writer: str, lists: Collection[str]) -> list[Backlog]:
        """Notes found to have none are marked as spent, so no later run goes through them."""
        values = {"writer": writer, "lists": list(lists), "job": [writer, *sorted(lists)]}
        sql = f"""
            INSERT INTO spent SELECT id, :job FROM notes
            WHERE id IN ({_UNSPENT}) AND NOT EXISTS ({_UNTRIED} AND note_id = notes.id)
        """
        self._db.run(sql, values)
        sql = f"""
            SELECT notes.*, size, added_at, failures, coalesce(asked, 0) AS asked FROM notes
            JOIN (
                SELECT note_id, count(*) AS size, max(added_at) AS added_at,
                    min(failures) AS failures
                FROM ({_UNTRIED} AND note_id IN ({_UNSPENT})) GROUP BY note_id
            ) ON note_id = notes.id
            LEFT JOIN (
                SELECT root, path, count(*) AS asked FROM questions GROUP BY root, path
            ) USING (root, path)
            ORDER BY root, path
        """
        return [
            Backlog(self._record(row), row["size"], from_row(UntriedPassage, row), row["asked"])
            for row in self._db.rows(sql, values)
        ]

    def untried(
        self, record: NoteRecord, writer: str, lists: Collection[str]
    ) -> dict[str, UntriedPassage]:
        values = {"writer": writer, "lists": list(lists), "note": record.id}
        rows = self._db.rows(f"{_UNTRIED} AND note_id = :note", values)
        return {row["key"]: from_row(UntriedPassage, row) for row in rows}

    def first_arrival(self) -> datetime | None:
        """When the oldest passage came."""
        return self._db.moment("SELECT min(added_at) FROM passages")

    def by_note(self, keys: Collection[str]) -> dict[int, list[str]]:
        """These passage keys, under the id of each note that holds them."""
        sql = "SELECT note_id, key FROM passages WHERE key IN (SELECT value FROM json_each(?))"
        found = defaultdict(list)
        for note_id, key in self._db.rows(sql, [list(keys)]):
            found[note_id].append(key)
        return dict(found)

    def questions_by_heading(self, record: NoteRecord) -> Counter[str]:
        sql = """
            SELECT coalesce(heading, ''), count(*) FROM questions
            WHERE root = ? AND path = ? GROUP BY heading
        """
        rows = self._db.rows(sql, (str(record.folder.root), record.path))
        return Counter(dict(map(tuple, rows)))

    def is_done(self, key: str, lists: Collection[str]) -> bool:
        sql = """
            SELECT count(*) FROM tried
            WHERE key = ? AND finished AND writer IN (SELECT value FROM json_each(?))
        """
        return bool(self._db.value(sql, (key, list(lists))))

    def mark_done(self, keys: Collection[str], on_list: str) -> None:
        if keys:
            sql = "INSERT INTO tried VALUES (?, ?, TRUE, 0) ON CONFLICT DO UPDATE SET finished = 1"
            self._db.run_each(sql, [(on_list, key) for key in keys])

    def mark_done_until_lost(self, keys: Collection[str], question_id: int) -> None:
        """These count as done only while that question stands on its fact."""
        rows = [(question_id, key) for key in keys]
        self._db.run_each("INSERT OR IGNORE INTO repeats VALUES (?, ?)", rows)

    def count_failure(self, key: str, writer: str) -> None:
        sql = """
            INSERT INTO tried VALUES (?, ?, FALSE, 1)
            ON CONFLICT DO UPDATE SET failures = failures + 1
        """
        self._db.run(sql, (writer, key))

    def batch(self, day: date) -> Batch:
        row = self._db.row("SELECT * FROM batches WHERE day = ?", [day])
        return from_row(Batch, row) if row else Batch(day)

    def save_batch(self, batch: Batch) -> None:
        self._db.run("REPLACE INTO batches VALUES (:day, :accepted, :finished)", vars(batch))
