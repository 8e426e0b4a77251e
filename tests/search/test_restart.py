from datetime import UTC, datetime

from recite.search.reconcile import Reconciler
from tests.support import edit, write


def run(open_home):
    with open_home() as parts:
        parts.work.indexer.sync()
        parts.work.batch_writer.top_up()
        return parts.work.indexer.embedded, parts.store.loader.parsed


def test_a_restart_embeds_and_parses_nothing_even_of_a_note_read_as_it_was_saved(
    open_home, notes, clock
):
    clock.now = datetime.fromtimestamp((notes / "biology/cells.md").stat().st_ctime, UTC)
    assert run(open_home) == (3, 1)
    clock.advance(seconds=5)
    assert [run(open_home), run(open_home)] == [(0, 0), (0, 0)]


def test_a_restart_parses_nothing_where_no_note_asserts_anything(open_home, notes):
    write(notes / "biology/cells.md", "# Cells\n\nWhy do cells divide?\n")
    assert run(open_home) == (1, 1)
    assert run(open_home) == (0, 0)


def test_a_second_save_within_one_tick_of_the_file_systems_clock_is_seen(
    open_home, notes, clock, monkeypatch
):
    monkeypatch.setattr(Reconciler, "_signature", lambda *_: "the same size and times")
    clock.now = datetime.fromtimestamp((notes / "biology/cells.md").stat().st_ctime, UTC)
    run(open_home)
    edit(notes / "biology/cells.md", "water", "wafer")
    clock.advance(minutes=5)
    assert run(open_home) == (1, 1)
