"""What a daemon does, and stops doing, while it is left alone."""

import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

from recite.notes.text.terms import stem
from recite.questions.batches.pipeline import Pipeline
from recite.server.jobs import idle
from recite.system import memory
from tests.support import wait_for, write


@pytest.fixture
def minute(open_home, monkeypatch):
    """Lets a minute pass with so many seconds of work in it. Returns whether the daemon rested."""
    seconds = {"wall": 0, "work": 0}
    clocks = SimpleNamespace(
        monotonic=lambda: seconds["wall"], process_time=lambda: seconds["work"]
    )
    monkeypatch.setattr(idle, "time", clocks)
    with open_home(own_models=True) as parts:
        parts.work.indexer.sweep()
        check = parts.work.scheduler.idle

        def let_pass(work):
            stem("membranes")
            seconds["wall"] += 60
            seconds["work"] += work
            check.run()
            return not stem.cache_info().currsize

        let_pass.parts = parts
        yield let_pass


def test_it_rests_after_a_quiet_minute_without_a_quiz_and_can_still_search(minute):
    assert not minute(work=10)
    minute.parts.searching.attention.saw_quiz()
    assert not minute(work=0.1)
    minute.parts.searching.attention.quiz_ended()
    assert minute(work=0.1)
    assert not minute(work=0.1), "there is nothing more to give back"
    assert len(minute.parts.searching.table.by_keyword("osmosis", 5)) == 1


def test_timed_work_leaves_the_tables_worker_stopped_and_the_student_starts_it(parts):
    parts.work.indexer.embed()
    parts.searching.table.worker.end()
    parts.work.indexer.sweep()
    parts.work.indexer.embed()
    assert (len(parts.searching.table), parts.searching.table.worker.is_running) == (3, False)
    parts.searching.attention.saw_student()
    wait_for(lambda: parts.searching.table.worker.is_running)


def test_a_postponed_package_is_loaded_when_a_name_is_wanted_from_it(tmp_path, monkeypatch):
    write(tmp_path / "bulky" / "__init__.py", "from bulky.small import SIZE")
    write(tmp_path / "bulky" / "small.py", "SIZE = 3")
    monkeypatch.syspath_prepend(tmp_path)
    memory.postpone_import("bulky")
    assert import_module("bulky.small").SIZE == 3
    assert "SIZE" not in vars(sys.modules["bulky"])
    assert import_module("bulky").SIZE == 3


def test_notes_with_nothing_more_to_ask_are_not_searched_every_minute(
    parts, bank, notes, monkeypatch
):
    for _ in range(3):  # the first looks tick off what they find, which is itself a change
        parts.work.batch_writer.prepare()
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "run", lambda *_: pytest.fail("it searched again"))
        parts.work.batch_writer.prepare()
    write(notes / "rocks.md", "The molten rock beneath the crust is called **magma**.")
    parts.work.indexer.sweep()
    parts.work.batch_writer.prepare()
    assert parts.store.bank.active_count() == len(bank) + 1


@pytest.mark.parametrize(("count", "minutes"), [(1, 10), (10_000, 60)])
def test_a_larger_folder_is_swept_less_often(parts, clock, monkeypatch, count, minutes):
    sweeps = []
    monkeypatch.setattr(parts.store.catalogue, "note_count", lambda: count)
    monkeypatch.setattr(parts.work.indexer, "hint", lambda _: sweeps.append(clock()))
    began = clock()
    for _ in range(2 * minutes):
        clock.advance(minutes=1)
        parts.work.changes.sweep_if_due()
    assert [(each - began).seconds / 60 for each in sweeps] == [minutes, 2 * minutes]
