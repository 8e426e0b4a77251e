"""A note that cannot be opened has not been deleted, and one that has two spellings is one note."""

import errno
import io
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from recite.notes import skipping
from recite.notes.folders import notes_folders
from tests.study.studying import MORE
from tests.support import write

NOTE = "biology/cells.md"


@contextmanager
def intercepting(change):
    """Every path that is opened, listed or looked at goes through `change` first."""

    def wrapped(real):
        def call(path=".", *args, **options):
            return real(change(path) if isinstance(path, str | Path) else path, *args, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for module, name in [
            (io, "open"),
            *((os, n) for n in ("stat", "lstat", "scandir", "listdir")),
        ]:
            patch.setattr(module, name, wrapped(getattr(module, name)))
        yield


def denying(place, code):
    """chmod would not stop a test that runs as root."""

    def refuse(path):
        if Path(path).is_relative_to(place):
            raise OSError(code, os.strerror(code))
        return path

    return intercepting(refuse)


def ignoring_case(top):
    listdir = os.listdir

    def respelt(path):
        if not Path(path).is_relative_to(top):
            return path
        found = top
        for part in Path(path).relative_to(top).parts:
            found /= next((e for e in listdir(found) if e.casefold() == part.casefold()), part)
        return found

    return intercepting(respelt)


def evict(file):
    return file.rename(file.with_name(skipping.stub_name(file.name)))


def assert_waits(parts, bank, why):
    parts.work.indexer.sweep()
    assert [each.state for each in parts.store.bank.all()] == ["active"] * len(bank)
    assert (parts.planning.planner.agenda().due, parts.study.quiz.next(ahead=True)) == ([], None)
    audit, now = parts.questions.auditor.audit(), parts.server.status.full("")
    assert (audit.checked, audit.failed) == (0, [])
    (problem,) = now.problems
    assert "1 note cannot be opened" in problem
    assert why in problem
    assert why in now.skipped[0].reason


def assert_is_back(parts, bank):
    parts.work.indexer.sweep()
    now = parts.server.status.full("")
    assert (now.due, now.skipped, now.problems) == (len(bank), [], [])


@pytest.mark.parametrize("place", [NOTE, "biology", "."])
@pytest.mark.parametrize("code", [errno.EACCES, errno.EPERM])
def test_a_denied_note_keeps_its_questions_and_they_wait(parts, bank, notes, place, code):
    is_macos_privacy = (sys.platform, code) == ("darwin", errno.EPERM)
    with denying(notes / place, code):
        parts.work.indexer.hint(notes / place)
        parts.work.indexer.read_changes()
        assert_waits(parts, bank, "Privacy" if is_macos_privacy else os.strerror(code))
    assert_is_back(parts, bank)


def test_a_note_evicted_to_a_stub_waits_even_if_its_folder_is_renamed(parts, bank, notes):
    evict(notes / NOTE)
    assert_waits(parts, bank, "in the cloud")
    life = (notes / "biology").rename(notes / "Life")
    assert_waits(parts, bank, "in the cloud")
    (life / ".cells.md.icloud").rename(life / "cells.md")
    assert_is_back(parts, bank)


def test_a_placeholder_waits(parts, bank, notes, monkeypatch):
    inode = (notes / NOTE).stat().st_ino
    with monkeypatch.context() as patch:
        patch.setattr(skipping, "is_placeholder", lambda status: status.st_ino == inode)
        assert_waits(parts, bank, "in the cloud")
    assert_is_back(parts, bank)


def test_a_note_that_is_deleted_while_evicted_is_gone(parts, bank, notes):
    write(notes / "plants.md", MORE["biology/plants.md"])
    stub = evict(notes / NOTE)
    parts.work.indexer.sweep()
    stub.unlink()
    parts.work.indexer.sweep()
    assert {each.state for each in parts.store.bank.all()} == {"orphaned"}


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [(NOTE, "biology/Cells.md", "biology/Cells.md"), ("biology", "Biology", "Biology/cells.md")],
)
def test_a_rename_that_changes_only_case_leaves_one_note(parts, bank, notes, old, new, path):
    (notes / old).rename(notes / new)
    with ignoring_case(notes):
        assert (notes / NOTE).exists()
        for each in (old, new):
            parts.work.indexer.hint(notes / each)
        parts.work.indexer.read_changes()
    assert [each.path for each in parts.store.catalogue.records()] == [path]
    assert {(each.state, each.citation.path) for each in parts.store.bank.all()} == {
        ("active", path)
    }


def test_two_spellings_of_a_notes_folder_are_one_folder(notes):
    other = notes.with_name("NOTES")
    with ignoring_case(notes.parent):
        assert [each.root for each in notes_folders([notes, other, other / "biology"])] == [notes]
