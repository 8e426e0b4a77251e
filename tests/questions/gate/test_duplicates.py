"""What keeps a sound draft out of the bank, and what it replaces there."""

from dataclasses import replace

from recite.questions import suspending
from recite.questions.finders import candidates_in
from recite.questions.writers.builtin import forms_of
from tests.support import edit, write


def test_a_duplicate_names_the_question_it_repeats(parts, gate, draft, fact, notes):
    write(notes / "again.md", "A sodium pump gets all its power from the molecule ATP.")
    parts.work.indexer.sweep()
    first, reworded = gate.admit(draft), replace(draft, text="What powers the sodium pump?")
    for again in (reworded, replace(reworded, fact=fact("all its power"))):
        entry = gate.admit(again)
        assert (entry.reason, entry.question_id) == ("duplicate", first.question_id)


def test_a_fact_is_asked_in_only_one_of_its_built_in_forms(gate, fact):
    place = fact("Osmosis")
    found = candidates_in(place.note, place.passage)[0]
    first, *others = [gate.admit(each).reason for each in [*forms_of(found), forms_of(found)[0]]]
    assert first is None
    assert all(others)


def test_a_discarded_question_does_not_come_back(parts, gate, draft, fact, notes):
    first = gate.admit(draft)
    suspending.discard(parts.store.bank, parts.store.bank.get(first.question_id))
    edit(notes / "biology/cells.md", "gets its", "getts its")
    parts.work.indexer.sweep()
    text = "Which molecule powers the sodium pump?"
    again = gate.admit(replace(draft, source="another", text=text, fact=fact("ATP")))
    assert (again.reason, again.question_id) == ("duplicate", first.question_id)


def test_a_models_question_replaces_an_unreviewed_builtin_one(parts, gate, draft, written):
    gate.admit(written("ATP"))
    assert gate.admit(replace(draft, source="submitted")).reason == "duplicate"
    assert gate.admit(draft).reason is None
    states = [(each.source, each.state) for each in parts.store.bank.all()]
    assert states == [("builtin", "discarded"), ("a-model", "active")]


def test_a_reviewed_builtin_question_is_never_replaced(parts, gate, draft, written):
    question_id = gate.admit(written("ATP")).question_id
    parts.study.quiz.answer(question_id, "ATP")
    assert gate.admit(draft).reason == "duplicate"
    assert parts.store.bank.get(question_id).state == "active"


def test_a_successor_gets_in_before_its_forerunner_is_retired(gate, written, notes):
    assert gate.admit(written("Osmosis")).reason is None
    edit(notes / "biology/cells.md", "water", "solvent")
    assert gate.admit(written("Osmosis")).reason is None
