import os
import shutil

import pytest

from tests.support import CELLS, configure, edit, write

pytestmark = pytest.mark.usefixtures("models")

LONG = "# Long\n\n" + "".join(
    f"Paragraph {n} is about structure number {n}.\n\n" for n in range(60)
)


def embedded_by(parts, change):
    parts.work.indexer.sync()
    before = parts.work.indexer.embedded
    change()
    parts.work.indexer.sync()
    assert parts.searching.table.keys() == parts.store.catalogue.keys()
    return parts.work.indexer.embedded - before


def found(parts, text):
    return [
        parts.searching.search.best_fact(hit, text).citation
        for hit in parts.searching.search.find(text, 3)
    ]


def test_editing_one_paragraph_embeds_one_passage(parts, notes):
    note = write(notes / "long.md", LONG)
    assert embedded_by(parts, lambda: edit(note, "number 7.", "number 7, the zebra.")) == 1
    assert found(parts, "zebra")[0].line_start == 17


def test_inserting_a_paragraph_moves_later_citations_without_embedding_them(parts, notes):
    note = write(notes / "long.md", LONG + "A zebra.")
    assert embedded_by(parts, lambda: edit(note, "# Long\n", "# Long\n\nNew first.\n")) == 1
    assert found(parts, "zebra")[0].line_start == 125


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [("biology/cells.md", "Bob's 100%.MD", "Bob's 100%.MD"), ("biology", "bio", "bio/cells.md")],
)
def test_renaming_embeds_nothing(parts, notes, old, new, path):
    assert embedded_by(parts, lambda: (notes / old).rename(notes / new)) == 0
    assert found(parts, "osmosis")[0].path == path


def test_a_rename_embeds_nothing_even_when_only_the_old_name_is_hinted(parts, notes):
    def rename():
        (notes / "biology/cells.md").rename(notes / "moved.md")
        parts.work.indexer.hint(notes / "biology/cells.md")
        parts.work.indexer.read_changes()

    assert embedded_by(parts, rename) == 0


def test_a_deleted_note_leaves_the_index(parts, notes):
    embedded_by(parts, (notes / "biology/cells.md").unlink)
    assert (
        found(parts, "osmosis"),
        len(parts.searching.table),
        parts.store.catalogue.note_count(),
    ) == ([], 0, 0)


def test_a_passage_in_two_notes_outlives_one_of_them(parts, notes):
    assert embedded_by(parts, lambda: write(notes / "copy.md", CELLS)) == 0
    embedded_by(parts, (notes / "biology/cells.md").unlink)
    assert found(parts, "osmosis")[0].path == "copy.md"


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of last change to the inode")
def test_a_change_that_keeps_the_size_and_the_time_is_seen(parts, notes):
    note = notes / "biology/cells.md"
    before = note.stat()

    def restore():
        edit(note, "water", "wafer")
        os.utime(note, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert embedded_by(parts, restore) == 1


def test_a_restart_embeds_only_what_changed_while_stopped(open_home, notes):
    with open_home() as parts:
        parts.work.indexer.sync()
    edit(notes / "biology/cells.md", "water", "solvent")
    with open_home() as parts:
        parts.work.indexer.sync()
        assert parts.work.indexer.embedded == 1
        assert "solvent" in found(parts, "osmosis")[0].quote


@pytest.mark.parametrize("damage", ["deleted", "garbled"])
def test_a_lost_index_is_rebuilt_from_the_notes(open_home, home, damage):
    with open_home() as parts:
        parts.work.indexer.sync()
    if damage == "deleted":
        shutil.rmtree(home.index)
    for file in home.index.rglob("*.lance"):
        if file.is_file():
            file.write_bytes(b"nonsense")
    with open_home() as parts:
        parts.work.indexer.sync()
        assert found(parts, "osmosis")[0].line_start == 5


def test_an_unreadable_file_is_listed_and_read_once_it_is_mended(parts, notes):
    (notes / "bad.md").write_bytes(bytes(range(256)) * 8)
    parts.work.indexer.sweep()
    assert [record.path for record in parts.store.catalogue.skipped()] == ["bad.md"]
    write(notes / "bad.md", "Mended.")
    parts.work.indexer.sweep()
    assert (parts.store.catalogue.skipped(), parts.store.catalogue.note_count()) == ([], 2)


def test_a_folder_taken_out_of_the_configuration_is_forgotten(parts, home):
    configure(home, notes={"folders": []})
    parts.work.indexer.read_changes()
    assert (parts.store.catalogue.note_count(), len(parts.searching.table)) == (0, 0)
