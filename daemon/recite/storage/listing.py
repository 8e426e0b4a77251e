"""Quick reading of the bank for the window, which shows a page of it at a time."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from recite.storage import migrations
from recite.storage.database import Database, Table


class QuestionOutline(NamedTuple):
    """As much of a question as searching and counting need. A whole one is far slower to load."""

    id: int
    state: str
    type: str
    root: str
    folder: str
    path: str
    fingerprint: str
    wording: str
    """Its question, key, heading and path."""


@dataclass(frozen=True)
class Rejection:
    """A refused draft, as the window lists it."""

    question: str
    answer: str
    path: str | None


class BankListing(Table):
    """Read-only queries that summarise the bank."""

    def outlines(self) -> list[QuestionOutline]:
        """The newest first."""
        sql = """
            SELECT id, state, type, root, folder, path, fingerprint,
                text || ' ' || answer || ' ' || coalesce(heading, '') || ' ' || path
            FROM questions ORDER BY id DESC
        """
        return [QuestionOutline(*row) for row in self._db.rows(sql)]

    def latest_rejections(self, source: str, reason: str, count: int) -> list[Rejection]:
        sql = """
            SELECT question, answer, json_extract(citation, '$.path') AS path FROM ledger
            WHERE source = ? AND reason = ? ORDER BY id DESC LIMIT ?
        """
        return self._db.load(Rejection, sql, (source, reason, count))


@contextmanager
def open_listing(bank: Path) -> Iterator[BankListing]:
    """On a connection of its own, so that a long read never holds up a quiz."""
    with closing(Database(bank, migrations.BANK)) as database:
        yield BankListing(database)
