"""The student's history. Answers and reviews are only ever added; cards are replayed from them."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from recite.store.database import Database, to_moment, to_text

Judge = Literal["grader", "student"]


@dataclass(frozen=True)
class Review:
    """An answer with the latest judgement of it."""

    question_id: int
    at: datetime
    answer: str
    recalled: bool
    judge: Judge


@dataclass(frozen=True)
class Card:
    question_id: int
    first_seen: datetime
    due: datetime
    reviews: int
    stability: float
    """In days, how long until recall falls to 90%."""
    last_review: datetime


class Memo(StrEnum):
    """Moments that must outlast a restart."""

    LAST_OFFER = "last_offer"
    SNOOZED_UNTIL = "snoozed_until"
    PAUSED_SINCE = "paused_since"
    AUTOSTART_ANSWERED = "autostart_answered"


class Progress:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.transaction = database.transaction

    def add_answer(
        self,
        question_id: int,
        text: str,
        verdict: str,
        p_correct: float,
        now: datetime,
        *,
        is_second_try: bool = False,
    ) -> int:
        values = {
            "question_id": question_id,
            "text": text,
            "verdict": verdict,
            "p_correct": p_correct,
        }
        return self._db.insert(
            "answers", values | {"is_second_try": is_second_try, "at": to_text(now)}
        )

    def last_answer_id(self, question_id: int) -> int | None:
        """Second tries are passed over, since only a first attempt counts as recall."""
        sql = "SELECT max(id) FROM answers WHERE question_id = ? AND NOT is_second_try"
        answer_id: int | None = self._db.value(sql, [question_id])
        return answer_id

    def last_answered_at(self) -> datetime | None:
        return self._moment("SELECT max(at) FROM answers")

    def add_review(self, answer_id: int, judge: Judge, now: datetime, *, recalled: bool) -> None:
        self._append(answer_id, now, recalled=recalled, judge=judge, is_undo=False)

    def undo_review(self, answer_id: int, now: datetime) -> bool:
        """Restore the judgement before the standing one, or none. False if none is standing."""
        standing: list[tuple[bool | None, str | None]] = [(None, None)]
        for row in self._db.rows(
            "SELECT * FROM reviews WHERE answer_id = ? ORDER BY id", [answer_id]
        ):
            standing = (
                standing[:-1] if row["is_undo"] else [*standing, (row["recalled"], row["judge"])]
            )
        if len(standing) == 1:
            return False
        recalled, judge = standing[-2]
        self._append(answer_id, now, recalled=recalled, judge=judge, is_undo=True)
        return True

    def reviews_of(self, question_id: int) -> list[Review]:
        return self._reviews("question_id = ?", question_id)

    def reviews_between(self, start: datetime, end: datetime) -> list[Review]:
        return self._reviews("at >= ? AND at < ?", to_text(start), to_text(end))

    def cards(self) -> dict[int, Card]:
        return {
            question_id: Card(
                question_id, to_moment(first), to_moment(due), reviews, stability, to_moment(last)
            )
            for question_id, first, due, reviews, stability, last in self._db.rows(
                "SELECT * FROM cards"
            )
        }

    def save_card(self, card: Card) -> None:
        self._db.run(
            "INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?)",
            (
                card.question_id,
                to_text(card.first_seen),
                to_text(card.due),
                card.reviews,
                card.stability,
                to_text(card.last_review),
            ),
        )

    def drop_card(self, question_id: int) -> None:
        self._db.run("DELETE FROM cards WHERE question_id = ?", [question_id])

    def memo(self, name: Memo) -> datetime | None:
        return self._moment("SELECT at FROM memos WHERE name = ?", name)

    def set_memo(self, name: Memo, moment: datetime | None) -> None:
        if moment:
            self._db.run("INSERT OR REPLACE INTO memos VALUES (?, ?)", (name, to_text(moment)))
        else:
            self._db.run("DELETE FROM memos WHERE name = ?", [name])

    def claim_digest(self, day: date, now: datetime) -> bool:
        """True once for each day, however the clock has moved in between."""
        sql = "INSERT OR IGNORE INTO digests VALUES (?, ?) RETURNING day"
        return bool(self._db.rows(sql, (day.isoformat(), to_text(now))))

    def last_digest_before(self, day: date) -> datetime | None:
        return self._moment("SELECT max(at) FROM digests WHERE day < ?", day.isoformat())

    def _append(self, answer_id: int, now: datetime, **judgement: object) -> None:
        self._db.insert("reviews", {"answer_id": answer_id, "at": to_text(now), **judgement})

    def _moment(self, sql: str, *parameters: object) -> datetime | None:
        text = self._db.value(sql, parameters)
        return to_moment(text) if text else None

    def _reviews(self, condition: str, *parameters: object) -> list[Review]:
        sql = f"SELECT * FROM standing_reviews WHERE {condition} ORDER BY id"
        return [
            Review(
                row["question_id"],
                to_moment(row["at"]),
                row["text"],
                bool(row["recalled"]),
                row["judge"],
            )
            for row in self._db.rows(sql, parameters)
        ]
