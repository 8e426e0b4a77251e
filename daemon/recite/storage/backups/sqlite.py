"""SQLite files as files: their failures in words, their versions, and copies of them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from recite.core.errors import DamageError, StorageError
from recite.system.paths import MAKE_ROOM, MAKE_WRITABLE


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Only what SQLite calls corrupt is damage. A full disk must never get a file set aside."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # a mistake in Recite, which no student can mend
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path, str(error)) from error
            case sqlite3.SQLITE_FULL:
                cause, remedy = "the disk is full", MAKE_ROOM
            case sqlite3.SQLITE_IOERR:
                cause, remedy = "the disk is full or failing", MAKE_ROOM
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                cause, remedy = "it or its folder is read-only", MAKE_WRITABLE
            case sqlite3.SQLITE_BUSY:
                cause, remedy = "another program has locked it", "Close that, and try again."
            case _:
                cause, remedy = str(error), "If it happens again, run `recite doctor`."
        raise StorageError(f"Recite cannot save to {path}: {cause}.", remedy) from error


def damaged(path: Path, why: str) -> DamageError:
    return DamageError(
        f"{path.name} is damaged: {why}.",
        "Recite keeps the file, and `recite restore` brings back the latest backup.",
    )


def refuse_if_newer(path: Path, version: int, known: int) -> None:
    if version > known:
        raise StorageError(
            f"{path} was written by a newer Recite (format {version}; this one knows up "
            f"to {known}).",
            "Upgrade Recite. The file has not been changed.",
        )


def inode_of(path: Path) -> int | None:
    """None for a file that is missing or empty."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino if status.st_size else None


def copy(connection: sqlite3.Connection, target: Path) -> None:
    """One moment's state, with whatever is still in the WAL, as a single file."""
    with closing(sqlite3.connect(target)) as duplicate:
        connection.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")
