from contextlib import closing

import pytest

from recite.core.errors import StorageError
from recite.storage.database import Database

FIRST, SECOND = "CREATE TABLE t (id INTEGER PRIMARY KEY, a)", "ALTER TABLE t ADD b DEFAULT 2"


@pytest.fixture
def file(tmp_path):
    with closing(Database(tmp_path / "a.db", [FIRST])) as database:
        database.insert("t", {"a": 1})
    return tmp_path / "a.db"


def test_an_older_file_is_migrated_with_its_rows(file):
    with closing(Database(file, [FIRST, SECOND])) as database:
        assert [tuple(row) for row in database.rows("SELECT a, b FROM t")] == [(1, 2)]


def test_a_migration_that_fails_halfway_changes_nothing(file):
    with pytest.raises(StorageError):
        Database(file, [FIRST, "DELETE FROM t; DELETE FROM nowhere"])
    with closing(Database(file, [FIRST])) as database:
        assert database.value("SELECT a FROM t") == 1


def test_a_newer_file_is_refused_untouched(file):
    before = file.read_bytes()
    with pytest.raises(StorageError, match="newer Recite"):
        Database(file, [])
    assert file.read_bytes() == before


def test_a_damaged_file_is_reported_and_kept(file):
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match=r"a\.db is damaged"):
        Database(file, [FIRST])
    assert file.read_bytes().startswith(b"not a database")


def test_an_inner_transaction_is_undone_with_the_outer_one(file):
    def insert_then_fail(database):
        with database.transaction():
            with database.transaction():
                database.insert("t", {"a": 5})
            raise KeyError

    with closing(Database(file, [FIRST])) as database:
        with pytest.raises(KeyError):
            insert_then_fail(database)
        assert database.value("SELECT count(*) FROM t") == 1
