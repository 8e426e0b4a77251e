"""Mock tests. Each answer is saved as it is given, so that a test outlasts a reload or a crash."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from recite.core.errors import RequestError
from recite.storage.columns import from_row
from recite.storage.database import Row, Table


@dataclass(frozen=True)
class MockEntry:
    """One question of a mock test, with the answer given so far."""

    question_id: int
    text: str | None
    """None while it is blank."""
    confident: bool | None
    answer_id: int | None
    """Set once it has been graded."""
    feedback: str | None
    points: tuple[str, ...] = ()
    """For a key of several points, the verdict on each."""


@dataclass(frozen=True)
class Paper:
    """A mock test as it is stored."""

    id: int
    title: str
    started_at: datetime
    deadline: datetime
    finished_at: datetime | None
    entries: list[MockEntry]


class Papers(Table):
    """The tables of mock tests."""

    def add(self, title: str, ids: Sequence[int], now: datetime, deadline: datetime) -> int:
        values = {"title": title, "started_at": now, "deadline": deadline}
        with self.transaction():
            paper_id = self._db.insert("mocks", values)
            self._db.run_each(
                "INSERT INTO mock_items (mock_id, position, question_id) VALUES (?, ?, ?)",
                [(paper_id, *each) for each in enumerate(ids)],
            )
        return paper_id

    def get(self, paper_id: int) -> Paper:
        if not (row := self._db.row("SELECT * FROM mocks WHERE id = ?", [paper_id])):
            raise RequestError(f"There is no mock test {paper_id}.", "Start a new one.")
        sql = "SELECT * FROM mock_items WHERE mock_id = ? ORDER BY position"
        return from_row(Paper, row, entries=list(map(_to_entry, self._db.rows(sql, [paper_id]))))

    def latest(self) -> Paper | None:
        paper_id = self._db.value("SELECT max(id) FROM mocks")
        return self.get(paper_id) if paper_id else None

    def save(self, paper_id: int, entry: MockEntry) -> None:
        sql = """
            UPDATE mock_items SET
                text = :text, confident = :confident, answer_id = :answer_id, feedback = :feedback
            WHERE mock_id = :paper_id AND question_id = :question_id
        """
        self._db.run(sql, vars(entry) | {"paper_id": paper_id, "feedback": _stored_feedback(entry)})

    def remove(self, paper_id: int, question_id: int) -> None:
        sql = "DELETE FROM mock_items WHERE mock_id = ? AND question_id = ?"
        self._db.run(sql, (paper_id, question_id))

    def finish(self, paper_id: int, now: datetime) -> None:
        self._db.update("mocks", paper_id, finished_at=now)


def _stored_feedback(entry: MockEntry) -> str | None:
    """Its words or, with verdicts on points, a JSON object of both."""
    marks = {"feedback": entry.feedback, "points": entry.points}
    return json.dumps(marks) if entry.points else entry.feedback


def _to_entry(row: Row) -> MockEntry:
    if not (row["feedback"] or "").startswith('{"feedback": '):
        return from_row(MockEntry, row, points=())
    marks = json.loads(row["feedback"])
    return from_row(MockEntry, row, feedback=marks["feedback"], points=tuple(marks["points"]))
