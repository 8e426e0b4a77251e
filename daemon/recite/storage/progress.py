"""The student's history. Answers and reviews are only ever added; cards are replayed from them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from recite.core.schemas.answers import VerdictTally
from recite.storage import redating
from recite.storage.columns import from_row
from recite.storage.database import Database, Parameters, Row, Table

Judge = Literal["grader", "student"]


@dataclass(frozen=True)
class Review:
    """An answer with the latest judgement of it."""

    question_id: int
    at: datetime
    answer: str
    recalled: bool
    judge: Judge
    day: date
    """The study day, by the student's clock at the time."""
    confident: bool | None = None
    """Whether the student felt sure before the verdict. None if they were not asked."""
    key: str = ""
    """What the question's key was at the time."""


@dataclass(frozen=True)
class StoredAnswer:
    """An attempt at a question, with the verdict that it was first given."""

    question_id: int
    at: datetime
    day: date
    text: str
    verdict: str
    p_correct: float
    confident: bool | None = None
    is_second_try: bool = False
    is_practice: bool = False
    """It is no review, however it is judged."""
    key: str = ""
    ticket: str | None = None
    """Names the showing of the question that it answers, so that it cannot be recorded twice."""
    id: int = 0
    """0 until it is stored."""
    recalled: bool | None = None
    """How it now stands, after any marks. None while it has no judgement."""


@dataclass(frozen=True)
class Card:
    """A question's place in the review schedule."""

    question_id: int
    due: datetime
    reviews: int
    stability: float
    """In days, how long until recall falls to 90%."""
    difficulty: float
    first_day: date
    last_day: date
    due_day: date
    ideal_day: date
    """When it would be due if there were no exam."""
    misses: int
    """Among its last few reviews."""
    keeps_failing: bool
    is_confident_mistake: bool
    """It was missed while the student felt sure, and has not been recalled since."""


class StoredMoment(StrEnum):
    """Moments that must outlast a restart."""

    LAST_OFFER = "last_offer"
    SNOOZED_UNTIL = "snoozed_until"
    PAUSED_SINCE = "paused_since"
    AUTOSTART_ANSWERED = "autostart_answered"
    MODEL_DECLINED = "model_declined"
    IGNORED_SINCE = "ignored_since"
    LAST_OPENED = "last_opened"
    DIGEST_WRITTEN = "digest_written"


