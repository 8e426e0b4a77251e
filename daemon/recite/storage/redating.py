"""Answers under the dates that they really have, though a wrong clock stored others.

The corrections are in a temporary table, worked out again each day and at each start. The views
`dated_answers` and `dated_reviews` apply them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from recite.storage.columns import to_text
from recite.storage.database import Database
from recite.storage.timeline import corrected

_SET_UP = (
    "PRAGMA temp_store = MEMORY",
    "CREATE TEMP TABLE IF NOT EXISTS redated (id INTEGER PRIMARY KEY, at TEXT, day TEXT)",
    *(
        f"""
        CREATE TEMP VIEW IF NOT EXISTS {view} AS
            SELECT id, at, day, {columns} FROM {stored} WHERE id NOT IN (SELECT id FROM redated)
            UNION ALL
            SELECT id, redated.at, redated.day, {columns} FROM redated JOIN {stored} USING (id)
        """
        for view, stored, columns in (
            ("dated_answers", "answers", "question_id, is_second_try, is_practice"),
            (
                "dated_reviews",
                "standing_reviews",
                "question_id, text, recalled, judge, confident, key",
            ),
        )
    ),
)
_CHANGE = "clock_changed"
"""Begins the name of a memo, which goes on with the id of the latest answer and the study day."""


@dataclass(frozen=True)
class _Reading:
    """What the clock said at an answer, or when it was seen to have changed after one."""

    answer_id: int
    at: datetime
    day: date
    is_answer: bool = True


def set_up(database: Database) -> None:
    for statement in _SET_UP:
        database.run(statement)


def bring_up_to_date(database: Database, now: datetime, today: date) -> None:
    """If a date changes, every card is marked to be replayed."""
    if database.value("PRAGMA temp.user_version") == today.toordinal():
        return
    with database.transaction():
        is_first = not database.value("PRAGMA temp.user_version")
        log = _log(database)
        if log and corrected(_days(log), today)[-1] != log[-1].day:
            # The best guess of when those answers were given. Unrecorded, it would move on daily.
            log.append(change := _Reading(log[-1].answer_id, now, today, is_answer=False))
            name = f"{_CHANGE} {change.answer_id} {today}"
            database.run("INSERT OR REPLACE INTO memos VALUES (?, ?)", (name, now))
        wanted = sorted(_corrections(log, now, today))
        present = [tuple(row) for row in database.rows("SELECT * FROM redated ORDER BY id")]
        # An earlier daemon may have replayed the cards under corrections that no longer hold.
        if wanted != present or (is_first and not all(each.is_answer for each in log)):
            database.run("DELETE FROM redated")
            database.run_each("INSERT INTO redated VALUES (?, ?, ?)", wanted)
            database.run("DELETE FROM replays")
        database.run(f"PRAGMA temp.user_version = {today.toordinal()}")


def _log(database: Database) -> list[_Reading]:
    log = database.load(_Reading, "SELECT id AS answer_id, at, day, TRUE AS is_answer FROM answers")
    sql = "SELECT name, at FROM memos WHERE name GLOB ? ORDER BY rowid"
    for name, at in database.rows(sql, [f"{_CHANGE} *"]):
        _, answer_id, day = name.split()
        seen = datetime.fromisoformat(at), date.fromisoformat(day)
        log.append(_Reading(int(answer_id), *seen, is_answer=False))
    return sorted(log, key=lambda each: each.answer_id)


def _days(log: list[_Reading]) -> list[date]:
    """A day counts once, however much was answered on it."""
    return [day for day, _ in groupby(each.day for each in log)]


def _corrections(log: list[_Reading], now: datetime, today: date) -> Iterator[tuple[int, str, str]]:
    sittings = [list(readings) for _, readings in groupby(log, lambda each: each.day)]
    next_at = now
    for sitting, day in reversed([*zip(sittings, corrected(_days(log), today), strict=True)]):
        for reading in reversed(sitting):
            if day == reading.day:
                next_at = reading.at
                continue
            next_at = min(reading.at + (day - reading.day), next_at)
            if reading.is_answer:
                yield reading.answer_id, to_text(next_at), day.isoformat()
