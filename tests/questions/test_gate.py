from dataclasses import replace

import pytest

from recite.questions.builtin import BuiltinWriter
from recite.store.bank import Candidate, QuestionType
from tests.support import edit, write

POWERS = "Which molecule gives the sodium pump its power?"


def reads(answer):
    return lambda passage, question: answer


@pytest.fixture
def gate(parts):
    return parts.gate


@pytest.fixture
def candidate(parts):
    note = parts.library.read(parts.folders()[0], "biology/cells.md")
    fact = next(fact for fact in note.facts() if "ATP" in fact.sentence.text)
    return Candidate("a-model", QuestionType.SHORT_ANSWER, POWERS, "ATP", fact)


def test_a_good_question_is_banked_with_the_files_own_text(parts, gate, candidate):
    entry = gate.admit(candidate, reads("ATP"))
    question = parts.bank.get(entry.question_id)
    assert (entry.reason, question.source, question.state) == (None, "a-model", "active")
    assert question.citation.quote.endswith("called **ATP**.")
    assert entry.checks[-2:] == ("reader_agrees", "is_new")


@pytest.mark.parametrize(
    ("text", "key", "reading", "reason"),
    [
        (POWERS, "GTP", "GTP", "wrong_answer_key"),
        ("Which molecule does not power the sodium pump?", "ATP", "ATP", "wrong_answer_key"),
        ("Which pump gets its power from ATP?", "molecule", "sodium", "wrong_answer_key"),
        (POWERS, "ATP", "Some words first, a molecule called ATP, more after", "wrong_answer_key"),
        ("Which molecule, ATP, powers the pump?", "ATP", "ATP", "gives_away_answer"),
        ("What powers this pump?", "ATP", "ATP", "not_self_contained"),
        ("What powers the pump in the passage?", "ATP", "ATP", "not_self_contained"),
        ("Does the sodium pump need power?", "ATP", "ATP", "not_answerable"),
        ("What do muscles burn during a sprint?", "ATP", "ATP", "not_answerable"),
    ],
)
def test_a_bad_question_is_kept_out_and_entered_in_the_ledger(
    parts, gate, candidate, text, key, reading, reason
):
    gate.admit(replace(candidate, text=text, answer=key), reads(reading))
    assert parts.bank.all() == []
    assert [(entry.question, entry.reason) for entry in parts.ledger.entries()] == [(text, reason)]


def test_a_chosen_key_needs_a_reader(gate, candidate):
    assert gate.admit(candidate).reason == "cannot_verify"


def test_a_fact_that_changed_while_the_question_was_being_written_is_refused(
    gate, candidate, notes
):
    edit(notes / "biology/cells.md", "ATP", "GTP")
    assert gate.admit(candidate, reads("ATP")).reason == "quote_not_found"


def test_a_duplicate_names_the_question_it_repeats(gate, candidate):
    first = gate.admit(candidate, reads("ATP"))
    again = gate.admit(replace(candidate, text="What powers the sodium pump?"), reads("ATP"))
    assert (again.reason, again.question_id) == ("duplicate", first.question_id)


def test_a_models_question_replaces_an_unreviewed_builtin_one(parts, bank, gate, candidate):
    assert gate.admit(candidate, reads("ATP")).reason is None
    on_the_fact = [(each.source, each.state) for each in parts.bank.all() if each.answer == "ATP"]
    assert on_the_fact == [("builtin", "discarded"), ("a-model", "active")]


def test_a_reviewed_builtin_question_is_never_replaced(parts, bank, gate, candidate):
    parts.quiz.answer(bank["ATP"].id, "ATP")
    assert gate.admit(candidate, reads("ATP")).reason == "duplicate"
    assert parts.bank.get(bank["ATP"].id).state == "active"


def test_an_edit_elsewhere_in_a_passage_does_not_double_its_questions(parts, bank, notes):
    edit(notes / "biology/cells.md", "Some words first.", "Other words first.")
    write(notes / "copy.md", (notes / "biology/cells.md").read_text().replace("# Cells", "# Copy"))
    parts.indexer.sweep()
    parts.preparer.top_up()
    assert len(parts.bank.all()) == len(bank) == 4


def test_a_successor_in_the_same_words_gets_in_before_its_forerunner_is_retired(
    parts, bank, gate, notes
):
    edit(notes / "biology/cells.md", "water", "solvent")
    note = parts.library.read(parts.folders()[0], "biology/cells.md")
    (successor,) = BuiltinWriter().write(note, note.passages[0])
    assert successor.text in {question.text for question in parts.bank.active()}
    assert gate.admit(successor).reason is None
