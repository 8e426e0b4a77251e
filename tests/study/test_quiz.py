import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from recite.core.errors import RequestError
from recite.core.schemas.answers import ExcerptLine
from recite.core.schemas.bank import Submission
from recite.notes.excerpt import source_of
from tests.support import configure, edit, write


def test_a_right_answer_is_due_again_in_days_and_a_wrong_one_in_minutes(parts, bank, clock):
    right, wrong = bank["ATP"].id, bank["Ribosome"].id
    assert parts.study.quiz.answer(right, "atp").verdict == "correct"
    assert parts.study.quiz.answer(wrong, "lysosome").verdict == "incorrect"
    cards = parts.store.progress.cards()
    assert cards[right].due - clock.now >= timedelta(days=1)
    assert cards[wrong].due - clock.now == timedelta(minutes=10)
    clock.advance(minutes=10)
    assert parts.study.quiz.next().id == wrong


def test_intervals_grow_with_each_success(parts, bank, clock):
    gaps = []
    for _ in range(4):
        parts.study.quiz.answer(bank["ATP"].id, "ATP")
        due = parts.store.progress.cards()[bank["ATP"].id].due
        gaps.append(due - clock.now)
        clock.now = due
    assert gaps == sorted(set(gaps))


def test_an_answer_from_outside_the_notes_is_no_pass(parts, bank):
    outcome = parts.study.quiz.answer(bank["ATP"].id, "mitosis")
    assert (outcome.verdict, outcome.citation.line_start) == ("not_in_notes", 7)
    assert [review.recalled for review in parts.store.progress.reviews_of(bank["ATP"].id)] == [
        False
    ]


def test_there_is_no_pass_once_the_span_has_left_the_file(parts, bank, notes):
    edit(notes / "biology/cells.md", "ATP", "GTP")
    with pytest.raises(RequestError, match="has been changed in your notes"):
        parts.study.quiz.answer(bank["ATP"].id, "ATP")
    assert parts.store.progress.first_try(bank["ATP"].id) is None


def test_an_answer_just_after_a_rename_cites_the_new_name(parts, bank, notes):
    (notes / "biology").rename(notes / "bio")
    assert parts.study.quiz.answer(bank["ATP"].id, "ATP").citation.path == "bio/cells.md"


def test_a_question_whose_line_has_just_gone_is_not_asked(parts, bank, notes):
    others = [question.id for key, question in bank.items() if key != "ATP"]
    assert parts.study.quiz.next(others).id == bank["ATP"].id
    edit(notes / "biology/cells.md", "ATP", "GTP")
    assert parts.study.quiz.next(others) is None


def test_an_unsure_answer_records_no_review_until_it_is_marked(parts, bank):
    question = bank["Lysosome"].id
    assert parts.study.quiz.answer(question, "lysosomal body").verdict == "unsure"
    assert question not in parts.store.progress.cards()
    parts.study.quiz.mark(question, right=True)
    assert parts.store.progress.cards()[question].reviews == 1


def test_overruling_a_verdict_corrects_the_review_and_adds_none(parts, bank):
    overruled, right = bank["ATP"].id, bank["Ribosome"].id
    parts.study.quiz.answer(overruled, None)
    parts.study.quiz.mark(overruled, right=True)
    parts.study.quiz.answer(right, "ribosome")
    cards = parts.store.progress.cards()
    assert (cards[overruled].reviews, cards[overruled].due) == (1, cards[right].due)


def test_a_miss_gets_a_second_try_with_the_span_hidden_and_only_the_first_counts(parts, bank):
    question = bank["Ribosome"].id
    first = parts.study.quiz.answer(question, "lysosome", may_retry=True)
    assert (first.second_try, first.citation, first.key) == (True, None, None)
    assert first.hint == "One word, starting with “r”."
    assert "ribosome" not in first.feedback.lower()

    second = parts.study.quiz.retry(question, "ribosome")
    assert (second.verdict, second.citation.line_start) == ("correct", 11)
    assert [review.recalled for review in parts.store.progress.reviews_of(question)] == [False]


def test_giving_up_shows_the_span_at_once(parts, bank):
    assert parts.study.quiz.answer(bank["ATP"].id, None, may_retry=True).citation.line_start == 7


def test_a_wording_marked_right_is_remembered_until_the_mark_is_undone(parts, bank):
    question = bank["Ribosome"].id
    parts.study.quiz.answer(question, "protein factory")
    parts.study.quiz.mark(question, right=True)
    parts.study.quiz.undo(question)
    assert parts.study.quiz.answer(question, "protein factory").verdict != "correct"
    parts.study.quiz.mark(question, right=True)
    assert parts.study.quiz.answer(question, "the Protein Factory").verdict == "correct"
    assert parts.study.quiz.answer(bank["Lysosome"].id, "protein factory").verdict != "correct"


