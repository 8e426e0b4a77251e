"""Calls to model servers, and questions put to the notes.

Only the latest are kept one by one. Each is added to its day's sums as it comes, and those stay.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from recite.core.schemas.search import Gap
from recite.core.schemas.usage import Ask, AskCounts, Call, PastAsk, PastCall, Purpose
from recite.storage.database import Database, Table

log = logging.getLogger(__name__)

KEPT = 1000
"""How many calls, and how many asks."""

_ADD_CALL = """
    INSERT INTO daily_calls
    VALUES (:day, :purpose, :model, 1, :failed, :tokens_in, :tokens_out, :seconds)
    ON CONFLICT DO UPDATE SET calls = calls + 1, failed = failed + :failed,
        tokens_in = tokens_in + :tokens_in, tokens_out = tokens_out + :tokens_out,
        seconds = seconds + :seconds
"""
_ADD_ASK = """
    INSERT INTO daily_asks VALUES (:day, 1, :covered)
    ON CONFLICT DO UPDATE SET asked = asked + 1, covered = covered + :covered
"""


@dataclass(frozen=True)
class DailyCalls:
    """The sums of one day's calls to one model for one purpose."""

    day: date
    purpose: Purpose
    model: str
    calls: int
    failed: int
    tokens_in: int
    tokens_out: int
    seconds: float


class Traces(Table):
    """The tables of calls to model servers and of questions put to the notes."""

    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        super().__init__(database)
        self._clock = clock

    def record_call(self, call: Call) -> None:
        self._record("calls", vars(call), _ADD_CALL)

    def record_ask(self, ask: Ask) -> None:
        self._record("asks", vars(ask), _ADD_ASK)

    def record_wording(self, question: str, answer: str, composed_by: str) -> None:
        """A language model's words, which come after the ask is on record."""
        sql = """
            UPDATE asks SET answer = ?, composed_by = ?
            WHERE id = (SELECT max(id) FROM asks WHERE question = ? AND covered)
        """
        with _whatever_goes_wrong():
            self._db.run(sql, (answer, composed_by, question))

    def gaps(self) -> list[Gap]:
        """The latest first."""
        sql = """
            SELECT question, subject, at FROM asks
            WHERE NOT covered AND id IN (SELECT max(id) FROM asks GROUP BY lower(question))
            ORDER BY id DESC
        """
        return self._db.load(Gap, sql)

    def remove_gap(self, question: str) -> None:
        sql = "DELETE FROM asks WHERE lower(question) = lower(?) AND NOT covered"
        self._db.run(sql, [question])

    def daily_calls(self, since: date = date.min) -> list[DailyCalls]:
        sql = "SELECT * FROM daily_calls WHERE day BETWEEN ? AND ? ORDER BY day"
        return self._db.load(DailyCalls, sql, self._days(since))

    def asked(self, since: date = date.min) -> AskCounts:
        sql = """
            SELECT total(covered), total(asked - covered) FROM daily_asks WHERE day BETWEEN ? AND ?
        """
        return AskCounts(*map(int, self._db.rows(sql, self._days(since))[0]))

    def latest_calls(self, count: int) -> list[PastCall]:
        return self._db.load(PastCall, "SELECT * FROM calls ORDER BY id DESC LIMIT ?", [count])

    def latest_asks(self, count: int) -> list[PastAsk]:
        return self._db.load(PastAsk, "SELECT * FROM asks ORDER BY id DESC LIMIT ?", [count])

    def _days(self, since: date) -> tuple[date, date]:
        """Days that a wrong clock put in the future count only towards the sum of all time."""
        until = date.max if since == date.min else self._clock().date() + timedelta(days=1)
        return since, until

    def _record(self, table: str, values: dict[str, object], add_to_sums: str) -> None:
        now = self._clock()
        with _whatever_goes_wrong(), self.transaction():
            latest = self._db.insert(table, values | {"at": now})
            self._db.run(f"DELETE FROM {table} WHERE id <= ?", [latest - KEPT])
            self._db.run(add_to_sums, values | {"day": now.date()})


@contextmanager
def _whatever_goes_wrong() -> Iterator[None]:
    """A reply that was waited for, and perhaps paid for, is worth more than its trace."""
    try:
        yield
    except Exception as error:
        log.warning("A trace could not be stored: %s", error)
