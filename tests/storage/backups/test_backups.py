import os
import shutil
from dataclasses import replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from recite.core.errors import StorageError
from recite.storage.backups import archive, backups, restoring
from recite.storage.backups.backups import backups_in
from recite.storage.databases import open_storage
from recite.system.paths import Home
from tests.storage.backups.homes import add_row, counts, fill
from tests.support import Recite, write

BELONGINGS = {
    "config.toml": '[writer]\nprovider = "builtin"\n',
    "courses/geology/.course.json": "{}",
    "courses/geology/rocks/basalt.md": "Basalt is dark.",
    "digests/2030-03-01.md": "# Friday",
}


@pytest.fixture
def furnished(studied, clock):
    for name, text in BELONGINGS.items():
        write(studied.data / name, text)
    clock.advance(days=1)
    return studied


def belongings_in(home):
    return {name: (home.data / name).read_text(encoding="utf-8") for name in BELONGINGS}


def restore(home, clock, source=None):
    home.create()
    prepared = restoring.prepare(home, clock(), source)
    restoring.finish_restoring(home, clock())
    return prepared


def test_there_is_a_backup_each_day_and_each_hour_of_study(studied, clock):
    with open_storage(studied, clock) as storage:

        def after(**time):
            clock.advance(**time)
            storage.check_and_back_up()
            return [(each.taken_at.day, each.answers) for each in backups_in(studied)]

        add_row(storage.progress, "answers", question_id=1)
        assert after(minutes=30) == [(4, 2)]
        assert after(minutes=30) == [(4, 3)]
        files = list(studied.backups.iterdir())
        after(hours=2)
        assert list(studied.backups.iterdir()) == files
        assert after(days=1) == [(4, 3), (5, 3)]


def test_old_backups_thin_out_but_for_the_last_before_a_loss(studied):
    (first,) = backups_in(studied)
    year = [
        replace(first, file=Path(str(n)), taken_at=first.taken_at + timedelta(n), answers=n % 300)
        for n in range(365)
    ]
    spare = backups.spare([replace(first, reason="manual"), *year], year[-1].taken_at)
    kept = [int(each.file.name) for each in year if each not in spare]
    assert kept == [241, 271, 299, 302, 333, 349, 356, *range(358, 365)]
    assert {each.reason for each in spare} == {"daily"}


@pytest.mark.parametrize("error", [365, 40, -365, -20_000])
def test_a_day_with_the_wrong_clock_pushes_no_backup_out_and_is_not_preferred(
    studied, clock, error
):
    for _ in range(10):
        clock.advance(days=1)
        fill(studied, clock, answers=1)
    good = {each.file for each in backups_in(studied)}
    clock.advance(days=error)
    fill(studied, clock, answers=1)
    assert good < {each.file for each in backups_in(studied)}
    assert backups.best(studied, clock()).answers == 13

    clock.advance(days=-error, minutes=1)
    assert backups.best(studied, clock()).answers == 13  # no other has that answer
    with open_storage(studied, clock) as storage:
        storage.check_and_back_up()
    chosen = backups.best(studied, clock())
    assert (chosen.taken_at, chosen.answers) == (clock(), 13)
    assert len(good - {each.file for each in backups_in(studied)}) == 1  # today's earlier one


@pytest.mark.parametrize("is_numbered", [True, False], ids=["new", "from an earlier Recite"])
def test_a_backup_dated_in_the_future_is_passed_over(studied, clock, is_numbered):
    future = clock() + timedelta(days=365)
    for name, when in [("future.zip", future), ("today.zip", clock())][:: -1 if is_numbered else 1]:
        archive.pack(studied, studied.backups / name, "daily", when, number=9 * is_numbered)
    assert restore(studied, clock).source.name != "future.zip"


@pytest.mark.parametrize("are_large", [False, True])
def test_a_daily_backup_holds_all_that_cannot_be_rebuilt(
    furnished, clock, tmp_path, monkeypatch, are_large
):
    if are_large:
        monkeypatch.setattr(archive, "_LARGE_BYTES", 10)
    for _ in range(2):
        clock.advance(days=1)
        fill(furnished, clock)
    restore(laptop := Home.at(tmp_path / "laptop"), clock, backups_in(furnished)[-1].file)
    assert (counts(laptop), belongings_in(laptop)) == ((3, 2), BELONGINGS)
    assert len(list(furnished.backups.glob("courses/*"))) == are_large


def test_a_backup_without_its_annex_gives_the_rest_and_says_so(furnished, clock, monkeypatch):
    monkeypatch.setattr(archive, "_LARGE_BYTES", 10)
    fill(furnished, clock)
    shutil.rmtree(furnished.backups / "courses")
    assert restore(furnished, clock).lacks_courses
    assert (counts(furnished), belongings_in(furnished)) == ((3, 2), BELONGINGS)


def test_the_commands_move_a_home_and_can_be_undone(furnished, clock, tmp_path):
    file = Recite(furnished.data).json("backup", tmp_path)["file"]
    settings = furnished.config_file.read_text(encoding="utf-8")
    laptop = Recite(tmp_path / "laptop")
    fill(laptop.home, clock, questions=1)

    done = laptop.json("restore", file)
    assert (done["questions"], done["answers"], done["courses"]) == (3, 2, ["geology"])
    assert belongings_in(laptop.home) == BELONGINGS | {"config.toml": settings}
    restore(laptop.home, clock, Path(done["set_aside"]))
    assert counts(laptop.home) == (1, 0)


def test_a_restore_that_is_cut_off_anywhere_is_finished_by_the_next_start(
    furnished, clock, tmp_path, monkeypatch
):
    file, rename = backups.take(furnished, "manual", clock()).file, os.rename
    for step in count():
        fill(laptop := Home.at(tmp_path / str(step)), clock, questions=1)
        write(laptop.courses / "geology" / "mine.md", "Mine.")
        write(laptop.config_file, "# Mine.")
        restoring.prepare(laptop, clock(), file)
        allowed = iter([rename] * step)
        with monkeypatch.context() as patch:
            patch.setattr(os, "rename", lambda *paths, allowed=allowed: next(allowed)(*paths))
            try:
                restoring.finish_restoring(laptop, clock())
                break
            except StopIteration:
                pass
        former = Home.at(Path(restoring.finish_restoring(laptop, clock()).set_aside))
        assert (counts(laptop), belongings_in(laptop)) == ((3, 2), BELONGINGS)
        assert (counts(former), former.config_file.read_text()) == ((1, 0), "# Mine.")
        assert (former.courses / "geology" / "mine.md").exists()
    assert step > 6


@pytest.mark.parametrize(
    ("member", "change", "said"),
    [
        ("backup.json", lambda data: b"[]", "not a backup"),
        ("backup.json", lambda data: data.replace(b'db": ', b'db": 99'), "newer Recite"),
        ("progress.db", lambda data: data[:5000], r"progress\.db is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(studied, clock, tmp_path, member, change, said):
    with ZipFile(backups_in(studied)[0].file) as good, ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, change(good.read(name)) if name == member else good.read(name))
    with pytest.raises(StorageError, match=said):
        restore(studied, clock, tmp_path / "bad.zip")
    assert counts(studied) == (3, 2)
    assert not studied.restoring.exists()
    assert not studied.set_aside.exists()
