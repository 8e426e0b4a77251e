"""Looking into the two databases without changing them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from recite.core.errors import DamageError, StorageError
from recite.storage.backups.sqlite import damaged, explained, inode_of, refuse_if_newer
from recite.system.paths import Home

BANK, PROGRESS = "bank.db", "progress.db"
VERSIONS = {BANK: 2, PROGRESS: 2}
"""How many steps each has in `storage.migrations`, which a client may not import."""

_LAST_QUESTION = {
    BANK: "SELECT max(id) FROM questions",
    PROGRESS: """
        SELECT max(question_id)
        FROM (SELECT question_id FROM answers UNION ALL SELECT question_id FROM mock_items)
    """,
}
_SIZE = {BANK: "SELECT count(*) FROM questions", PROGRESS: "SELECT count(*) FROM answers"}


@dataclass(frozen=True)
class DatabaseSummary:
    """What a sound database holds. One that is missing or empty has version 0."""

    version: int = 0
    pair: int = 0
    """The number that a bank and its progress share."""
    last_question: int = 0
    """The highest id that it has, or points at."""
    size: int = 0
    """In questions, or in answers."""


@dataclass(frozen=True)
class DatabaseHealth:
    """What each database holds, and what is wrong with any that is damaged."""

    contents: dict[str, DatabaseSummary]
    faults: dict[str, DamageError]

    @property
    def last_question(self) -> int:
        return max(each.last_question for each in self.contents.values())

    @property
    def needs_migrating(self) -> bool:
        return any(0 < each.version < VERSIONS[name] for name, each in self.contents.items())


def examine(home: Home, *, expected: bool, thorough: bool = False) -> DatabaseHealth:
    """Unless they are `expected`, a pair that has yet to be made is sound."""
    contents, faults = {}, {}
    for name in (BANK, PROGRESS):
        try:
            contents[name] = inspect(home.data / name, thorough=thorough)
        except DamageError as error:
            contents[name], faults[name] = DatabaseSummary(), error
    bank, progress = contents[BANK], contents[PROGRESS]
    if expected or faults or bank.size or progress.size:
        for name in (name for name, each in contents.items() if not each.version):
            faults.setdefault(name, damaged(home.data / name, "it is missing or empty"))
    if not faults and bank.pair and progress.pair and bank.pair != progress.pair:
        faults[PROGRESS] = damaged(home.progress, f"it belongs with another {BANK}")
    elif not faults and progress.last_question > bank.last_question:
        faults[BANK] = damaged(home.bank, f"it lacks questions that {PROGRESS} has answers to")
    return DatabaseHealth(contents, faults)


def inspect(file: Path, *, thorough: bool = False) -> DatabaseSummary:
    """It reads every page. To be `thorough` is to compare the indexes with their tables too."""
    if inode_of(file) is None:
        return DatabaseSummary()  # SQLite would delete the WAL of an empty file
    with reading(file) as connection:

        def value(sql: str) -> int:
            return int(connection.execute(sql).fetchone()[0] or 0)

        if not (version := value("PRAGMA user_version")):
            return DatabaseSummary()
        refuse_if_newer(file, version, VERSIONS[file.name])
        check = "integrity_check" if thorough else "quick_check"
        if connection.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
            raise damaged(file, "it fails SQLite's check")
        try:
            counts = value(_LAST_QUESTION[file.name]), value(_SIZE[file.name])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            raise damaged(file, str(error)) from error
        return DatabaseSummary(version, value("PRAGMA application_id"), *counts)


def last_question_in(home: Home) -> int:
    """As far as either file can still tell."""
    found = [0]
    for name, sql in _LAST_QUESTION.items():
        if inode_of(home.data / name) is not None:
            with suppress(StorageError), reading(home.data / name) as connection:
                found.append(connection.execute(sql).fetchone()[0] or 0)
    return max(found)


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """Read-only, since any other connection folds the WAL into the file as it closes."""
    with explained(file), closing(_connect(file)) as connection:
        yield connection


def with_its_logs(file: Path) -> list[Path]:
    return [file.with_name(file.name + suffix) for suffix in ("-wal", "-shm", "-journal", "")]


def _connect(file: Path) -> sqlite3.Connection:
    address = f"{file.absolute().as_uri()}?mode=ro"
    connection = sqlite3.connect(address, uri=True)
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        connection.close()
        if not isinstance(error, sqlite3.OperationalError) or inode_of(with_its_logs(file)[0]):
            raise
        # On a full or read-only disk the WAL's index cannot be made, but there is no WAL to read.
        return sqlite3.connect(f"{address}&immutable=1", uri=True)
    return connection
