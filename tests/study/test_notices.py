import pytest

from tests.support import configure, edit, write


@pytest.fixture
def notices(parts, bank, clock):
    """Takes the notice that is due at each of some times of day, and returns their kinds."""
    parts.notices.take()  # the first day's digest, at noon

    def at(*times):
        kinds = []
        for each in times:
            clock.go_to(each)
            kinds.append((notice := parts.notices.take()) and notice.kind)
        return kinds

    return at


def test_a_quiz_is_offered_at_the_interval(notices):
    assert notices("13:59", "14:00", "14:01", "16:00") == [None, "quiz", None, "quiz"]


def test_an_offer_shows_the_question_and_never_its_answer(parts, notices, clock):
    clock.go_to("14:00")
    notice = parts.notices.take()
    assert (notice.title, notice.body) == ("4 questions due", parts.quiz.next().question)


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
        parts.quiz.answer(question.id, key)
    assert notices("15:00", "19:00") == [None, None]


def test_answering_starts_the_interval_again(parts, bank, notices, clock):
    clock.go_to("13:30")
    parts.quiz.answer(bank["ATP"].id, "ATP")
    assert notices("14:00", "15:30") == [None, "quiz"]


def test_a_snoozed_offer_comes_back_once(parts, notices):
    notices("14:00")
    parts.notices.snooze()
    assert notices("14:59", "15:00", "15:01") == [None, "quiz", None]


def test_a_pause_lasts_until_it_is_lifted(parts, notices):
    parts.notices.set_paused(paused=True)
    assert notices("15:00", "21:00") == [None, None]
    parts.notices.set_paused(paused=False)
    assert notices("21:01") == ["quiz"]


def test_the_digest_comes_once_at_the_first_moment_awake(notices, home, clock, open_home):
    configure(home, notifications={"enabled": False, "quiet_hours": ""})
    assert notices("07:59", "11:40", "11:41") == [None, "digest", None]
    clock.advance(hours=-2)
    with open_home() as restarted:
        assert restarted.notices.take() is None


def test_the_digest_has_yesterdays_misses_with_their_lines_and_the_changed_notes(
    parts, bank, notes, clock
):
    clock.advance(days=3)
    parts.quiz.answer(bank["Lysosome"].id, "ribosome")
    clock.advance(days=1)
    parts.quiz.answer(bank["ATP"].id, "water")
    parts.quiz.answer(bank["Ribosome"].id, "ribosome")
    edit(notes / "biology/cells.md", "# Cells\n", "# Cells\n\nNew.\n")
    for text in ("One.", "Two."):
        write(notes / "new.md", text)
        parts.indexer.sweep()
    clock.go_to("08:00")

    digest = parts.digest()
    assert [(m.answer, m.your_answer, m.citation.line_start) for m in digest.missed] == [
        ("ATP", "water", 9)
    ]
    assert [(c.path, c.kind) for c in digest.changed] == [
        ("new.md", "added"),
        ("biology/cells.md", "edited"),
    ]
    assert digest.summary == "3 questions due, 1 missed yesterday, 2 notes changed."
