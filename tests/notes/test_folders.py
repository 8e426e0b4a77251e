import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from watchdog import events

from recite.core.note import Folder
from recite.notes import skipping
from recite.notes.folders import notes_folders
from recite.notes.scanning import scan
from recite.server.watcher import _Handler
from tests.support import write

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and names")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "Notes").mkdir()
    return tmp_path / "Notes"


def fill(root, *names):
    for name in names:
        write(root / name, "x")


def found(root, path=""):
    return {entry.path: entry.problem for entry in scan(Folder(root, "Notes"), path)}


def test_clutter_is_passed_over_in_silence(root):
    fill(root, "a.md", "sub/b.txt", "song.mp3", ".obsidian/c.md", "a.md~", "~$d.docx", ".#a.md")
    fill(root, "Cell.excalidraw.md", "__MACOSX/a.md", "logseq/bak/a.md")
    assert found(root) == found(root, ".") == {"a.md": None, "sub/b.txt": None}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bio.sync-conflict-20250301-101500-ABCDEFG.md", "sync conflict"),
        ("bio (Ann's conflicted copy 2025-03-01).md", "sync conflict"),
        ("bio (conflicted copy 2025-03-01 101500).md", "sync conflict"),
        ("essay.DOC", "as .docx"),
    ],
)
def test_what_cannot_be_read_is_listed_with_its_cause(root, name, cause):
    fill(root, "bio.md", "conflict theory.md", name)
    problems = found(root)
    assert cause in problems.pop(name)
    assert problems == {"bio.md": None, "conflict theory.md": None}


def test_a_document_that_is_a_folder_is_listed_once(root):
    fill(root, "essay.pages/preview.jpg")
    assert list(found(root)) == ["essay.pages"]
    assert found(root, "essay.pages/preview.jpg") == {}


@pytest.mark.parametrize(
    ("rules", "kept"),
    [
        ("old/\n!old/keep.md", {"a.md", "bio/a.md", "bio/é.txt"}),
        ("old/**\n!old/keep.md", {"a.md", "bio/a.md", "bio/é.txt", "old/keep.md"}),
        ("\ufeff/a.md\r\n!\r\nold\r\ne\u0301.txt", {"bio/a.md"}),
        ("*.md\n!bio", {"bio/é.txt"}),
        ("*\n!*/\n!*.txt", {"bio/é.txt"}),
    ],
)
def test_ignore_rules_are_gits_for_the_whole_folder_and_for_one_path(root, rules, kept):
    names = ("a.md", "bio/a.md", "bio/é.txt", "old/keep.md", "old/b.md")
    fill(root, *names)
    (root / ".reciteignore").write_bytes(rules.encode())
    assert set(found(root)) == {path for name in names for path in found(root, name)} == kept


def test_the_nearest_ignore_file_has_the_last_word(root):
    fill(root, "a.txt", "bio/a.txt", "bio/b.md")
    write(root / ".reciteignore", "*.txt")
    write(root / "bio/.reciteignore", "!a.txt\n/b.md")
    assert list(found(root)) == ["bio/a.txt"]


def test_an_icloud_stub_is_listed_under_the_real_name_until_the_file_arrives(root):
    fill(root, "bio/.a.md.icloud", "bio/.song.mp3.icloud")
    for path in ("", "bio/a.md", "bio/.a.md.icloud"):
        assert found(root, path) == {"bio/a.md": skipping.NOT_DOWNLOADED}
    fill(root, "bio/a.md")
    assert found(root) == {"bio/a.md": None}


def test_placeholders_are_known_by_their_attributes():
    assert skipping.is_placeholder(SimpleNamespace(st_flags=0x40000020))
    assert skipping.is_placeholder(SimpleNamespace(st_file_attributes=0x400020))
    assert not skipping.is_placeholder(SimpleNamespace(st_file_attributes=0x80020))


@posix_only
def test_bad_links_are_listed_and_a_pipe_is_never_opened(root):
    (root / "up").symlink_to(root.parent)
    (root / "self.md").symlink_to("self.md")
    (root / "gone.md").symlink_to("nowhere.md")
    os.mkfifo(root / "pipe.md")
    problems = found(root)
    assert "back to a folder above" in problems.pop("up")
    assert "loop" in problems.pop("self.md")
    assert "not there" in problems.pop("gone.md")
    assert not problems