def test_undo_takes_back_the_mark_and_then_the_review_and_the_log_keeps_all(parts, bank, home):
    question = bank["Ribosome"].id
    parts.study.quiz.answer(question, "lysosome")
    parts.study.quiz.mark(question, right=True)
    parts.study.quiz.undo(question)
    assert [review.recalled for review in parts.store.progress.reviews_of(question)] == [False]
    parts.study.quiz.undo(question)
    assert question not in parts.store.progress.cards()
    with pytest.raises(RequestError, match="nothing to undo"):
        parts.study.quiz.undo(question)
    with closing(sqlite3.connect(home.progress)) as log:
        assert log.execute("SELECT count(*) FROM reviews").fetchone() == (4,)


def test_a_hint_that_holds_an_accepted_wording_is_withheld(parts, bank):
    question = bank["Ribosome"].id
    parts.study.quiz.answer(question, "R")
    parts.study.quiz.mark(question, right=True)
    assert parts.study.quiz.answer(question, "lysosome").hint is None


def test_only_so_many_new_questions_fall_due_in_a_day(parts, bank, home, clock):
    configure(home, study={"new_per_day": 1})
    parts.study.quiz.answer(first := parts.study.quiz.next().id, None)
    assert parts.study.quiz.next() is None
    assert parts.study.quiz.next(ahead=True).id != first
    clock.advance(days=1)
    assert len(parts.planning.planner.agenda().new) == 1


def test_a_heading_that_gives_the_answer_away_is_not_shown(parts, bank, notes):
    edit(notes / "biology/cells.md", "## Transport", "## Uses of ATP")
    others = [question.id for key, question in bank.items() if key != "ATP"]
    prompt = parts.study.quiz.next(others)
    assert (prompt.caption, "ATP" in prompt.question) == (["biology"], False)


def test_nor_is_a_heading_that_holds_the_telling_half_of_the_answer(parts, notes):
    fact = "An **igneous rock** is a solid mass that forms when molten magma cools."
    write(notes / "biology/cells.md", f"# Igneous activity\n\n{fact}\n")
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    assert parts.study.quiz.next([]).caption == ["biology"]


def test_a_numbered_heading_that_opens_the_question_is_not_shown_twice(parts, notes):
    write(notes / "biology/cells.md", "# b) Blood\n\nWhat carries oxygen?\n\n- haemoglobin\n")
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    prompt = parts.study.quiz.next([])
    assert (prompt.caption, prompt.question) == (["biology"], "Blood — What carries oxygen?")


def test_an_excerpt_picks_the_span_out_of_its_line(parts, bank):
    _, fact = parts.study.quiz.question_and_fact(bank["ATP"].id)
    assert source_of(fact, context=1).lines == [
        ExcerptLine(6, "", "", ""),
        ExcerptLine(7, "Some words first. ", fact.citation.quote, " More after."),
        ExcerptLine(8, "", "", ""),
    ]


def submitted(parts, question, answer, choices=()):
    given = Submission(question, answer, "is the movement of water across", choices=choices)
    entry = parts.questions.submissions.submit(given)
    assert entry.reason is None
    return entry.question_id


@pytest.fixture
def under_its_own_heading(parts, notes):
    edit(notes / "biology/cells.md", "## Transport", "## Osmosis")
    parts.work.indexer.sweep()


@pytest.mark.usefixtures("under_its_own_heading")
def test_choices_are_shown_without_the_heading_that_would_pick_one(parts):
    choices = "Ribosome", "Osmosis", "Lysosome"
    submitted(parts, "What is the movement of water across a membrane?", "Osmosis", choices)
    prompt = parts.study.quiz.next()
    assert prompt.choices == {"a": "Ribosome", "b": "Osmosis", "c": "Lysosome"}
    assert (prompt.caption, prompt.hint) == (["biology", "Cells"], None)
    assert parts.study.quiz.answer(prompt.id, "b").verdict == "correct"


@pytest.mark.usefixtures("under_its_own_heading")
def test_a_wrong_correction_earns_a_second_try(parts):
    statement = "True or false: Osmosis is the movement of salt across a membrane."
    question_id = submitted(parts, statement, "False: water")
    assert parts.study.quiz.next().caption == ["biology", "Cells"]
    first = parts.study.quiz.answer(question_id, "false, salt", may_retry=True)
    assert (first.verdict, first.second_try, first.key) == ("partial", True, None)
    assert "water" not in f"{first.feedback} {first.hint}"
    assert parts.study.quiz.retry(question_id, "water").verdict == "correct"
    assert not parts.study.quiz.answer(question_id, "true", may_retry=True).second_try


def test_a_wording_marked_right_is_forgotten_when_the_key_changes(parts, bank):
    question = bank["ATP"]
    parts.study.quiz.answer(question.id, "cell fuel")
    parts.study.quiz.mark(question.id, right=True)
    parts.store.bank.respell(
        replace(question, text="What is powered by ATP?", answer="sodium pump")
    )
    assert parts.study.quiz.answer(question.id, "cell fuel").verdict != "correct"
