import time
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from recite.study.days import start_of, study_day
from recite.study.planning.outlook import calendar, forecast, plan_for_today
from recite.study.planning.schedule import recall_on
from tests.study.studying import MORE, learn, on_one_span, stock_up
from tests.support import configure, write

LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize("day", [date(2030, 3, 31), date(2030, 10, 27), date(2030, 6, 1)])
def test_the_day_turns_at_four_by_the_wall_clock_even_when_the_clocks_change(day):
    now = datetime(2030, 1, 1, tzinfo=LONDON)
    start = start_of(day, now).astimezone(UTC)
    assert start.astimezone(LONDON).hour == 4
    assert study_day(start, now) == day
    assert study_day(start - timedelta(seconds=1), now) == day - timedelta(days=1)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
def test_the_systems_fixed_offset_is_not_carried_across_a_clock_change(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/London")
        time.tzset()
        start = start_of(date(2030, 4, 1), datetime(2030, 3, 30, 12).astimezone())
    time.tzset()
    assert start == datetime(2030, 4, 1, 3, tzinfo=UTC)


def test_an_evening_and_the_next_morning_are_two_days_but_midnight_divides_nothing(
    parts, bank, clock
):
    overnight, past_midnight = bank["ATP"], bank["Ribosome"]
    clock.go_to("23:00")
    learn(parts, overnight, past_midnight)
    first = parts.store.progress.card(overnight.id)
    clock.go_to("03:00")
    learn(parts, past_midnight)
    assert recall_on(first, study_day(clock.now)) == 1
    clock.go_to("07:00")
    learn(parts, overnight)
    assert recall_on(first, study_day(clock.now)) < 1
    cards = parts.store.progress.cards()
    assert cards[overnight.id].stability > 2 * cards[past_midnight.id].stability


def test_a_flight_west_gives_no_second_allowance_and_moves_no_review(parts, bank, clock, home):
    configure(home, study={"new_per_day": 1})
    clock.now = datetime(2030, 3, 5, 9, tzinfo=ZoneInfo("Asia/Tokyo"))
    learn(parts, bank["ATP"])
    clock.now = (clock.now + timedelta(hours=8)).astimezone(ZoneInfo("Pacific/Honolulu"))
    assert study_day(clock.now) == date(2030, 3, 4)
    assert parts.planning.planner.agenda().due == []
    assert [each.day for each in parts.store.progress.reviews_of(bank["ATP"].id)] == [
        date(2030, 3, 5)
    ]


def test_changing_the_retention_reschedules_what_was_learned_and_is_reversible(parts, bank, home):
    learn(parts, bank["ATP"])
    before = parts.store.progress.card(bank["ATP"].id)
    configure(home, study={"retention": 0.75})
    assert parts.planning.planner.state().cards[bank["ATP"].id].due > before.due
    configure(home, study={"retention": 0.9})
    parts.planning.planner.agenda()
    assert parts.store.progress.card(bank["ATP"].id) == before


def test_a_backlog_is_spread_with_the_most_at_risk_first(parts, bank, clock, home):
    for question in bank.values():
        learn(parts, question)
        clock.advance(days=1)
    ids = [each.id for each in bank.values()]
    configure(home, study={"reviews_per_day": 2})
    clock.advance(days=30)
    assert (parts.planning.planner.agenda().due, parts.planning.planner.agenda().backlog) == (
        ids[:2],
        ids[2:],
    )
    assert [day.due for day in forecast(parts.planning.planner, 3)] == [2, 2, 0]
    parts.study.quiz.answer(ids[0], None)
    learn(parts, parts.store.bank.get(ids[1]))
    assert parts.planning.planner.agenda().due == []
    clock.advance(minutes=10)
    assert parts.planning.planner.agenda().due == ids[:1]
    clock.advance(days=1)
    assert parts.planning.planner.agenda().due == [ids[0], ids[2]]


def test_questions_on_one_span_come_on_different_days(parts, clock):
    first, second = on_one_span(parts)
    assert parts.planning.planner.agenda().due == [second]
    parts.study.quiz.answer(second, None)
    assert parts.study.quiz.next([second], ahead=True) is None
    clock.advance(minutes=10)
    assert parts.planning.planner.agenda().due == [second]
    learn(parts, parts.store.bank.get(second))
    clock.advance(days=1)
    learn(parts, parts.store.bank.get(second))
    clock.advance(days=1)
    assert parts.planning.planner.agenda().due == [first]


def test_one_that_keeps_failing_sends_the_student_to_reread_and_waits_a_day(parts, bank, clock):
    question = bank["ATP"].id
    outcomes = [parts.study.quiz.answer(question, None) for _ in range(3)]
    assert [bool(each.reread) for each in outcomes] == [False, False, True]
    clock.advance(hours=2)
    assert parts.planning.planner.agenda().reviews == []
    clock.advance(days=1)
    assert parts.planning.planner.agenda().reviews == [question]
    assert parts.study.quiz.answer(question, "ATP").reread is None


def test_confident_mistakes_come_back_first_until_they_are_recalled(parts, bank, clock):
    hesitant, confident = bank["ATP"].id, bank["Ribosome"].id
    parts.study.quiz.answer(hesitant, "lysosome", confident=False)
    clock.advance(days=1)
    parts.study.quiz.answer(confident, "lysosome", confident=True)
    clock.advance(minutes=10)
    assert parts.planning.planner.agenda().reviews == [confident, hesitant]
    assert parts.store.progress.reviews_of(confident)[0].confident
    parts.study.quiz.answer(confident, "ribosome")
    assert not parts.store.progress.card(confident).is_confident_mistake


def test_new_questions_are_spread_over_topics(parts, notes, home):
    stock_up(parts, notes)
    topics = {parts.planning.topics.of(each) for each in parts.store.bank.active()}
    configure(home, study={"new_per_day": len(topics)})
    seen = []
    while prompt := parts.study.quiz.next():
        learn(parts, question := parts.store.bank.get(prompt.id))
        seen.append(parts.planning.topics.of(question))
    assert len(topics) > 2
    assert sorted(seen) == sorted(topics)


def test_the_plan_is_in_minutes_at_the_students_own_pace(parts, bank, clock):
    assert plan_for_today(parts.planning.planner, parts.store.progress).minutes == 2
    for _ in range(11):
        learn(parts, bank["ATP"])
        clock.advance(seconds=120)
    plan = plan_for_today(parts.planning.planner, parts.store.progress)
    assert (plan.due, plan.minutes, plan.done) == (3, 6, 11)


def test_the_calendar_counts_by_study_day(parts, bank, clock):
    learn(parts, bank["ATP"])
    clock.go_to("02:00")
    parts.study.quiz.answer(bank["Ribosome"].id, None)
    clock.go_to("09:00")
    assert [
        (day.reviews, day.recalled)
        for day in calendar(parts.store.progress, parts.store.clock(), 3)
    ] == [
        (0, 0),
        (2, 1),
        (0, 0),
    ]


def test_notes_that_are_no_longer_followed_leave_the_days_allowance_whole(
    parts, bank, home, tmp_path
):
    configure(home, study={"new_per_day": len(bank)})
    learn(parts, *bank.values())
    own = write(tmp_path.resolve() / "Own/plants.md", MORE["biology/plants.md"]).parent
    configure(home, notes={"folders": [str(own)]})
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    assert len(parts.planning.planner.agenda().new) == 3
