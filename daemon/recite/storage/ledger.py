"""The ledger: every draft, and whether it was accepted."""

import json
from collections import defaultdict
from dataclasses import asdict, fields

from recite.core.citation import Citation
from recite.core.question import EDITED
from recite.core.schemas.bank import LedgerEntry, SourceTally
from recite.storage.database import Database, Row, to_moment, to_text


class Ledger:
    """The record of every draft that reached the gate."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def record(self, entry: LedgerEntry) -> LedgerEntry:
        values = asdict(entry)
        values |= {name: json.dumps(values[name]) for name in ("citation", "checks")}
        self._db.insert("ledger", values | {"at": to_text(entry.at)})
        return entry

    def entries(self) -> list[LedgerEntry]:
        return [_to_entry(row) for row in self._db.rows("SELECT * FROM ledger ORDER BY id")]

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


def _to_entry(row: Row) -> LedgerEntry:
    values = {field.name: row[field.name] for field in fields(LedgerEntry)}
    citation = json.loads(values.pop("citation"))
    values |= {"at": to_moment(row["at"]), "checks": tuple(json.loads(row["checks"]))}
    return LedgerEntry(citation=citation and Citation(**citation), **values)


def _to_tally(source: str, rows: list[Row]) -> SourceTally:
    count, tokens, seconds = (sum(r[name] for r in rows) for name in ("count", "tokens", "seconds"))
    rejected = {row["reason"]: row["count"] for row in rows if row["reason"]}
    refused = sum(rejected.values())
    return SourceTally(source, count, count - refused, rejected, refused / count, tokens, seconds)
