"""The two databases, as the daemon has them open: checked first, watched, and backed up."""

import logging
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from recite.core.errors import DamageError, StorageError
from recite.storage import migrations
from recite.storage.backups import backups, home_files, restoring
from recite.storage.backups.database_ids import DatabaseIds
from recite.storage.backups.health import BANK, PROGRESS, DatabaseHealth, inspect
from recite.storage.backups.recovery import health_of, set_aside
from recite.storage.database import Database
from recite.system.paths import MAKE_WRITABLE, Home

log = logging.getLogger(__name__)

_WHILE_STUDYING = timedelta(hours=1)
# More than this could take longer to back up than `recite stop` waits.
_QUICK_BYTES = 50_000_000


class Storage:
    """The open bank and progress databases, with their checks and backups."""

    def __init__(
        self, home: Home, databases: dict[str, Database], clock: Callable[[], datetime]
    ) -> None:
        self.bank, self.progress = databases[BANK], databases[PROGRESS]
        self.must_reopen = False
        """The daemon then closes the home and opens it again, which is when files are moved."""
        self._home, self._databases, self._clock = home, databases, clock
        self._faults: dict[str, DamageError] = {}
        self._writes_backed_up = 0
        self._inspected = {name: _signature(home.data / name) for name in databases}
        for name, database in databases.items():
            database.on_damage = partial(self._report, name)

    def check_and_back_up(self) -> None:
        """Look for damage, and back up: each day, and each hour in which something changed."""
        for name in self._databases:
            self._check(name)
        self.record_ids()
        self._reopen_future_days()
        self._back_up(_WHILE_STUDYING)

    def before_closing(self) -> None:
        try:
            self.record_ids()
            size = sum(size for size, _ in self._inspected.values())
            size += home_files.size_of(home_files.courses(self._home))
            if size < _QUICK_BYTES and not self.must_reopen:
                self._back_up(timedelta(0))
        except (StorageError, OSError) as error:
            log.warning("There was no backup on closing. %s", error)

    def restore(self) -> None:
        restoring.prepare(self._home, self._clock())
        self.must_reopen = True

    def record_ids(self) -> None:
        """Mark both as one pair, and let neither the bank nor the record fall behind in ids."""
        known = DatabaseIds.of(self._home)
        marks = [each.value("PRAGMA application_id") for each in self._databases.values()]
        pair = next(filter(None, (*marks, known.pair)), 0) or 1 + secrets.randbelow(2**31 - 1)
        for database, mark in zip(self._databases.values(), marks, strict=True):
            if mark != pair:
                database.run(f"PRAGMA application_id = {pair}")
        last = self.bank.value("SELECT seq FROM sqlite_sequence WHERE name = 'questions'") or 0
        if last < known.last_question:
            with self.bank.transaction():
                self.bank.run("DELETE FROM sqlite_sequence WHERE name = 'questions'")
                sql = "INSERT INTO sqlite_sequence VALUES ('questions', ?)"
                self.bank.run(sql, [known.last_question])
        DatabaseIds(pair, max(last, known.last_question)).save(self._home)

    def back_up_if_damaged(self) -> None:
        """Before closing, which would lose a deleted file and fold the WAL into a damaged one."""
        for database in self._databases.values():
            with suppress(DamageError, OSError):
                database.check_in_place()
        if not self._faults:
            return
        with suppress(StorageError):
            backups.take(self._home, "rescue", self._clock(), self._copy_from_memory)
        # Windows cannot move an open file. The next opening then meets the same damage.
        with suppress(StorageError):
            log.error("%s", set_aside(self._home, dict(self._faults), self._clock()))

    def _reopen_future_days(self) -> None:
        """A clock that ran ahead ticked off their digests and batches, which are yet to come."""
        tomorrow = [self._clock().date() + timedelta(days=1)]
        for database, table in ((self.progress, "digests"), (self.bank, "batches")):
            if database.value(f"SELECT count(*) FROM {table} WHERE day > ?", tomorrow):
                database.run(f"DELETE FROM {table} WHERE day > ?", tomorrow)

    def _copy_from_memory(self, file: Path, target: Path) -> None:
        self._databases[file.name].copy_to(target)

    def _report(self, name: str, error: DamageError) -> None:
        self._faults.setdefault(name, error)
        self.must_reopen = True

    def _check(self, name: str, *, thorough: bool = False) -> None:
        """A file is read again only if it has changed, which a checkpoint seldom makes it do."""
        self._databases[name].check_in_place()
        file = self._home.data / name
        if (signature := _signature(file)) != self._inspected[name] or thorough:
            try:
                inspect(file, thorough=thorough)
            except DamageError as error:
                self._report(name, error)
                raise
            self._inspected[name] = signature

    def _back_up(self, interval: timedelta) -> None:
        now = self._clock()
        writes = sum(each.value("SELECT total_changes()") for each in self._databases.values())
        if not self._is_due(now, interval, has_written=writes != self._writes_backed_up):
            return
        try:
            backups.thin_out(self._home, backups.take(self._home, "daily", now))
            self._writes_backed_up = writes
        except DamageError:
            for name in self._databases:  # the fault may have been only in the copy
                self._check(name, thorough=True)
            raise
        except StorageError as error:
            raise StorageError(f"Today's backup failed. {error.cause}", error.remedy) from error

    def _is_due(self, now: datetime, interval: timedelta, *, has_written: bool) -> bool:
        """The counts show what an earlier daemon wrote and, since it crashed, did not back up."""
        questions = self.bank.value("SELECT count(*) FROM questions")
        answers = self.progress.value("SELECT count(*) FROM answers")
        daily = [each for each in backups.backups_in(self._home) if each.reason == "daily"]
        return bool(questions) and not any(
            abs(now - latest.taken_at) < interval
            or (not has_written and (latest.questions, latest.answers) == (questions, answers))
            for latest in daily[-1:]
            if latest.taken_at.date() == now.date()
        )


@contextmanager
def open_storage(home: Home, clock: Callable[[], datetime]) -> Iterator[Storage]:
    _refuse_if_read_only(home)
    health = health_of(home)
    if health.faults:
        log.error("%s", set_aside(home, health.faults, clock()))
    elif health.needs_migrating and not _is_backed_up(home, health):
        backups.take(home, "upgrade", clock())
    with ExitStack() as stack:
        databases = {
            name: stack.enter_context(closing(Database(home.data / name, steps)))
            for name, steps in ((BANK, migrations.BANK), (PROGRESS, migrations.PROGRESS))
        }
        storage = Storage(home, databases, clock)
        stack.callback(storage.back_up_if_damaged)
        storage.record_ids()
        yield storage


def _refuse_if_read_only(home: Home) -> None:
    """SQLite would open it all the same, and stay unable to write after it had been mended."""
    for file in (home.bank, home.progress):
        if file.exists() and not os.access(file, os.R_OK | os.W_OK):
            raise StorageError(f"Recite cannot write to {file}: it is read-only.", MAKE_WRITABLE)


def _is_backed_up(home: Home, health: DatabaseHealth) -> bool:
    """A migration that keeps failing must not fill the disk with copies."""
    versions = {name: each.version for name, each in health.contents.items()}
    now = "upgrade", versions, health.contents[BANK].size, health.contents[PROGRESS].size
    latest = backups.backups_in(home)[-1:]
    return any((b.reason, b.versions, b.questions, b.answers) == now for b in latest)


def _signature(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns
