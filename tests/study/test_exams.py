from datetime import date, timedelta

import pytest

from recite.core.errors import RequestError
from recite.study.days import study_day
from recite.study.planning.outlook import status_line
from tests.study.geology import CHAPTERS
from tests.study.studying import add_notes, learn, stock_up
from tests.support import configure, write

UP_TO_DATE = "You are up to date"


def exam_in(parts, days, subject="biology"):
    day = study_day(parts.store.clock()) + timedelta(days=days)
    parts.planning.settings.set_exam(subject, day)
    return day


def study(parts):
    """All that is due, and how many that was."""
    count = 0
    while prompt := parts.study.quiz.next():
        learn(parts, parts.store.bank.get(prompt.id))
        count += 1
    return count


def test_keeping_to_the_plan_sees_everything_twice_and_gives_what_was_predicted(
    parts, notes, home, clock
):
    own = [q.id for q in stock_up(parts, notes).values() if q.citation.path.startswith("biology")]
    configure(home, study={"new_per_day": 0, "reviews_per_day": 5})
    day = exam_in(parts, 12, "Biology")
    (promised,) = parts.planning.exams.all()
    assert (promised.days_left, promised.recall, promised.unseen) == (12, 0, len(own))
    assert len(promised.unseen_topics) == promised.topics
    answers = 0
    while study_day(clock.now) < day:
        answers += study(parts)
        clock.advance(days=1)
    cards = parts.store.progress.cards()
    assert sorted(cards) == own
    assert all(card.last_day >= promised.final_pass_from for card in cards.values())
    assert all(card.first_day < promised.final_pass_from for card in cards.values())
    (today,) = parts.planning.exams.all()
    assert (today.days_left, today.unseen_topics) == (0, [])
    assert today.recall == pytest.approx(promised.recall_with_plan, abs=0.01)
    assert answers / 12 == pytest.approx(promised.questions_per_day, abs=1)
    clock.advance(days=1)
    assert parts.planning.exams.all() == []


def test_topics_without_questions_count_as_unknown_and_keep_the_student_from_being_up_to_date(
    parts, bank, notes, clock
):
    write(notes / "biology/musing.md", "# Drift\n\n" + "Nobody could quite agree. " * 30)
    parts.work.indexer.sweep()
    learn(parts, *bank.values())
    assert (parts.study.digest().headline, status_line(parts.planning.planner)) == (
        UP_TO_DATE,
        "Nothing due",
    )
    exam_in(parts, 5)
    (exam,) = parts.planning.exams.all()
    assert (exam.sections, exam.with_questions, exam.unseen_topics) == (3, 2, ["Drift"])
    assert exam.recall < exam.recall_with_plan < 2 / 3
    assert parts.planning.exams.passages_wanting_questions()
    parts.work.batch_writer.top_up()
    assert (
        not parts.planning.exams.passages_wanting_questions()
    )  # the writer has tried, and found nothing
    digest = parts.study.digest()
    assert digest.headline != UP_TO_DATE
    assert "you have not been asked about 1 of its 3 sections" in digest.plan
    assert f"biology exam in 5 days ({exam.recall:.0%} ready)" in digest.summary
    assert status_line(parts.planning.planner) == "Nothing due now. biology exam in 5 days"


def test_the_load_allows_for_the_questions_that_are_yet_to_be_written(parts, notes, clock):
    for title, text in CHAPTERS.items():  # two passages in three give a question, as is usual
        write(notes / f"geology/{title}.md", f"{text}\nNobody knows why we liked {title} so.\n")
    parts.work.indexer.sweep()
    day = exam_in(parts, 4, "geology")
    (promised,) = parts.planning.exams.all()
    assert (promised.questions, promised.recall) == (0, None)
    configure(parts.store.home, subjects={"biology": {"archived": True}})
    parts.work.batch_writer.top_up()
    answers = 0
    while study_day(clock.now) < day:
        answers += study(parts)
        clock.advance(days=1)
    assert promised.questions_per_day == pytest.approx(answers / 4, abs=1)


def test_no_review_is_put_off_beyond_the_exam_and_clearing_it_puts_them_back(parts, bank, clock):
    for _ in range(3):
        learn(parts, *bank.values())
        clock.advance(days=8)
    before = parts.store.progress.cards()
    day = exam_in(parts, 6)
    assert all(card.due_day > day for card in before.values())
    dues = {(day - card.due.date()).days for card in parts.store.progress.cards().values()}
    assert dues == {1, 2, 3}
    parts.planning.settings.set_exam("biology", None)
    assert parts.store.progress.cards() == before


def test_the_final_pass_is_not_held_back_by_the_daily_cap(parts, bank, clock, home):
    learn(parts, *bank.values())
    configure(home, study={"reviews_per_day": 1})
    clock.advance(days=20)
    assert len(parts.planning.planner.agenda().due) == 1
    exam_in(parts, 2)
    assert len(parts.planning.planner.agenda().due) == 4


def test_a_topic_still_unseen_comes_before_the_final_pass(parts, bank, clock, notes):
    learn(parts, *bank.values())
    stock_up(parts, notes)
    clock.advance(days=20)
    exam_in(parts, 2)
    first = parts.store.bank.get(parts.planning.planner.agenda().due[0])
    assert first.citation.path == "biology/plants.md"


def test_a_topic_without_questions_gets_some_however_full_the_bank(parts, bank, notes, home):
    configure(home, preparation={"low_bank": 1})
    add_notes(parts, notes)
    parts.work.batch_writer.top_up()
    assert len(parts.store.bank.all()) == 4
    exam_in(parts, 10, "Year2")
    for _ in range(4):
        parts.work.batch_writer.top_up()
    covered = {parts.planning.topics.of(each) for each in parts.store.bank.all()}
    assert {each for each in parts.planning.topics.all() if each.subject == "Year2"} <= covered
    assert "biology/plants.md" not in {each.citation.path for each in parts.store.bank.all()}


def test_a_topic_with_nothing_to_ask_does_not_keep_the_bank_low(parts, bank, notes, home):
    configure(home, preparation={"low_bank": 1})
    write(notes / "Art/Colour.md", "# Colour\n\nWe chatted for a while, and then some more.")
    add_notes(parts, notes)
    exam_in(parts, 10, "Art")
    parts.work.batch_writer.top_up()
    count = parts.store.bank.active_count()
    parts.work.batch_writer.top_up()
    assert parts.store.bank.active_count() == count


@pytest.mark.parametrize(
    ("subject", "day", "said"),
    [
        ("biology", date(2030, 3, 3), "already passed"),
        ("biology", date(2300, 3, 3), "Check the year"),
        ("biolgy", date(2030, 6, 1), "Did you mean “biology”"),
        ("Latin", date(2030, 6, 1), "Choose from: biology"),
        ("biology", None, "no exam to clear"),
    ],
)
def test_a_bad_exam_is_refused_and_changes_nothing(parts, home, subject, day, said):
    before = home.config_file.read_bytes()
    with pytest.raises(RequestError, match=said):
        parts.planning.settings.set_exam(subject, day)
    assert home.config_file.read_bytes() == before


def test_a_final_pass_that_was_skipped_is_still_due_on_the_day(parts, bank, clock):
    for _ in range(3):
        learn(parts, *bank.values())
        clock.advance(days=20)
    exam_in(parts, 4)
    clock.advance(days=4)
    assert len(parts.planning.planner.agenda().due) == len(bank)
