"""The checks that a draft must pass."""

from dataclasses import replace

import pytest

from recite.core.question import BUILTIN, Draft, QuestionType
from recite.core.rubric import Point
from tests.support import edit, write

POWERS = "Which molecule gives the sodium pump its power?"


def never_asked(*asked):
    pytest.fail(f"The language model was asked about {asked}")


def reasons_for(gate, draft, changes):
    """The reason for each of these changes to a draft."""
    return [gate.admit(replace(draft, **change)).reason for change in changes]


def test_a_good_question_is_banked_with_the_files_own_text(parts, gate, draft):
    parts.work.indexer.sync()
    entry = gate.admit(draft, never_asked)
    question = parts.store.bank.get(entry.question_id)
    assert (entry.reason, question.source, question.state) == (None, "a-model", "active")
    assert question.citation.quote.endswith("called **ATP**.")
    assert {"key_answers_the_question", "search_finds_its_passage", "is_new"} <= set(entry.checks)


def test_a_bad_question_is_kept_out_and_entered_in_the_ledger(parts, gate, draft):
    bad = [
        (POWERS, "GTP", "wrong_answer_key"),
        (POWERS, "gets", "wrong_answer_key"),
        ("Which molecule does not power the sodium pump?", "ATP", "wrong_answer_key"),
        ("Which pump gets its power from ATP?", "molecule", "wrong_answer_key"),
        ("Which molecule, ATP, powers the pump?", "ATP", "gives_away_answer"),
        ("What powers this pump?", "ATP", "not_self_contained"),
        ("What powers the pump in the passage?", "ATP", "not_self_contained"),
        ("What kind does it use?", "ATP", "not_self_contained"),
        ("Does the sodium pump need power?", "ATP", "not_answerable"),
        ("What do muscles burn during a sprint?", "ATP", "not_answerable"),
        (POWERS, "", "not_answerable"),
    ]
    for text, key, _ in bad:
        gate.admit(replace(draft, text=text, answer=key))
    assert parts.store.bank.all() == []
    assert [
        (each.question, each.answer, each.reason) for each in parts.store.ledger.entries()
    ] == bad


def test_a_word_that_points_at_nothing_outside_is_harmless(gate, draft):
    text = "The sodium pump gets its power from a molecule. What is this molecule called?"
    assert gate.admit(replace(draft, text=text)).reason is None


def test_a_gap_in_other_words_passes_only_if_the_note_bears_it_out(gate, draft):
    changes = [
        {"text": "The sodium pump loses its power to a molecule named _____."},
        {"text": "The sodium pump gets its power from a molecule named _____."},
    ]
    gap = replace(draft, type=QuestionType.GAP)
    assert reasons_for(gate, gap, changes) == ["wrong_answer_key", None]


def test_a_key_that_drops_a_not_or_an_item_is_wrong(gate, draft, fact):
    changes = [
        {"text": "Name the two metals used in wiring.", "answer": "silver", "fact": fact("Copper")},
        {"text": "Which metal is magnetic?", "answer": "Lead", "fact": fact("Lead")},
        {"text": "Which metals are used in wiring?", "answer": "Copper", "fact": fact("Copper")},
    ]
    assert reasons_for(gate, draft, changes) == ["wrong_answer_key"] * 3


def test_a_question_that_does_not_find_its_passage_is_refused(parts, gate, draft, notes):
    rivals = (f"A molecule for sodium pump power{'!' * n}" for n in range(1, 15))
    write(
        notes / "pumps.md",
        "# Which molecule gives the sodium pump its power?\n\n" + "\n\n".join(rivals),
    )
    parts.work.indexer.sync()
    assert draft.fact.passage not in [
        hit.passage for hit in parts.searching.search.find(POWERS, 10)
    ]
    entry = gate.admit(draft)
    assert (entry.reason, entry.checks[-1]) == ("not_answerable", "search_finds_its_passage")

    write(notes / "new.md", "A passage that has no vector yet.")
    parts.work.indexer.sweep()
    entry = gate.admit(draft)
    assert entry.reason is None
    assert "search_finds_its_passage" not in entry.checks


def test_a_gap_blanks_whole_words_of_what_the_note_says(gate, fact):
    gap = Draft("a-model", QuestionType.GAP, "", "", fact("Mercury"))
    changes = [
        {"text": "Liquid mercury freezes at _____.", "answer": "357 °C"},
        {"text": "Mercury boils at 3_____.", "answer": "57 °C"},
        {"text": "Mercury boils at _____, or 357 °C.", "answer": "357 °C"},
        {"text": "Mercury boils at _____ °C.", "answer": "357"},
        {
            "text": "Metals conduct electricity because their _____ are free to move.",
            "answer": "electrons",
            "fact": fact("conduct e"),
        },
        {"text": "_____ is used in bridges.", "answer": "Iron", "fact": fact("bridges")},
        {
            "text": "Copper and silver are used in _____.",
            "answer": "wiring",
            "fact": fact("Copper"),
        },
    ]
    reasons = reasons_for(gate, gap, changes)
    assert reasons == ["not_answerable", "wrong_answer_key", "gives_away_answer", *[None] * 4]