@posix_only
def test_a_linked_folder_is_followed_once(root):
    fill(root.parent, "course/a.md", "Notes/own/b.md")
    for link, target in {"first": "../course", "second": "../course", "alias": "own"}.items():
        (root / link).symlink_to(target)
    problems = found(root)
    assert {path for path in problems if not problems[path]} == {"own/b.md", "first/a.md"}
    assert {path for path in problems if problems[path]} == {"alias", "second"}
    assert found(root, "first/a.md") == {"first/a.md": None}
    assert found(root, "second/a.md") == {}


def test_an_unreadable_folder_is_listed_and_the_rest_is_read(root, monkeypatch):
    fill(root, "locked/a.md", "open/b.md")
    iterdir = Path.iterdir

    def refusing(folder):  # chmod would not stop a test that runs as root
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    problems = found(root)
    assert "Permission denied" in problems.pop("locked")
    assert problems == {"open/b.md": None}


@pytest.mark.skipif(sys.platform != "linux", reason="needs paths of 4,096 bytes")
def test_folders_may_lie_deeper_than_python_can_recurse(root):
    folders = [root]
    for _ in range(1100):
        folders.append(folders[-1] / "d")
        folders[-1].mkdir()
    note = write(folders[-1] / "a.md", "x")
    try:
        assert found(root) == {"d/" * 1100 + "a.md": None}
    finally:  # pytest's own clean-up recurses
        note.unlink()
        for folder in reversed(folders):
            folder.rmdir()


@posix_only
def test_an_awkward_name_is_found_and_missed_like_any_other(root):
    name = 'Newton\'s "laws" 100%_v2.MD'
    fill(root, name)
    assert found(root) == found(root, name) == {name: None}
    (root / name).unlink()
    assert found(root, name) == {}


def test_a_note_restored_with_an_older_time_and_the_same_size_has_a_new_signature(root):
    note = write(root / "a.md", "new")
    (before,) = scan(Folder(root, "Notes"))
    os.utime(write(note, "old"), (1e9, 1e9))
    (after,) = scan(Folder(root, "Notes"))
    assert after.signature != before.signature


def test_the_watcher_hints_at_real_names_and_sweeps_when_the_rules_change(root):
    hints = []
    for name in ("bio/.reciteignore", ".a.md.icloud", ".git/a.md", "song.mp3", "b.md"):
        _Handler(root, hints.append).dispatch(events.FileModifiedEvent(str(root / name)))
    assert hints == [None, root / "a.md", root / "b.md"]


def test_folders_get_distinct_names_and_a_nested_one_is_not_read_twice(tmp_path):
    roots = [tmp_path / name for name in ("a/Notes", "b/Notes", "a/Notes/bio", "a/Notes")]
    assert [folder.name for folder in notes_folders(roots)] == ["Notes", "Notes (2)"]


@pytest.mark.parametrize("mark", ["pyvenv.cfg", "conda-meta/history"])
def test_a_python_environment_is_ignored_whatever_its_name(root, mark):
    inside = "code/tools/LICENSE.txt", "code/tools/share/doc/a.md", "vendor/site-packages/b/c.md"
    fill(root, "code/a.md", "env/b.md", f"code/tools/{mark}", "x.egg-info/SOURCES.txt", *inside)
    assert set(found(root)) == {"code/a.md", "env/b.md"}
    assert not any(found(root, each) for each in inside)


def test_an_environment_made_in_the_notes_folder_itself_hides_no_note(root):
    fill(root, "pyvenv.cfg", "share/doc/a.md", "Lib/b.txt", "a.md", "bio/b.md")
    assert set(found(root)) == {"a.md", "bio/b.md"}


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("deck.apkg", "Notes in Plain Text"),
        ("all.COLPKG", "Notes in Plain Text"),
        ("terms.xlsx", "CSV"),
        ("Term 1.one", "OneNote"),
        ("essay.pages", "Export To"),
        ("map.xmind", "outline"),
        ("Notion export.zip", "unpack"),
    ],
)
def test_a_file_that_may_hold_notes_is_listed_with_how_to_export_it(root, name, remedy):
    fill(root, name, "course.wiki/a.md")
    problems = found(root)
    assert remedy in problems.pop(name)
    assert problems == {"course.wiki/a.md": None}
