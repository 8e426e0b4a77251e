"""What editors really do, with the watcher and the jobs running."""

import shutil
import sys
import threading
from datetime import UTC, datetime

import pytest

from recite.notes.scanning import scan
from recite.search import reconcile
from tests.server.editors import SAVES
from tests.server.inotify_limit import allow_two_watches
from tests.support import CELLS, configure, wait_for, write


@pytest.fixture
def running(open_home, models):
    with open_home(own_models=True) as parts, parts.running():
        parts.work.indexer.sync()
        yield parts


def is_indexed(parts, word):
    return (
        bool(parts.searching.table.by_keyword(word, 1))
        and parts.searching.table.keys() == parts.store.catalogue.keys()
    )


def test_a_save_is_one_edit_and_sweeps_nothing(running, notes, monkeypatch):
    def scan_of_a_part(folder, path=""):
        scanned.append(path)
        return scan(folder, path)

    scanned = []
    monkeypatch.setattr(reconcile, "scan", scan_of_a_part)
    for count, save in enumerate(SAVES, 1):
        before, word = running.work.indexer.embedded, "solvent" + "z" * count
        save(notes / "biology/cells.md", CELLS.replace("water", word))
        wait_for(lambda: is_indexed(running, word) and running.work.indexer.embedded > before)  # noqa: B023
        running.work.changes.check()
        running.work.indexer.read_changes()
        changes = running.store.catalogue.changes_since(datetime(2000, 1, 1, tzinfo=UTC))[1:]
        assert [(c.path, c.kind) for c in changes] == [("biology/cells.md", "edited")] * count, save
        assert running.work.indexer.embedded == before + 1, save
        assert "biology/cells.md" in scanned, save
        assert not {"", "biology"} & set(scanned), save


def test_a_folder_moved_in_and_out_takes_its_notes_along(running, notes, tmp_path):
    outside = write(tmp_path / "physics" / "deep" / "waves.md", "Sound is longitudinal.").parents[1]
    inside = outside.rename(notes / "physics")
    wait_for(lambda: is_indexed(running, "longitudinal"))
    inside.rename(outside)
    wait_for(lambda: running.store.catalogue.note_count() == 1)


def test_a_notes_folder_that_is_deleted_and_made_again_is_still_watched(running, notes):
    shutil.rmtree(notes)
    write(notes / "a.md", "First zebra.")
    wait_for(lambda: is_indexed(running, "zebra"))
    write(notes / "b.md", "Then giraffe.")
    wait_for(lambda: is_indexed(running, "giraffe"))


def test_a_folder_added_to_the_configuration_gets_questions(running, home, notes, tmp_path):
    more = write(tmp_path / "More" / "a.md", "The glassy rock left by lava is called obsidian.")
    configure(home, notes={"folders": [str(notes), str(more.parent)]})
    wait_for(lambda: any(each.answer == "obsidian" for each in running.store.bank.all()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has inotify")
def test_a_folder_beyond_the_inotify_limit_is_polled_from_the_start(open_home, notes, monkeypatch):
    allow_two_watches(monkeypatch.setattr)
    (notes / "zoo").mkdir()
    with open_home(own_models=True) as parts, parts.running():
        assert any("no file events" in each for each in parts.server.status.full("").problems)
        assert not any("Inotify" in repr(each) for each in threading.enumerate())


def test_waking_from_sleep_sweeps_the_folder(parts, notes, clock, monkeypatch):
    monkeypatch.setattr(parts.work.watcher, "follow", lambda folders: None)
    write(notes / "a.md", "A zebra.")
    for asleep, expected in ((2, 1), (3600, 2)):
        clock.advance(seconds=asleep)
        parts.work.changes.check()
        parts.work.indexer.read_changes()
        assert parts.store.catalogue.note_count() == expected
