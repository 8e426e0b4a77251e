from dataclasses import replace

import pytest

from recite.core.question import BUILTIN, QuestionType
from recite.core.rubric import Point
from recite.models.worker import ModelStatus
from recite.questions import suspending
from recite.questions.finders import candidates_in
from recite.questions.rubrics import rubric_of
from recite.questions.writers.builtin import forms_of
from recite.storage.question import Draft
from tests.support import edit, write

POWERS = "Which molecule gives the sodium pump its power?"
METALS = """\
# Metals

Metals conduct electricity because their electrons are free to move. Mercury boils at 357 °C.

Copper and silver are used in wiring. Iron is used in bridges. Lead is not magnetic.

The main properties of metals are:

- high density
- good conductivity
- shiny surface
"""
GERMAN = """\
# Zelle

Die **Osmose** ist die Diffusion von Wasser durch eine Membran.

Der Zellkern wurde im Jahr 1831 von Robert Brown entdeckt.
"""


@pytest.fixture
def notes(notes):
    write(notes / "metals.md", METALS)
    write(notes / "zelle.md", GERMAN)
    return notes


@pytest.fixture
def gate(parts):
    return parts.gate


@pytest.fixture
def fact(parts):
    """The first with these words, as the files stand now."""

    def find(words):
        notes = (parts.library.read(each.folder, each.path) for each in parts.catalogue.records())
        return next(each for note in notes for each in note.facts() if words in each.text)

    return find


@pytest.fixture
def written(fact):
    """By the built-in writer, in its plain form, on the fact with these words."""

    def find(words):
        place = fact(words)
        found = next(e for e in candidates_in(place.note, place.passage) if words in e.fact.text)
        rubric = rubric_of(found.points, found.fact)
        return Draft(BUILTIN, found.type, found.question, found.key, found.fact, (), rubric)

    return find


@pytest.fixture
def draft(fact):
    return Draft("a-model", QuestionType.SHORT_ANSWER, POWERS, "ATP", fact("ATP"))


@pytest.fixture
def no_models(parts, monkeypatch):
    for model in (parts.models.reader, parts.models.entailer, parts.models.reranker):
        monkeypatch.setattr(model, "status", ModelStatus("", "waiting"))
    monkeypatch.setattr(parts.models.entailer, "_recent", {})


def never_asked(*asked):
    pytest.fail(f"The language model was asked about {asked}")


def fates(gate, draft, changes):
    """The reason for each of these changes to a draft."""
    return [gate.admit(replace(draft, **change)).reason for change in changes]


def test_a_good_question_is_banked_with_the_files_own_text(parts, gate, draft):
    parts.indexer.sync()
    entry = gate.admit(draft, never_asked)
    question = parts.bank.get(entry.question_id)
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
    assert parts.bank.all() == []
    assert [(each.question, each.answer, each.reason) for each in parts.ledger.entries()] == bad


def test_a_word_that_points_at_nothing_outside_is_harmless(gate, draft):
    text = "The sodium pump gets its power from a molecule. What is this molecule called?"
    assert gate.admit(replace(draft, text=text)).reason is None


def test_a_gap_in_other_words_passes_only_if_the_note_bears_it_out(gate, draft):
    changes = [
        {"text": "The sodium pump loses its power to a molecule named _____."},
        {"text": "The sodium pump gets its power from a molecule named _____."},
    ]
    gap = replace(draft, type=QuestionType.GAP)
    assert fates(gate, gap, changes) == ["wrong_answer_key", None]


def test_a_key_that_drops_a_not_or_an_item_is_wrong(gate, draft, fact):
    changes = [
        {"text": "Name the two metals used in wiring.", "answer": "silver", "fact": fact("Copper")},
        {"text": "Which metal is magnetic?", "answer": "Lead", "fact": fact("Lead")},
        {"text": "Which metals are used in wiring?", "answer": "Copper", "fact": fact("Copper")},
    ]
    assert fates(gate, draft, changes) == ["wrong_answer_key"] * 3


def test_a_question_that_does_not_find_its_passage_is_refused(parts, gate, draft, notes):
    rivals = (f"A molecule for sodium pump power{'!' * n}" for n in range(1, 15))
    write(
        notes / "pumps.md",
        "# Which molecule gives the sodium pump its power?\n\n" + "\n\n".join(rivals),
    )
    parts.indexer.sync()
    assert draft.fact.passage not in [hit.passage for hit in parts.search.find(POWERS, 10)]
    entry = gate.admit(draft)
    assert (entry.reason, entry.checks[-1]) == ("not_answerable", "search_finds_its_passage")

    write(notes / "new.md", "A passage that has no vector yet.")
    parts.indexer.sweep()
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
    reasons = fates(gate, gap, changes)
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
    assert fates(gate, why, changes) == ["wrong_answer_key", None]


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
    assert fates(gate, choice, changes) == [
        "not_answerable",
        "wrong_answer_key",
        "distractor_not_wrong",
        "distractor_not_wrong",
        None,
    ]


