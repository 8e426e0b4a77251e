"""A home of each storage version, as `tools/make_fixture_home.py` left it, must open whole."""

import json
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from recite.core.rubric import Point
from recite.server.wiring import wired
from recite.storage import migrations
from recite.storage.backups import restoring
from recite.storage.backups.backups import backups_in
from recite.storage.backups.damage_report import DamageReport
from recite.storage.backups.health import BANK, PROGRESS, VERSIONS, inspect, reading
from recite.storage.bank import Bank
from recite.storage.database import Database
from recite.storage.databases import open_storage
from recite.system.paths import Home
from tests.server.web.browsing import Server, Site
from tests.support import configure

HOMES = sorted(Path(__file__).with_name("homes").glob("*.zip"))
STEPS = {BANK: migrations.BANK, PROGRESS: migrations.PROGRESS}
MAKE_ONE = "run `python tools/make_fixture_home.py`, with --replace if the version is unreleased"
PAGES = "status mocks/latest usage usage/calls usage/asks mastery contradictions code digest plan"


@pytest.fixture(params=HOMES, ids=lambda file: file.stem)
def old(request, tmp_path):
    """As if it had been copied to a new laptop, along with its notes."""
    shutil.unpack_archive(request.param, folder := tmp_path.resolve() / "old")
    configure(home := Home.at(folder / "home"), notes={"folders": [str(folder / "Notes")]})
    return home


def rows(file, sql):
    with reading(file) as connection:
        return connection.execute(sql).fetchall()


def columns_in(file):
    sql = "SELECT t.name, group_concat(c.name) FROM sqlite_schema t, pragma_table_info(t.name) c"
    return dict(rows(file, f"{sql} WHERE t.type = 'table' GROUP BY t.name"))


def contents(file, columns):
    return {
        table: Counter(rows(file, f"SELECT {columns[table]} FROM {table}")) for table in columns
    }


def test_every_version_has_a_fixture_home():
    assert {name: len(steps) for name, steps in STEPS.items()} == VERSIONS
    for name, latest in VERSIONS.items():
        for version in range(1, latest + 1):
            tag = f"-{Path(name).stem}-{version}-"
            assert any(tag in f"-{each.stem}-" for each in HOMES), MAKE_ONE


@pytest.mark.parametrize("name", STEPS)
def test_no_step_has_changed_since_its_fixture_filled_every_table(old, name, tmp_path):
    file, schema = old.data / name, "SELECT sql FROM sqlite_schema ORDER BY name"
    Database(tmp_path / name, STEPS[name][: inspect(file).version]).close()
    assert rows(tmp_path / name, schema) == rows(file, schema), f"append a step, and {MAKE_ONE}"
    assert [table for table, found in contents(file, columns_in(file)).items() if not found] == []


@pytest.mark.parametrize("next_step", [(), ("CREATE TABLE added (id)",)], ids=["now", "later"])
def test_opening_it_keeps_every_row(old, clock, monkeypatch, next_step):
    """A step that moves or reshapes rows must teach this test where they have gone."""
    monkeypatch.setattr(migrations, "PROGRESS", migrations.PROGRESS + next_step)
    monkeypatch.setitem(VERSIONS, PROGRESS, len(migrations.PROGRESS))
    columns = {file: columns_in(file) for file in (old.bank, old.progress)}
    for reshaped in (",points,", ",hint,"):
        columns[old.bank]["questions"] = columns[old.bank]["questions"].replace(reshaped, ",")
    before = {file: contents(file, columns[file]) for file in columns}
    versions = {name: inspect(old.data / name).version for name in STEPS}

    with open_storage(old, clock):
        assert {file: contents(file, columns[file]) for file in columns} == before
    assert {name: inspect(old.data / name).version for name in STEPS} == VERSIONS
    safeguards = [each.versions for each in backups_in(old) if each.reason == "upgrade"]
    assert safeguards == ([] if versions == VERSIONS else [versions])


def test_its_backup_restores_and_the_student_sees_what_they_saw(old, clock, workers):
    seen = json.loads((old.data.parent / "seen.json").read_bytes())
    restoring.prepare(old, clock())
    with (
        wired(old, clock, workers) as parts,
        closing(Server()) as server,
        server.serving(parts),
    ):
        site = Site(server.access, parts, old.data.parent / "Notes", clock)
        parts.work.indexer.sweep()
        for route, wanted in seen.items():
            assert [{key: each[key] for key in wanted[0]} for each in site.api(route)] == wanted
        for route in PAGES.split():
            assert site.api(route), route
        assert (parts.questions.auditor.audit().failed, DamageReport.of(old)) == ([], None)
        question = parts.store.bank.active()[0]
        assert parts.study.quiz.answer(question.id, question.answer).verdict == "correct"


def test_a_question_of_version_1_gets_a_rubric(tmp_path):
    shutil.unpack_archive(HOMES[0], tmp_path)
    file = tmp_path / "home" / BANK
    with closing(Database(file, migrations.BANK[:1])) as database:
        sql = "UPDATE questions SET type = ?, answer = ?, points = ?, fingerprint = ? WHERE id = ?"
        database.run(sql, ("list", 'oak, "sweet" chestnut', "[]", "a b c", 1))
        database.run(sql, ("list", "egg → larva, then pupa", "[]", "a", 2))
        database.run(sql, ("explain", "it is light", '["Ice floats as it is light."]', "a", 3))
        database.run(sql, ("gap", "oak, ash", "[]", "a", 4))
    with closing(Database(file, migrations.BANK)) as database:
        assert [each.rubric for each in Bank(database).all()[:4]] == [
            (Point("oak", 0, 2), Point('"sweet" chestnut', 0, 2)),
            (Point("egg"), Point("larva, then pupa")),
            (Point("Ice floats as it is light."),),
            (Point("oak, ash"),),
        ]
