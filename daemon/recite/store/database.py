"""One SQLite file: opening it, migrating it, and sharing it between threads."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from recite.errors import StorageError

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]

_BUSY_SECONDS = 10.0


class Database:
    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self._path = path
        self._lock = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        self._connection.row_factory = Row
        try:
            self._migrate(migrations)
        except StorageError:
            self.close()
            raise

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def run(self, sql: str, parameters: Parameters = ()) -> None:
        self.rows(sql, parameters)

    def run_each(self, sql: str, parameters: Sequence[Parameters]) -> None:
        with self.transaction():
            self._connection.executemany(sql, parameters)

    def insert(self, table: str, values: Mapping[str, object]) -> int:
        """Add a row and return its id. Names come from the code, values from anywhere."""
        marks = ", ".join(f":{name}" for name in values)
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks}) RETURNING id"
        return int(self.value(sql, values))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of it."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _migrate(self, migrations: Sequence[str]) -> None:
        version = self.value("PRAGMA user_version")
        if version > len(migrations):
            raise StorageError(
                f"{self._path} was written by a newer Recite (format {version}; this one knows up "
                f"to {len(migrations)}).",
                "Upgrade Recite. The file has not been changed.",
            )
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self.run(f"PRAGMA {setting}")
        for number, script in enumerate(migrations[version:], version + 1):
            with self._explained():
                self._connection.executescript(
                    f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;"
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # a mistake in Recite, which no student can mend
        except sqlite3.DatabaseError as error:
            raise StorageError(
                f"{self._path} cannot be used: {error}.",
                "Check that the disk has room and the folder is writable. If the file is damaged, "
                "keep it and restore a copy from your backups.",
            ) from error


def to_text(moment: datetime) -> str:
    """Moments are stored in UTC at a fixed width, so that they sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def to_moment(text: str) -> datetime:
    return datetime.fromisoformat(text)
