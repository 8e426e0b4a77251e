from datetime import timedelta, timezone

import pytest

from tests.support import configure, edit, write


@pytest.fixture
def notices(parts, bank, clock):
    """Takes the notice that is due at each of some times of day, and returns their kinds."""
    parts.study.notices.take()  # the first day's digest, at noon

    def at(*times):
        kinds = []
        for each in times:
            clock.go_to(each)
            kinds.append((notice := parts.study.notices.take()) and notice.kind)
        return kinds

    return at


def test_a_quiz_is_offered_at_the_interval(notices):
    assert notices("13:59", "14:00", "14:01", "16:00") == [None, "quiz", None, "quiz"]


def test_an_offer_shows_the_question_and_never_its_answer(parts, notices, clock):
    clock.go_to("14:00")
    notice = parts.study.notices.take()
    assert (notice.title, notice.body) == ("4 questions due", parts.study.quiz.next().question)


def test_set_times_replace_the_interval_and_a_sleep_through_several_gives_one(notices, home):
    configure(home, notifications={"times": ["15:00", "17:00", "18:00"]})
    assert notices("14:30", "15:00", "16:59", "20:00", "20:01") == [
        None,
        "quiz",
        None,
        "quiz",
        None,
    ]


def test_nothing_appears_in_quiet_hours(notices, home):
    configure(home, digest={"time": "06:00"})
    assert notices("22:00", "03:00", "07:59", "08:00", "08:01") == [
        None,
        None,
        None,
        "digest",
        None,
    ]


def test_nothing_is_offered_when_nothing_is_due(parts, bank, notices):
    for key, question in bank.items():
        parts.study.quiz.answer(question.id, key)
    assert notices("15:00", "19:00") == [None, None]


def test_answering_starts_the_interval_again(parts, bank, notices, clock):
    clock.go_to("13:30")
    parts.study.quiz.answer(bank["ATP"].id, "ATP")
    assert notices("14:00", "15:30") == [None, "quiz"]


def test_a_snoozed_offer_comes_back_once(parts, notices):
    notices("14:00")
    parts.study.notices.snooze()
    assert notices("14:59", "15:00", "15:01") == [None, "quiz", None]


def test_a_pause_lasts_until_it_is_lifted(parts, notices):
    parts.study.notices.set_paused(paused=True)
    assert notices("15:00", "21:00") == [None, None]
    parts.study.notices.set_paused(paused=False)
    assert notices("21:01") == ["quiz"]


def test_the_digest_comes_once_at_the_first_moment_awake(notices, home, clock, open_home):
    configure(home, notifications={"enabled": False, "quiet_hours": ""})
    assert notices("07:59", "11:40", "11:41") == [None, "digest", None]
    clock.advance(hours=-2)
    with open_home() as restarted:
        assert restarted.study.notices.take() is None


def test_a_backlog_is_offered_a_few_questions_at_a_time(parts, notices, home, clock):
    configure(home, study={"questions_per_quiz": 3})
    clock.go_to("14:00")
    assert parts.study.notices.take().title == "Time for 3 questions? (4 due)"


def test_nothing_appears_on_a_day_off_whose_small_hours_belong_to_the_day_before(notices, home):
    configure(home, notifications={"days": ["mon", "wed"], "quiet_hours": ""})
    assert notices("03:00", "08:00", "15:00", "03:59", "08:00") == [
        *("quiz", None, None, None, "digest")
    ]


def test_a_set_time_with_nothing_due_is_not_made_up_for_later(parts, notices, home):
    configure(home, notifications={"times": ["15:00", "19:00"]}, study={"new_per_day": 0})
    assert notices("15:00") == [None]
    configure(home, study={"new_per_day": 20})
    assert notices("16:00", "19:00") == [None, "quiz"]


def offers_in(parts, clock, hours):
    """The hours from now at which a quiz is offered."""
    start, offers = clock.now, []
    for _ in range(hours * 4):
        clock.advance(minutes=15)
        if (notice := parts.study.notices.take()) and notice.kind == "quiz":
            offers.append((clock.now - start) / timedelta(hours=1))
    return offers


def test_ignored_offers_thin_out_to_about_one_a_day(parts, notices, home, clock):
    configure(home, notifications={"quiet_hours": ""}, digest={"enabled": False})
    assert offers_in(parts, clock, 100) == [2, 4, 7, 11.5, 18.25, 28.5, 43.75, 65.75, 87.75]


