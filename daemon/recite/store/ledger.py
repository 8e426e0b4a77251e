"""The ledger of every candidate and its fate."""

import json
from dataclasses import asdict, dataclass, fields
from datetime import datetime

from recite.notes.note import Citation
from recite.store.database import Database, Row, to_text


@dataclass(frozen=True)
class LedgerEntry:
    source: str
    question: str
    answer: str
    citation: Citation | None
    checks: tuple[str, ...]
    """The checks that ran, in order. If there is a reason, the last of them gave it."""
    reason: str | None
    question_id: int | None
    """The question it became or, for a duplicate, the one it repeats."""
    type: str | None = None
    tokens: int = 0
    seconds: float = 0.0


class Ledger:
    def __init__(self, database: Database) -> None:
        self._db = database

    def record(self, entry: LedgerEntry, now: datetime) -> None:
        values = asdict(entry)
        values |= {name: json.dumps(values[name]) for name in ("citation", "checks")}
        self._db.insert("ledger", values | {"at": to_text(now)})

    def entries(self) -> list[LedgerEntry]:
        return [_to_entry(row) for row in self._db.rows("SELECT * FROM ledger ORDER BY id")]


def _to_entry(row: Row) -> LedgerEntry:
    values = {field.name: row[field.name] for field in fields(LedgerEntry)}
    citation = json.loads(values.pop("citation"))
    checks = tuple(json.loads(values.pop("checks")))
    return LedgerEntry(citation=citation and Citation(**citation), checks=checks, **values)