def test_each_point_of_an_explanation_must_follow_from_the_quote(gate, fact):
    why = Draft(
        "a-model",
        QuestionType.EXPLAIN,
        "Explain why metals conduct electricity.",
        "their electrons are free to move",
        fact("conduct e"),
    )
    sound = "Metals conduct electricity because their electrons are free to move."
    invented = Point("Their protons are fixed in a lattice.")
    changes = [{"rubric": (Point(sound), invented)}, {"rubric": (Point(sound),)}]
    assert reasons_for(gate, why, changes) == ["wrong_answer_key", None]


def test_a_statement_must_be_what_its_key_says(gate, fact):
    def judged(statement, key):
        text, points = f"True or false: {statement}", (Point(statement),)
        return gate.admit(
            Draft("a-model", QuestionType.TRUE_FALSE, text, key, fact("Mercury"), (), points)
        ).reason

    assert judged("Mercury boils at 375 °C.", "True") == "wrong_answer_key"
    assert judged("Mercury freezes at 357 °C.", "True") == "wrong_answer_key"
    assert judged("Mercury boils when it is heated.", "False: 357 °C") == "wrong_answer_key"
    assert judged("Mercury boils at 100 °C.", "False: 200 °C") == "wrong_answer_key"
    assert judged("Mercury boils at 100 °C.", "False") == "not_answerable"
    assert judged("Mercury boils at 100 °C.", "False: 357 °C") is None
    assert judged("Mercury boils at 357 °C.", "True") is None


def test_every_distractor_must_be_wrong(gate, draft, fact):
    choice = replace(draft, type=QuestionType.MULTIPLE_CHOICE)
    wiring = {
        "text": "Copper and silver are used in what?",
        "answer": "wiring",
        "fact": fact("Copper"),
    }
    changes = [
        {"choices": ("ATP", "DNA")},
        {"choices": ("GTP", "DNA", "RNA")},
        {"choices": ("ATP", "the ATP molecule", "RNA")},
        {
            "text": "_____ and silver are used in wiring.",
            "answer": "Copper",
            "fact": fact("Copper"),
            "choices": ("Copper", "Silver", "Iron"),
        },
        wiring | {"choices": ("bridges", "wiring", "magnets")},
    ]
    assert reasons_for(gate, choice, changes) == [
        "not_answerable",
        "wrong_answer_key",
        "distractor_not_wrong",
        "distractor_not_wrong",
        None,
    ]


def test_only_sound_wordings_are_stored(parts, gate, draft):
    entry = gate.admit(replace(draft, wordings=("the ATP molecule", "ADP", "sodium")))
    assert parts.store.bank.get(entry.question_id).wordings == ("the ATP molecule",)


def test_a_list_must_be_whole_whoever_claims_to_have_written_it(parts, gate, written):
    listed = written("high density")
    assert (
        gate.admit(replace(listed, answer="high density, shiny surface")).reason
        == "wrong_answer_key"
    )
    entry = gate.admit(listed)
    assert (entry.reason, "key_is_cut_from_the_note" in entry.checks) == (None, True)
    assert len(parts.store.bank.get(entry.question_id).rubric) == 3


@pytest.mark.usefixtures("no_models")
def test_a_lead_in_with_all_its_bullets_needs_no_model_however_it_is_asked(gate, written):
    listed = replace(written("high density"), source="a-model", text="List 3 properties of metals.")
    others = [
        replace(listed, text="List 3 properties of gases."),
        replace(listed, text="List 3 properties metals do not have."),
        replace(listed, answer="high density, good conductivity, surface", rubric=()),
    ]
    assert all(gate.admit(each).reason for each in others)
    assert gate.admit(listed).reason is None


@pytest.mark.usefixtures("no_models")
def test_without_models_only_what_is_cut_from_the_note_passes_unread(gate, draft, written):
    cut = gate.admit(written("Osmosis"))
    assert cut.reason is None
    assert "key_is_cut_from_the_note" in cut.checks
    assert "key_answers_the_question" not in cut.checks
    assert gate.admit(replace(draft, source=BUILTIN)).reason == "cannot_verify"


def test_a_key_is_verified_in_another_language(gate, draft, fact):
    german = replace(draft, text="Wer hat den Zellkern entdeckt?", fact=fact("Zellkern"))
    changes = [{"answer": "Robert Hooke"}, {"answer": "Robert Brown"}]
    assert reasons_for(gate, german, changes) == ["wrong_answer_key", None]


def test_a_key_in_the_students_words_passes_unless_the_lines_do_not_state_it(gate, draft, fact):
    why = replace(draft, text="Why can metals carry a current?", fact=fact("conduct e"))
    keys = ["they are shiny", "their electrons are held tight", "they have mobile electrons"]
    assert reasons_for(gate, why, [{"answer": key} for key in keys]) == [
        *["wrong_answer_key"] * 2,
        None,
    ]


def test_a_language_model_cannot_vouch_for_what_the_lines_rule_out(gate, draft):
    assert gate.admit(replace(draft, answer="GTP"), lambda *_: 2.0).reason == "wrong_answer_key"


def test_a_comparison_needs_lines_on_both_things(gate, draft, fact):
    text = "What is the difference between mercury and gallium?"
    entry = gate.admit(replace(draft, text=text, answer="boils at 357 °C", fact=fact("Mercury")))
    assert (entry.reason, entry.checks[-1]) == ("wrong_answer_key", "comparison_has_both_sides")


def test_a_fact_that_changed_while_the_question_was_being_written_is_refused(gate, draft, notes):
    edit(notes / "biology/cells.md", "ATP", "GTP")
    assert gate.admit(draft).reason == "quote_not_found"
