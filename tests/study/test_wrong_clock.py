"""A clock that is wrong for a while, and is then put right."""

from dataclasses import replace
from datetime import timedelta

import pytest

from recite.core.schemas.quiz import Session
from recite.storage.worklist import Batch
from recite.study.days import DAY, study_day
from recite.study.planning.outlook import calendar
from tests.study.studying import learn
from tests.support import write

ERRORS = pytest.mark.parametrize("error", [365, 30, -365, -21_000])


@ERRORS
def test_the_schedule_is_as_if_the_clock_had_been_right(parts, bank, clock, error):
    wrong, right, missed = bank["ATP"], bank["Ribosome"], bank["Lysosome"]
    for _ in range(3):
        learn(parts, wrong, right)
        clock.advance(days=1)
    learn(parts, right)
    clock.advance(days=error)
    learn(parts, wrong)
    parts.study.quiz.answer(missed.id, None)
    parts.planning.planner.agenda()
    clock.advance(days=-error)

    cards = parts.planning.planner.state().cards
    assert vars(cards[wrong.id]) == vars(cards[right.id]) | {"question_id": wrong.id}
    assert [day.reviews for day in calendar(parts.store.progress, parts.store.clock(), 5)] == [
        0,
        2,
        2,
        2,
        3,
    ]
    assert parts.store.progress.last_answered_at() <= clock()
    clock.advance(minutes=10)
    assert parts.planning.planner.agenda().reviews == [missed.id]
    clock.advance(days=20)
    assert parts.planning.planner.state().cards == cards


@ERRORS
def test_it_holds_across_restarts_and_for_a_first_run(open_home, clock, error):
    clock.advance(days=error)
    with open_home() as parts:
        parts.work.indexer.sweep()
        parts.work.batch_writer.top_up()
        learn(parts, question := parts.store.bank.active()[0])
    clock.advance(days=-error)
    with open_home() as parts:
        due = parts.planning.planner.state().cards[question.id].due
        assert due < clock() + 5 * DAY
    clock.advance(days=5)
    with open_home() as parts:
        assert parts.planning.planner.state().cards[question.id].due == due
        assert parts.planning.planner.agenda().reviews == [question.id]


def test_a_start_with_the_clock_behind_leaves_no_trace_in_the_schedule(open_home, clock):
    with open_home() as parts:
        parts.work.indexer.sweep()
        parts.work.batch_writer.top_up()
        for question in parts.store.bank.active():
            learn(parts, question)
            clock.advance(days=2)
        cards, days = (
            parts.planning.planner.state().cards,
            calendar(parts.store.progress, parts.store.clock()),
        )
    for error in (-365, -5):
        for step in (error, -error):
            clock.advance(days=step)
            with open_home() as parts:
                after = (
                    parts.planning.planner.state().cards,
                    calendar(parts.store.progress, parts.store.clock()),
                )
        assert after == (cards, days)


def test_a_day_that_was_visited_early_still_gets_its_digest_and_batch(parts, bank, notes, clock):
    worklist = parts.work.batch_writer._worklist
    clock.advance(days=30)
    day = study_day(clock())
    write(notes / "early.md", "Saved with the clock ahead.")
    parts.work.indexer.sweep()
    assert parts.study.notices.take().kind == "digest"
    replace(parts.study.daily_digest).write()
    worklist.save_batch(Batch(day, 20, finished=True))

    clock.advance(days=-30)
    parts.store.storage.check_and_back_up()
    replace(parts.study.daily_digest).write()
    clock.advance(days=3)
    assert parts.study.digest().changed == []

    clock.advance(days=27)
    write(parts.store.home.digest(day), "As it was written a month ago.")
    replace(parts.study.daily_digest).write()
    assert "Today's plan" in parts.store.home.digest(day).read_text(encoding="utf-8")
    assert (parts.study.notices.take().kind, worklist.batch(day)) == ("digest", Batch(day))


def test_a_mock_test_that_began_in_the_future_does_not_run_for_a_year(parts, bank, clock):
    clock.advance(days=365)
    mock = parts.study.mocks.start(Session(), 4)
    parts.study.mocks.save(mock.id, bank["ATP"].id, "ATP")
    clock.advance(days=-365)
    assert parts.study.mocks.latest().finished
    assert parts.store.progress.card(bank["ATP"].id).due - clock() < timedelta(days=5)
