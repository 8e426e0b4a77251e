"""What editors really do, with the watcher and the timetable running."""

import errno
import shutil
from datetime import UTC, datetime

import pytest

from recite.service import watcher
from recite.service.status import status
from recite.service.timetable import Timetable
from tests.support import CELLS, configure, wait_for, write

EDITED = CELLS.replace("water", "solvent")


@pytest.fixture
def running(open_home, models):
    with open_home(own_models=True) as parts, Timetable(parts).running():
        parts.indexer.sync()
        yield parts


def is_indexed(parts, word):
    return bool(parts.table.by_keyword(word, 1)) and parts.table.keys() == parts.catalogue.keys()


def save_in_place(note):
    write(note, EDITED)


def save_like_vim(note):
    write(note.with_name(".cells.md.swp"), "swap")
    write(note.with_name("4913"), "").unlink()
    backup = note.rename(note.with_name("cells.md~"))
    write(note, EDITED)
    backup.unlink()


def save_atomically(note):
    write(note.with_name("cells.tmp.md"), EDITED).replace(note)


def save_by_truncating_first(note):
    write(note, "")
    write(note, EDITED)


@pytest.mark.parametrize(
    "save", [save_in_place, save_like_vim, save_atomically, save_by_truncating_first]
)
def test_a_save_is_one_edit(running, notes, save):
    before = running.indexer.embedded
    save(notes / "biology/cells.md")
    wait_for(lambda: is_indexed(running, "solvent") and running.indexer.embedded > before)
    running.indexer.sync()
    changes = running.catalogue.changes_since(datetime(2000, 1, 1, tzinfo=UTC))
    assert [(each.path, each.kind) for each in changes[1:]] == [("biology/cells.md", "edited")]
    assert running.indexer.embedded == before + 1


def test_a_folder_moved_in_and_out_takes_its_notes_along(running, notes, tmp_path):
    outside = write(tmp_path / "physics" / "deep" / "waves.md", "Sound is longitudinal.").parents[1]
    inside = outside.rename(notes / "physics")
    wait_for(lambda: is_indexed(running, "longitudinal"))
    inside.rename(outside)
    wait_for(lambda: running.catalogue.note_count() == 1)


def test_a_notes_folder_that_is_deleted_and_made_again_is_still_watched(running, notes):
    shutil.rmtree(notes)
    write(notes / "a.md", "First zebra.")
    wait_for(lambda: is_indexed(running, "zebra"))
    write(notes / "b.md", "Then giraffe.")
    wait_for(lambda: is_indexed(running, "giraffe"))


def test_a_folder_added_to_the_configuration_gets_questions(running, home, notes, tmp_path):
    more = write(tmp_path / "More" / "a.md", "The glassy rock left by lava is called obsidian.")
    configure(home, notes={"folders": [str(notes), str(more.parent)]})
    wait_for(lambda: any(each.answer == "obsidian" for each in running.bank.all()))


def test_without_file_events_the_folder_is_polled_and_status_says_so(open_home, notes, monkeypatch):
    def at_the_limit():
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    monkeypatch.setattr(watcher, "Observer", at_the_limit)
    monkeypatch.setattr(watcher, "_POLL_SECONDS", 0.1)
    with open_home(own_models=True) as parts, Timetable(parts).running():
        parts.indexer.sweep()
        write(notes / "a.md", "A zebra.")
        wait_for(lambda: is_indexed(parts, "zebra"))
        assert any("no file events" in each for each in status(parts, "").problems)


def test_waking_from_sleep_sweeps_the_folder(parts, notes, clock, monkeypatch):
    monkeypatch.setattr(parts.watcher, "follow", lambda folders: None)
    timetable = Timetable(parts)
    write(notes / "a.md", "A zebra.")
    for asleep, expected in ((2, 1), (3600, 2)):
        clock.advance(seconds=asleep)
        timetable.glance()
        parts.indexer.settle()
        assert parts.catalogue.note_count() == expected
