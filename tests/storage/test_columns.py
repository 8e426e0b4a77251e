from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, timezone

import pytest

from recite.core.question import State
from recite.core.rubric import Point
from recite.storage.database import Database

SCHEMA = "CREATE TABLE t (id INTEGER PRIMARY KEY, at, day, flag, state, words, points)"


@dataclass(frozen=True)
class Kept:
    at: datetime
    day: date
    flag: bool | None
    state: State | None
    words: tuple[str, ...]
    points: list[Point]


AT = datetime(2026, 3, 1, 0, 30, tzinfo=timezone(timedelta(hours=2)))
KEPT = Kept(AT, AT.date(), True, State.STALE, ("é", '"'), [Point("a", 0, 1)])


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "a.db", [SCHEMA])) as opened:
        opened.insert("t", vars(KEPT))
        yield opened


def test_values_are_stored_in_the_form_that_older_files_have(database):
    assert tuple(database.row("SELECT * FROM t"))[1:] == (
        "2026-02-28T22:30:00.000000+00:00",
        "2026-03-01",
        1,
        "stale",
        '["\\u00e9", "\\""]',
        '[{"text": "a", "first": 0, "last": 1}]',
    )


def test_they_come_back_as_their_own_types(database):
    database.insert("t", vars(empty := replace(KEPT, flag=None, state=None, points=[])))
    first, second = database.load(Kept, "SELECT * FROM t")
    assert (first, second) == (KEPT, empty)
    assert first.flag is True
    assert first.state is State.STALE


def test_an_id_too_large_for_sqlite_matches_no_row(database):
    assert database.row("SELECT * FROM t WHERE id = ?", [2**70]) is None
