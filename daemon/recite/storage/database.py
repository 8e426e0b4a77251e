"""One SQLite file: opening it, migrating it, and sharing it between threads."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from recite.core.errors import DamageError, StorageError
from recite.storage.backups.sqlite import copy, damaged, explained, inode_of, refuse_if_newer
from recite.storage.columns import from_row

T = TypeVar("T")
Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]

_BUSY_SECONDS = 10.0


class Database:
    """A connection to one SQLite file, which threads may share."""

    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self.on_damage: Callable[[DamageError], None] = lambda error: None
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
        self._inode = path.stat().st_ino

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def row(self, sql: str, parameters: Parameters = ()) -> Row | None:
        """The first, if any. A typed id may be too large for SQLite, and then matches none."""
        try:
            return next(iter(self.rows(sql, parameters)), None)
        except OverflowError:
            return None

    def load(self, kind: type[T], sql: str, parameters: Parameters = ()) -> list[T]:
        """Each row as a dataclass."""
        return [from_row(kind, row) for row in self.rows(sql, parameters)]

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, parameters)), None)

    def moment(self, sql: str, parameters: Parameters = ()) -> datetime | None:
        return datetime.fromisoformat(text) if (text := self.value(sql, parameters)) else None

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

    def update(self, table: str, row_id: int, **values: object) -> None:
        assignments = ", ".join(f"{name} = :{name}" for name in values)
        self.run(f"UPDATE {table} SET {assignments} WHERE id = :id", values | {"id": row_id})

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of it."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self.check_in_place()
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def check_in_place(self) -> None:
        """SQLite would go on writing to a file that has been deleted, and report success."""
        with self._explained():
            if (inode := inode_of(self._path)) != self._inode:
                raise damaged(self._path, "it was replaced" if inode else "it is missing or empty")

    def copy_to(self, target: Path) -> None:
        """What this connection sees, which may be more than is left on the disk."""
        with self._lock, self._explained():
            copy(self._connection, target)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _migrate(self, migrations: Sequence[str]) -> None:
        version = self.value("PRAGMA user_version")
        refuse_if_newer(self._path, version, len(migrations))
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
            with explained(self._path):
                yield
        except DamageError as error:
            self.on_damage(error)
            raise


class Table:
    """The queries on one table, or on a few that belong together."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.transaction = database.transaction
