"""Built-in questions, whose meaning may change though their own line does not."""

import pytest

from recite.core.question import State
from tests.support import write


@pytest.fixture
def written(parts, notes):
    """Saves notes, or with None deletes them, and gives every question as it then stands."""

    def after(**texts):
        for name, text in texts.items():
            file = notes / "own" / f"{name}.md"
            file.unlink() if text is None else write(file, text)
        parts.work.indexer.sweep()
        parts.work.batch_writer.top_up()
        own = (each for each in parts.store.bank.all() if each.citation.path.startswith("own/"))
        return [(each.state, each.text, each.answer) for each in own]

    return after


@pytest.mark.parametrize(
    "form", ["## {}\n\n- Treatment: inhaled steroids", "- {}\n  - Treatment: inhaled steroids"]
)
def test_a_question_does_not_outlive_the_subject_that_it_borrowed(written, form):
    written(a=form.format("Asthma"))
    assert [
        (state, text.casefold()) for state, text, _ in written(a=form.format("Bronchitis"))
    ] == [
        ("stale", "what is the treatment of asthma?"),
        ("active", "what is the treatment of bronchitis?"),
    ]


def test_one_line_under_two_headings_is_two_facts(written):
    text = "## Cholera\n\nTreatment: oral salts\n\n## Dysentery\n\nTreatment: oral salts"
    assert [state for state, _, _ in written(a=text)] == ["active", "active"]


def test_an_answer_that_has_grown_gives_a_new_key(written):
    written(a="Q: What does the liver make?\nA: Bile.")
    after = written(a="Q: What does the liver make?\nA: Bile. Urea too.")
    assert [(state, key) for state, _, key in after] == [
        ("stale", "Bile"),
        ("active", "Bile. Urea too"),
    ]


def test_a_fact_kept_out_as_a_duplicate_is_asked_when_the_original_goes(written):
    written(a="Q: Who wrote Emma?\nA: Jane Austen")
    assert len(written(b="Who wrote Emma? :: Jane Austen")) == 1
    assert [state for state, _, _ in written(a=None)] == ["orphaned", "active"]


CARDS = """\
Which river flows through Lyon?
?
The Rhône

la puerta:::the door

{{c1::Lima}} is the capital of {{c2::Peru}}.

Who wrote Emma? #card
Jane Austen
"""


def test_each_direction_and_each_gap_is_a_question_that_passes_the_audit(parts, written):
    banked = written(a=CARDS)
    assert {state for state, _, _ in banked} == {"active"}
    keys = ["Jane Austen", "Lima", "Peru", "The Rhône", "la puerta", "the door"]
    assert sorted(key for _, _, key in banked) == keys
    assert parts.questions.auditor.audit().failed == []


def test_a_card_that_gains_an_answer_gets_a_new_key(written):
    written(a="- Which are the poles? #card\n\t- north")
    after = written(a="- Which are the poles? #card\n\t- north\n\t- south")
    assert [(state, key) for state, _, key in after] == [
        ("stale", "north"),
        ("active", "north, south"),
    ]


def test_a_power_that_is_raised_keeps_its_question(parts, written):
    written(a="Q: How many grams has a kilogram?\nA: 10^3")
    after = written(a="Q: How many grams has a kilogram?\nA: 10<sup>3</sup>")
    assert [(state, key) for state, _, key in after] == [("active", "10^3")]
    assert parts.questions.auditor.audit().failed == []


def test_a_list_in_another_order_keeps_its_question(written):
    lead = "There are three types of rock:\n\n"
    written(a=f"{lead}- igneous\n- sedimentary\n- metamorphic")
    after = written(a=f"{lead}- sedimentary\n- igneous\n- metamorphic")
    assert [state for state, _, _ in after] == ["active"]


def test_a_discarded_question_does_not_return_when_its_sentence_is_rewritten(parts, written):
    written(a="**Erosion** is the wearing away of rock and soil by moving water.")
    parts.store.bank.set_state(
        next(q for q in parts.store.bank.all() if q.answer == "Erosion"), State.DISCARDED
    )
    after = written(a="**Erosion** is the slow removal of rock and soil by wind or water.")
    assert [state for state, _, _ in after] == ["discarded"]
