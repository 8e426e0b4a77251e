from datetime import date

import pytest

from recite.core.errors import RequestError
from recite.core.schemas.quiz import Session
from recite.study.sessions import line_up
from recite.study.summary import summarise
from tests.study.studying import OSMOSIS, learn, stock_up


def keys(parts, session):
    return [
        parts.store.bank.get(each).answer for each in line_up(session, parts.planning.planner).due
    ]


def summary_of(parts, questions):
    quiz = parts.study.quiz
    answered = [(each.id, quiz.first_try(each.id).id) for each in questions]
    return summarise(answered, quiz, parts.planning.planner, parts.store.progress)


def test_a_session_keeps_to_its_subject_topic_or_note(parts, notes):
    bank = stock_up(parts, notes)
    assert len(keys(parts, Session(subject="year2"))) == 4
    for note in ("Notes/Year2/Anatomy", "Year2/Anatomy/bones.md", "Bones"):
        assert sorted(keys(parts, Session(note=note))) == ["Patella", "the long bone of the thigh"]
    topic = parts.planning.topics.of(bank["Xylem"])
    within = {key for key, each in bank.items() if parts.planning.topics.of(each) == topic}
    assert set(keys(parts, Session(topic=topic.name.upper()))) == within < set(bank)


@pytest.mark.parametrize("field", ["subject", "topic", "note"])
def test_a_name_that_matches_nothing_is_refused(parts, field):
    with pytest.raises(RequestError, match=f"There is no {field}"):
        parts.study.quiz.next(session=Session(**{field: "Latin"}))


def test_weak_areas_are_the_misses_and_then_their_topics(parts, notes):
    bank = stock_up(parts, notes)
    learn(parts, bank["ATP"], bank["Xylem"])
    assert keys(parts, Session(kind="weak")) == []
    parts.study.quiz.answer(bank["Patella"].id, None)
    first, *rest = keys(parts, Session(kind="weak"))
    assert (first, "the long bone of the thigh" in rest, "Phloem" in rest) == (
        "Patella",
        True,
        False,
    )


def test_cram_asks_everything_and_nothing_in_it_touches_the_schedule(parts, bank, clock):
    learn(parts, bank["ATP"])
    clock.advance(days=1)
    before = (
        parts.store.progress.cards(),
        parts.store.progress.all_reviews(),
        parts.planning.planner.agenda().due,
    )
    assert sorted(keys(parts, Session(kind="cram"))) == sorted(bank)
    for question in bank.values():
        assert parts.study.quiz.answer(question.id, None, practice=True).citation
        parts.study.quiz.mark(question.id, right=True)
    parts.study.quiz.undo(bank["ATP"].id)
    assert (
        parts.store.progress.cards(),
        parts.store.progress.all_reviews(),
        parts.planning.planner.agenda().due,
    ) == before
    assert summary_of(parts, bank.values()).recalled == 3


def test_a_revealed_answer_counts_only_once_it_is_marked(parts, bank):
    question = bank["ATP"].id
    outcome = parts.study.quiz.reveal(question, confident=True)
    assert (outcome.key, outcome.citation.line_start) == ("ATP", 7)
    assert parts.store.progress.cards() == {}
    parts.study.quiz.mark(question, right=False)
    assert parts.store.progress.card(question).is_confident_mistake


def test_the_summary_leads_with_confident_mistakes(parts, bank):
    learn(parts, bank["ATP"])
    parts.study.quiz.answer(bank[OSMOSIS].id, None)
    parts.study.quiz.answer(bank["Ribosome"].id, "lysosome", confident=True)
    parts.study.quiz.reveal(bank["Lysosome"].id)
    summary = summary_of(parts, bank.values())
    assert (summary.answered, summary.recalled, summary.unmarked, summary.due) == (4, 1, 1, 1)
    assert [(each.answer, each.your_answer) for each in summary.missed] == [
        ("Ribosome", "lysosome"),
        (OSMOSIS, ""),
    ]


def test_exams_scope_and_every_kind_of_session_in_the_terminal(recite, notes):
    recite.configure(study={"ask_confidence": True})
    recite.run("start", notes, "--no-tray")
    recite.run("generate")
    assert "2031-06-14" in recite.run("exam", "biology", "14/6", code=2).stderr
    year = date.today().year + 2  # noqa: DTZ011
    assert "Predicted recall" in recite.run("exam", "Biology", f"{year}-06-14").stdout
    crammed = recite.run("quiz", "--cram", "--reveal", "--count", 1, typed="\ny\nn\n").stdout
    assert "Sure, but wrong" in crammed
    assert recite.json("exam")[0]["unseen"] == 4
    assert "are saved" in recite.run("quiz", "--mock", typed="photosynthesis\ny\n:q\n").stdout
    marked = recite.run("quiz", "--mock", typed="\n\n\n").stdout
    assert ("You wrote: photosynthesis" in marked, "0 of 4 right" in marked) == (True, True)
    assert "Cells (from biology)" in recite.run("scope", "map", "biology", "Cells").stdout
    assert recite.json("scope", "archive", "cells")["subjects"][0]["archived"]
