"""An empty notes folder: was its drive unplugged, or did the student empty it?"""

import errno
import os
import shutil

import pytest

from recite.notes.scanning import scan
from recite.search import reconcile
from tests.questions.banking import put
from tests.support import configure, edit, write


@pytest.fixture
def pump(open_home):
    """The id of a question that was reviewed once before Recite stopped."""
    with open_home() as parts:
        parts.work.indexer.sweep()
        question_id = put(parts, "biology/cells.md", "The sodium", "What powers the pump?", "ATP")
        parts.study.quiz.answer(question_id, "ATP")
        return question_id


def unplug(notes):
    """As an unmount does, it puts another, bare folder at the same path."""
    drive = notes.rename(notes.with_name("Drive"))
    write(notes / "desktop.ini", "")
    write(notes / ".Trash-1000" / "old.md", "Thrown away.")
    return drive


def seen(parts, question_id):
    parts.work.indexer.sweep()
    now = parts.server.status.full("")
    assert any("is missing" in each for each in now.problems) != now.folders[0].present
    return parts.store.bank.get(question_id).state, now.notes, now.folders[0].present


def test_a_bare_mount_point_is_a_missing_folder_even_after_a_restart(open_home, notes, pump, clock):
    clock.advance(days=60)
    with open_home() as parts:
        drive = unplug(notes)
        assert seen(parts, pump) == ("active", 1, False)
    with open_home() as parts:
        assert seen(parts, pump) == ("active", 1, False)
        assert (parts.planning.planner.agenda().due, parts.questions.auditor.audit().checked) == (
            [],
            0,
        )
        shutil.rmtree(notes)
        drive.rename(notes)
        assert seen(parts, pump) == ("active", 1, True)
        assert len(parts.planning.planner.agenda().due) == 1


def test_a_drive_that_was_pulled_out_but_is_still_mounted_is_missing(
    open_home, notes, pump, monkeypatch
):
    def failing(real):
        def listing(path="."):
            if str(path) == str(notes):
                raise OSError(errno.EIO, "Input/output error")
            return real(path)

        return listing

    with open_home() as parts:
        with monkeypatch.context() as patch:
            for name in ("scandir", "listdir"):
                patch.setattr(os, name, failing(getattr(os, name)))
            assert seen(parts, pump) == ("active", 1, False)
        unplug(notes)  # the system has noticed
        assert seen(parts, pump) == ("active", 1, False)


def test_a_drive_may_go_between_the_scan_and_the_reading(open_home, notes, pump, monkeypatch):
    def scan_and_unplug(folder):
        yield from scan(folder)
        unplug(notes)

    edit(notes / "biology/cells.md", "water", "solvent")
    monkeypatch.setattr(reconcile, "scan", scan_and_unplug)
    with open_home() as parts:
        assert seen(parts, pump) == ("active", 1, False)


def test_a_folder_that_was_emptied_while_stopped_is_not_missing(open_home, notes, pump):
    shutil.rmtree(notes / "biology")
    with open_home() as parts:
        assert seen(parts, pump) == ("orphaned", 0, True)
        unplug(notes)  # nothing is left to wait for
        assert seen(parts, pump) == ("orphaned", 0, True)


def test_a_note_saved_in_a_new_empty_folder_ends_the_wait(open_home, notes, pump):
    drive = unplug(notes)
    with open_home() as parts:
        write(notes / "fresh.md", "A fresh start.")
        assert seen(parts, pump) == ("orphaned", 1, True)
        (drive / "biology").rename(notes / "biology")
        assert seen(parts, pump) == ("active", 2, True)
        assert parts.store.progress.cards()[pump].reviews == 1


def test_choosing_the_folder_afresh_ends_the_wait(open_home, home, notes, pump):
    unplug(notes)
    with open_home() as parts:
        configure(home, notes={"folders": []})
        parts.work.indexer.sweep()
        configure(home, notes={"folders": [str(notes)]})
        assert seen(parts, pump) == ("orphaned", 0, True)


def test_a_folder_replaced_by_its_copy_keeps_every_question(open_home, notes, pump):
    shutil.copytree(notes.rename(notes.with_name("Old")), notes)
    with open_home() as parts:
        assert seen(parts, pump) == ("active", 1, True)
        shutil.rmtree(notes / "biology")
        assert seen(parts, pump) == ("orphaned", 0, True)
