"""The contradictions that were found, and how the student settled them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from recite.core.schemas.audit import DisputeKind, Ruling
from recite.storage.columns import from_row
from recite.storage.database import Row, Table


class Party(NamedTuple):
    """One side of a dispute."""

    fingerprint: str
    text: str
    """The sentence, or the question with its key."""
    question_id: int | None = None


@dataclass(frozen=True)
class Dispute:
    """A contradiction as it is stored, with any ruling on it."""

    id: int
    kind: DisputeKind
    first: Party
    second: Party
    ruling: Ruling | None


class Disputes(Table):
    """The table of contradictions."""

    def standing(self) -> list[Dispute]:
        """Those of which both sides are still there, settled or not."""
        return list(map(_to_dispute, self._db.rows("SELECT * FROM standing_disputes ORDER BY id")))

    def ruled_wrong(self) -> set[str]:
        """The fingerprints of the sentences that the student has ruled against."""
        sql = """
            SELECT CASE ruling WHEN 'first' THEN second ELSE first END FROM standing_disputes
            WHERE kind != 'keys' AND ruling IN ('first', 'second')
        """
        return {each for loser in self._db.column(sql) for each in loser.split()}

    def open_count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM standing_disputes WHERE ruling IS NULL"))

    def involving(self, *parties: Party) -> list[Dispute]:
        """Standing or not."""
        sql = "SELECT * FROM disputes WHERE ? IN (first, second) OR ? IN (first_text, second_text)"
        found = (self._db.rows(sql, (each.fingerprint, each.text)) for each in parties)
        return [_to_dispute(row) for rows in found for row in rows]

    def add(self, kind: DisputeKind, first: Party, second: Party) -> None:
        self._db.insert("disputes", _columns(first, second) | {"kind": kind})

    def renew(self, dispute: Dispute, first: Party, second: Party) -> None:
        """The same dispute, with its id and its ruling, though a side may have been respelt."""
        self._db.update("disputes", dispute.id, **_columns(first, second))

    def withdraw_facts(self, fingerprints: Collection[str]) -> None:
        sql = "UPDATE disputes SET stands = FALSE WHERE kind != 'keys' AND ? IN (first, second)"
        self._db.run_each(sql, [[each] for each in fingerprints])

    def withdraw_question(self, question: Party) -> None:
        """A ruling stands for as long as the question reads as it did."""
        sql = """
            UPDATE disputes SET stands = FALSE
            WHERE ? IN (first_question, second_question)
                AND (ruling IS NULL OR ? NOT IN (first_text, second_text))
        """
        self._db.run(sql, (question.question_id, question.text))

    def withdraw_unsettled(self) -> None:
        """Their questions are to be compared again."""
        sql = """
            UPDATE questions SET is_compared = FALSE
            WHERE id IN (SELECT first_question FROM disputes WHERE stands AND ruling IS NULL)
        """
        with self.transaction():
            self._db.run(sql)
            self._db.run("UPDATE disputes SET stands = FALSE WHERE stands AND ruling IS NULL")

    def settle(self, dispute: Dispute, ruling: Ruling) -> None:
        self._db.update("disputes", dispute.id, ruling=ruling)


def _columns(first: Party, second: Party) -> dict[str, object]:
    values: dict[str, object] = {"stands": True}
    for side, party in (("first", first), ("second", second)):
        values |= zip((side, f"{side}_text", f"{side}_question"), party, strict=True)
    return values


def _to_dispute(row: Row) -> Dispute:
    first, second = (
        Party(row[side], row[f"{side}_text"], row[f"{side}_question"])
        for side in ("first", "second")
    )
    return from_row(Dispute, row, first=first, second=second)