def test_ignored_set_times_are_skipped_and_never_moved(parts, notices, home, clock):
    configure(home, notifications={"times": ["13:00", "17:00", "21:00"]})
    assert offers_in(parts, clock, 96) == [1, 5, 9, 25, 49, 73]


@pytest.mark.parametrize("response", ["answer", "open", "snooze"])
def test_any_response_ends_the_backing_off(parts, bank, notices, home, clock, response):
    configure(home, notifications={"quiet_hours": "", "snooze_minutes": 120})
    configure(home, digest={"enabled": False})
    offers_in(parts, clock, 50)
    {
        "answer": lambda: parts.study.quiz.answer(bank["ATP"].id, "ATP"),
        "open": parts.study.notices.saw_quiz_opened,
        "snooze": parts.study.notices.snooze,
    }[response]()
    assert offers_in(parts, clock, 4) == [2, 4]


def test_a_student_who_studies_during_a_snooze_is_not_reminded(parts, bank, notices, clock):
    notices("14:00")
    parts.study.notices.snooze()
    clock.go_to("14:50")
    parts.study.quiz.answer(bank["ATP"].id, "ATP")
    assert notices("15:00", "16:50") == [None, "quiz"]


def test_do_not_disturb_holds_the_digest_and_leaves_no_pile(parts, notices):
    parts.study.notices.do_not_disturb = True
    assert notices("14:00", "08:00", "13:00") == [None, None, None]
    parts.study.notices.do_not_disturb = False
    assert notices("13:01", "13:02", "15:01") == ["digest", None, "quiz"]


def test_midnight_brings_no_second_digest(notices, home):
    configure(home, notifications={"enabled": False, "quiet_hours": ""}, digest={"time": "00:00"})
    assert notices("00:01", "03:59", "04:00") == [None, None, "digest"]


def test_a_day_lived_twice_over_the_date_line_has_one_digest(parts, notices, home, clock):
    configure(home, notifications={"enabled": False})
    clock.now = clock.now.astimezone(timezone(timedelta(hours=13)))
    assert notices("08:00") == ["digest"]
    clock.now = clock.now.astimezone(timezone(timedelta(hours=-10)))
    assert notices("12:00", "08:00", "08:00") == [None, None, "digest"]


def test_a_clock_that_ran_ahead_holds_nothing_up_once_it_is_put_right(parts, bank, notices, clock):
    clock.advance(days=365)
    parts.study.notices.take()
    parts.study.quiz.answer(bank["ATP"].id, "ATP")
    parts.study.notices.snooze()
    clock.advance(days=-365)
    assert notices("12:01", "14:01") == [None, "quiz"]


def test_the_digest_has_yesterdays_misses_with_their_lines_and_the_changed_notes(
    parts, bank, notes, clock
):
    clock.advance(days=3)
    parts.study.quiz.answer(bank["Lysosome"].id, "ribosome")
    clock.advance(days=1)
    parts.study.quiz.answer(bank["ATP"].id, "water")
    parts.study.quiz.answer(bank["Ribosome"].id, "ribosome")
    edit(notes / "biology/cells.md", "# Cells\n", "# Cells\n\nNew.\n")
    for text in ("One.", "Two."):
        write(notes / "new.md", text)
        parts.work.indexer.sweep()
    clock.go_to("08:00")

    digest = parts.study.digest()
    assert [(m.answer, m.your_answer, m.citation.line_start) for m in digest.missed] == [
        ("ATP", "water", 9)
    ]
    assert [(c.path, c.kind) for c in digest.changed] == [
        ("new.md", "added"),
        ("biology/cells.md", "edited"),
    ]
    assert digest.summary == "3 questions due (2 min), 1 missed yesterday, 2 notes changed."


def test_a_digest_set_for_the_night_comes_when_quiet_hours_end(notices, home):
    configure(home, notifications={"enabled": False}, digest={"time": "22:30"})
    assert notices("22:30", "08:00") == [None, "digest"]


@pytest.mark.parametrize("setting", [{"style": "window"}, {"open_window": True}])
def test_a_window_that_opens_by_itself_still_counts_as_ignored(parts, notices, home, setting):
    configure(home, notifications=setting)
    for time in ("14:00", "16:00"):
        assert notices(time) == ["quiz"]
        parts.study.notices.saw_quiz_opened()
    assert notices("18:00", "19:00") == [None, "quiz"]
