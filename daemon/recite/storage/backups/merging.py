"""Adding the history of another progress.db to a backup that is being restored.

Whatever the backup already has is passed over, so a merge can be repeated after a crash.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from recite.core.errors import StorageError
from recite.storage.backups.health import reading
from recite.storage.backups.sqlite import explained, inode_of
from recite.system.paths import Home

Row = dict[str, Any]
NewIds = Mapping[int, int]
"""For the id of a row in the source, that of the same row in the target."""

# The surest first. The last is for a model that words the same fact and key differently.
_SAME_QUESTION = (
    ("text", "answer", "folder", "path"),
    ("text", "answer"),
    ("fingerprint", "type", "answer"),
)
_SAME_ANSWER = "at", "text", "is_second_try"
_ANSWERS = "SELECT * FROM answers WHERE datetime(at) NOTNULL AND date(day) NOTNULL ORDER BY id"
_PAIR = "PRAGMA application_id"
_LOGS = "memories", "calls", "asks", "recollections"
_DAILY_COUNTS = {"daily_calls": "calls", "daily_asks": "asked"}


def merge(source: Home, target: Home) -> None:
    """Every answer whose question the target has, and the mock tests, memory and traces."""
    with explained(target.progress), closing(sqlite3.connect(target.progress)) as db, db:
        db.row_factory = sqlite3.Row
        is_same_home = _rows(source.progress, _PAIR) == [dict(db.execute(_PAIR).fetchone())]
        questions = _matching_questions(source, target, share_ids=is_same_home)
        theirs = _repointed(_rows(source.progress, _ANSWERS), "question_id", questions)
        answers = _add_missing(db, "answers", theirs, ("question_id", *_SAME_ANSWER))
        reviews = _repointed(_table(source.progress, "reviews"), "answer_id", answers)
        _add_missing(db, "reviews", reviews, ("answer_id", "at", "recalled", "is_undo"))
        _merge_mocks(db, source.progress, questions, answers)
        for table in _LOGS:
            if db.execute(f"PRAGMA table_info({table})").fetchone():  # an old backup may lack it
                _add_missing(db, table, _table(source.progress, table), ("at",))
        for table, count in _DAILY_COUNTS.items():
            for row in _table(source.progress, table):
                changes = ", ".join(f"{name} = :{name}" for name in row)
                larger = f"ON CONFLICT DO UPDATE SET {changes} WHERE :{count} > {count}"
                _insert(db, table, row, larger)
        db.execute("DELETE FROM replays")  # so that every card is replayed from its reviews


def answers_lacking(target: Home, sources: Iterable[Home]) -> int:
    """How many of their answers it does not have."""

    def answers_in(home: Home) -> Counter[Hashable]:
        return Counter(_key(row, _SAME_ANSWER) for row in _rows(home.progress, _ANSWERS))

    theirs: Counter[Hashable] = Counter()
    for source in sources:
        theirs |= answers_in(source)
    return (theirs - answers_in(target)).total()


def _matching_questions(source: Home, target: Home, *, share_ids: bool) -> NewIds:
    """Within one home an id is never used twice. One written anew is known by what it asks."""
    ours = _rows(target.bank, "SELECT * FROM questions ORDER BY state = 'active', id")
    matches = {row["id"]: row["id"] for row in ours if share_ids}
    theirs = _table(source.bank, "questions")
    for columns in _SAME_QUESTION:
        known = {_key(row, columns): row["id"] for row in ours}
        for row in theirs:
            if match := known.get(_key(row, columns)):
                matches.setdefault(row["id"], match)
    return matches


def _merge_mocks(db: sqlite3.Connection, file: Path, questions: NewIds, answers: NewIds) -> None:
    """One that was running when the backup was made takes its later state."""
    items = _repointed(_table(file, "mock_items"), "question_id", questions)
    with_items = {item["mock_id"] for item in items}
    papers = [paper for paper in _table(file, "mocks") if paper["id"] in with_items]
    mocks = _add_missing(db, "mocks", papers, ("started_at", "title"))
    for paper in papers:
        sql = "UPDATE mocks SET finished_at = coalesce(finished_at, ?) WHERE id = ?"
        db.execute(sql, (paper["finished_at"], mocks[paper["id"]]))
    later = """
        ON CONFLICT DO UPDATE SET text = :text, confident = :confident, answer_id = :answer_id,
        feedback = :feedback WHERE answer_id IS NULL
    """
    for item in _repointed(items, "mock_id", mocks):
        _insert(db, "mock_items", item | {"answer_id": answers.get(item["answer_id"])}, later)


def _add_missing(
    db: sqlite3.Connection, table: str, rows: Iterable[Row], identity: Sequence[str]
) -> NewIds:
    present: dict[Hashable, list[int]] = defaultdict(list)
    for own in db.execute(f"SELECT * FROM {table} ORDER BY id DESC"):
        present[_key(own, identity)].append(own["id"])
    ids = {}
    for row in rows:
        if same := present[_key(row, identity)]:
            ids[row["id"]] = same.pop()
        elif added := _insert(db, table, row | {"id": None}):
            ids[row["id"]] = added
    return ids


def _insert(db: sqlite3.Connection, table: str, row: Row, on_conflict: str = "") -> int | None:
    """The new row's id. A row that breaks a constraint, as a damaged one may, is left out."""
    marks = ", ".join(f":{name}" for name in row)
    sql = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({marks}) {on_conflict}"
    cursor = db.execute(sql, row)
    return cursor.lastrowid if cursor.rowcount else None


def _repointed(rows: Iterable[Row], column: str, ids: NewIds) -> list[Row]:
    """Those that point at something which the target has."""
    return [row | {column: ids[row[column]]} for row in rows if row[column] in ids]


def _key(row: Row, columns: Sequence[str]) -> Hashable:
    return tuple(row[name] for name in columns)


def _table(file: Path, name: str) -> list[Row]:
    return _rows(file, f"SELECT * FROM {name}")


def _rows(file: Path, sql: str) -> list[Row]:
    """Of a damaged file, or one on a failing disk, those that come before the damage."""
    found: list[Row] = []
    if inode_of(file) is not None:
        with suppress(StorageError), reading(file) as db:
            db.row_factory = sqlite3.Row
            found.extend(map(dict, db.execute(sql)))
    return found