def test_only_sound_wordings_are_stored(parts, gate, draft):
    entry = gate.admit(replace(draft, wordings=("the ATP molecule", "ADP", "sodium")))
    assert parts.bank.get(entry.question_id).wordings == ("the ATP molecule",)


def test_a_list_must_be_whole_whoever_claims_to_have_written_it(parts, gate, written):
    listed = written("high density")
    assert (
        gate.admit(replace(listed, answer="high density, shiny surface")).reason
        == "wrong_answer_key"
    )
    entry = gate.admit(listed)
    assert (entry.reason, "key_is_cut_from_the_note" in entry.checks) == (None, True)
    assert len(parts.bank.get(entry.question_id).rubric) == 3


@pytest.mark.usefixtures("no_models")
@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        ("# Metals", "# On the metallic elements", True),
        ("- shiny surface\n", "- shiny surface\n- high melting point\n", False),
        ("- shiny surface\n", "", False),
    ],
)
def test_a_list_holds_until_it_gains_or_loses_an_item(
    parts, gate, written, fact, notes, old, new, holds
):
    listed = written("high density")
    question = parts.bank.get(gate.admit(listed).question_id)
    edit(notes / "metals.md", old, new)
    start = fact(listed.fact.sentence.text)
    assert (
        parts.checker.still_holds(question, start.note.extended(start, len(listed.fact.rest)))
        is holds
    )


def test_a_key_no_longer_holds_on_a_changed_fact(parts, gate, draft, fact, notes):
    question = parts.bank.get(gate.admit(draft).question_id)
    edit(notes / "biology/cells.md", "molecule called", "molecul called")
    assert parts.checker.still_holds(question, fact("ATP"))
    edit(
        notes / "biology/cells.md",
        "a molecul called **ATP**",
        "a molecule called GTP, and makes ATP",
    )
    assert not parts.checker.still_holds(question, fact("ATP"))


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
    assert fates(gate, german, changes) == ["wrong_answer_key", None]


def test_a_key_in_the_students_words_passes_unless_the_lines_do_not_state_it(gate, draft, fact):
    why = replace(draft, text="Why can metals carry a current?", fact=fact("conduct e"))
    keys = ["they are shiny", "their electrons are held tight", "they have mobile electrons"]
    assert fates(gate, why, [{"answer": key} for key in keys]) == [*["wrong_answer_key"] * 2, None]


def test_a_language_model_cannot_vouch_for_what_the_lines_rule_out(gate, draft):
    assert gate.admit(replace(draft, answer="GTP"), lambda *_: 2.0).reason == "wrong_answer_key"


def test_a_comparison_needs_lines_on_both_things(gate, draft, fact):
    text = "What is the difference between mercury and gallium?"
    entry = gate.admit(replace(draft, text=text, answer="boils at 357 °C", fact=fact("Mercury")))
    assert (entry.reason, entry.checks[-1]) == ("wrong_answer_key", "comparison_has_both_sides")


def test_a_fact_that_changed_while_the_question_was_being_written_is_refused(gate, draft, notes):
    edit(notes / "biology/cells.md", "ATP", "GTP")
    assert gate.admit(draft).reason == "quote_not_found"


def test_a_duplicate_names_the_question_it_repeats(parts, gate, draft, fact, notes):
    write(notes / "again.md", "A sodium pump gets all its power from the molecule ATP.")
    parts.indexer.sweep()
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
    suspending.discard(parts.bank, parts.bank.get(first.question_id))
    edit(notes / "biology/cells.md", "gets its", "getts its")
    parts.indexer.sweep()
    text = "Which molecule powers the sodium pump?"
    again = gate.admit(replace(draft, source="another", text=text, fact=fact("ATP")))
    assert (again.reason, again.question_id) == ("duplicate", first.question_id)


def test_a_models_question_replaces_an_unreviewed_builtin_one(parts, gate, draft, written):
    gate.admit(written("ATP"))
    assert gate.admit(replace(draft, source="submitted")).reason == "duplicate"
    assert gate.admit(draft).reason is None
    fates = [(each.source, each.state) for each in parts.bank.all()]
    assert fates == [("builtin", "discarded"), ("a-model", "active")]


def test_a_reviewed_builtin_question_is_never_replaced(parts, gate, draft, written):
    question_id = gate.admit(written("ATP")).question_id
    parts.quiz.answer(question_id, "ATP")
    assert gate.admit(draft).reason == "duplicate"
    assert parts.bank.get(question_id).state == "active"


def test_a_successor_gets_in_before_its_forerunner_is_retired(gate, written, notes):
    assert gate.admit(written("Osmosis")).reason is None
    edit(notes / "biology/cells.md", "water", "solvent")
    assert gate.admit(written("Osmosis")).reason is None