class Progress(Table):
    """The tables of the history. Dates come as `redating` has corrected them."""

    def __init__(
        self, database: Database, clock: Callable[[], datetime], day_of: Callable[[datetime], date]
    ) -> None:
        super().__init__(database)
        self._clock, self._day_of = clock, day_of
        redating.set_up(database)

    def version(self) -> tuple[int, int, date]:
        """It changes with every answer, mark and undo, and with the day, as corrected dates may."""
        sql = "SELECT (SELECT max(id) FROM answers), (SELECT max(id) FROM reviews)"
        ((answers, reviews),) = self._db.rows(sql)
        return answers or 0, reviews or 0, self._correct_dates()

    def add_answer(self, answer: StoredAnswer) -> int:
        values = {k: v for k, v in vars(answer).items() if k not in ("id", "recalled")}
        return self._db.insert("answers", values)

    def first_try(self, question_id: int, answer_id: int | None = None) -> StoredAnswer | None:
        """The one with that id, or else the latest. Only a first try counts as recall."""
        condition = "question_id = ? AND id = coalesce(?, id) AND NOT is_second_try"
        return self._latest_answer(condition, question_id, answer_id)

    def answer_with(self, ticket: str, *, is_second_try: bool) -> StoredAnswer | None:
        return self._latest_answer("ticket = ? AND is_second_try = ?", ticket, is_second_try)

    def is_answered_since(self, question_id: int, answer_id: int) -> bool:
        """Practice and second tries aside."""
        sql = """
            SELECT count(*) FROM answers
            WHERE question_id = ? AND id > ? AND NOT is_second_try AND NOT is_practice
        """
        return bool(self._db.value(sql, (question_id, answer_id)))

    def asked_on(self, day: date) -> set[int]:
        """Practice aside, the questions that were answered on a study day."""
        sql = "SELECT question_id FROM dated_answers WHERE day = ? AND NOT is_practice"
        return {found for (found,) in self._dated_rows(sql, [day])}

    def answer_times(self, most: int) -> list[datetime]:
        """Of the latest first tries, the earliest first."""
        sql = "SELECT at FROM answers WHERE NOT is_second_try ORDER BY id DESC LIMIT ?"
        return list(map(datetime.fromisoformat, reversed(self._db.column(sql, [most]))))

    def last_answered_at(self) -> datetime | None:
        self._correct_dates()
        return self._db.moment("SELECT at FROM dated_answers ORDER BY at DESC LIMIT 1")

    def add_review(self, answer_id: int, judge: Judge, now: datetime, *, recalled: bool) -> None:
        self._append(answer_id, now, recalled=recalled, judge=judge, is_undo=False)

    def undo_review(self, answer_id: int, now: datetime) -> bool:
        """Restore the judgement before the standing one, or none. False if none is standing."""
        standing: list[tuple[bool | None, str | None]] = [(None, None)]
        sql = "SELECT is_undo, recalled, judge FROM reviews WHERE answer_id = ? ORDER BY id"
        for is_undo, recalled, judge in self._db.rows(sql, [answer_id]):
            standing = standing[:-1] if is_undo else [*standing, (recalled, judge)]
        if len(standing) == 1:
            return False
        recalled, judge = standing[-2]
        self._append(answer_id, now, recalled=recalled, judge=judge, is_undo=True)
        return True

    def reviews_of(self, question_id: int) -> list[Review]:
        return self._reviews("question_id = ?", question_id)

    def reviews_on(self, day: date) -> list[Review]:
        return self._reviews("day = ?", day)

    def all_reviews(self) -> list[Review]:
        return self._reviews("TRUE")

    def tally_since(self, day: date) -> dict[date, tuple[int, int]]:
        """By study day, how many reviews there were and how many of them were recalled."""
        sql = "SELECT day, count(*), sum(recalled) FROM dated_reviews WHERE day >= ? GROUP BY 1"
        rows = self._dated_rows(sql, [day])
        return {date.fromisoformat(each): (reviews, right) for each, reviews, right in rows}

    def verdict_tally(self) -> VerdictTally:
        """An answer that was given up or revealed has no text, and Recite did not judge it."""
        sql = """
            SELECT
                count(*) FILTER (WHERE verdict != 'unsure'),
                count(*) FILTER (WHERE verdict NOT IN ('correct', 'unsure') AND recalled),
                count(*) FILTER (WHERE verdict = 'correct' AND NOT recalled),
                count(*) FILTER (WHERE verdict = 'unsure')
            FROM answers LEFT JOIN reviews
            ON reviews.id = (SELECT max(id) FROM reviews WHERE answer_id = answers.id)
            WHERE text != '' AND NOT is_second_try
        """
        return VerdictTally(*self._db.rows(sql)[0])

    def cards(self) -> dict[int, Card]:
        return {each.question_id: each for each in self._db.load(Card, "SELECT * FROM cards")}

    def card(self, question_id: int) -> Card | None:
        row = self._db.row("SELECT * FROM cards WHERE question_id = ?", [question_id])
        return from_row(Card, row) if row else None

    def save_cards(self, cards: Iterable[Card]) -> None:
        if rows := [list(vars(card).values()) for card in cards]:
            marks = ", ".join("?" * len(rows[0]))
            self._db.run_each(f"INSERT OR REPLACE INTO cards VALUES ({marks})", rows)

    def retention(self) -> float | None:
        """What the cards were last replayed for."""
        retention: float | None = self._db.value("SELECT retention FROM replays")
        return retention

    def set_retention(self, retention: float) -> None:
        self._db.run("INSERT OR REPLACE INTO replays VALUES (1, ?)", [retention])

    def drop_card(self, question_id: int) -> None:
        self._db.run("DELETE FROM cards WHERE question_id = ?", [question_id])

    def memo(self, name: StoredMoment) -> datetime | None:
        return self._db.moment("SELECT at FROM memos WHERE name = ?", [name])

    def set_memo(self, name: StoredMoment, moment: datetime | None) -> None:
        if moment:
            self._db.run("INSERT OR REPLACE INTO memos VALUES (?, ?)", (name, moment))
        else:
            self._db.run("DELETE FROM memos WHERE name = ?", [name])

    def claim_digest(self, day: date, now: datetime) -> bool:
        """True once for each day, however the clock has moved in between."""
        sql = "INSERT OR IGNORE INTO digests VALUES (?, ?) RETURNING day"
        return bool(self._db.rows(sql, (day, now)))

    def is_digest_claimed(self, day: date) -> bool:
        return bool(self._db.value("SELECT count(*) FROM digests WHERE day = ?", [day]))

    def last_digest_before(self, day: date) -> datetime | None:
        return self._db.moment("SELECT max(at) FROM digests WHERE day < ?", [day])

    def _correct_dates(self) -> date:
        today = self._day_of(now := self._clock())
        redating.bring_up_to_date(self._db, now, today)
        return today

    def _dated_rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        self._correct_dates()
        return self._db.rows(sql, parameters)

    def _latest_answer(self, condition: str, *parameters: object) -> StoredAnswer | None:
        sql = f"""
            SELECT *, (
                SELECT recalled FROM reviews WHERE answer_id = answers.id ORDER BY id DESC
            ) AS recalled
            FROM answers WHERE {condition} ORDER BY id DESC LIMIT 1
        """
        return from_row(StoredAnswer, row) if (row := self._db.row(sql, parameters)) else None

    def _append(self, answer_id: int, now: datetime, **judgement: object) -> None:
        self._db.insert("reviews", {"answer_id": answer_id, "at": now, **judgement})

    def _reviews(self, condition: str, *parameters: object) -> list[Review]:
        sql = f"SELECT *, text AS answer FROM dated_reviews WHERE {condition} ORDER BY id"
        return [from_row(Review, row) for row in self._dated_rows(sql, parameters)]
