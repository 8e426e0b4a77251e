"""The ledger: every draft, and whether it was accepted."""

from collections import defaultdict

from recite.core.question import EDITED
from recite.core.schemas.bank import LedgerEntry, SourceTally
from recite.core.schemas.codec import to_json
from recite.storage.database import Row, Table


class Ledger(Table):
    """The record of every draft that reached the gate."""

    def record(self, entry: LedgerEntry) -> LedgerEntry:
        self._db.insert("ledger", vars(entry) | {"citation": to_json(entry.citation)})
        return entry

    def entries(self) -> list[LedgerEntry]:
        return self._db.load(LedgerEntry, "SELECT * FROM ledger ORDER BY id")

    def tallies(self) -> list[SourceTally]:
        sql = """
            SELECT source, reason, count(*) AS count, sum(tokens) AS tokens, sum(seconds) AS seconds
            FROM ledger GROUP BY source, reason ORDER BY source, count DESC
        """
        by_source = defaultdict(list)
        for row in self._db.rows(sql):
            by_source[row["source"]].append(row)
        return [_to_tally(source, rows) for source, rows in by_source.items()]

    def record_import(self, receipt: str) -> None:
        """In the transaction that banks a course's questions, as proof that it was committed."""
        self._db.run("INSERT INTO imports VALUES (?)", [receipt])

    def has_import(self, receipt: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM imports WHERE receipt = ?", [receipt]))

    def was_edited(self, question_id: int) -> bool:
        sql = "SELECT count(*) FROM ledger WHERE source = ? AND question_id = ? AND reason IS NULL"
        return bool(self._db.value(sql, (EDITED, question_id)))


def _to_tally(source: str, rows: list[Row]) -> SourceTally:
    count, tokens, seconds = (sum(r[name] for r in rows) for name in ("count", "tokens", "seconds"))
    rejected = {row["reason"]: row["count"] for row in rows if row["reason"]}
    refused = sum(rejected.values())
    return SourceTally(source, count, count - refused, rejected, refused / count, tokens, seconds)
