"""Whether a banked key still holds when its fact changes."""

import pytest

from tests.support import edit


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
    question = parts.store.bank.get(gate.admit(listed).question_id)
    edit(notes / "metals.md", old, new)
    start = fact(listed.fact.sentence.text)
    assert (
        parts.questions.checker.still_holds(
            question, start.note.extended(start, len(listed.fact.rest))
        )
        is holds
    )


def test_a_key_no_longer_holds_on_a_changed_fact(parts, gate, draft, fact, notes):
    question = parts.store.bank.get(gate.admit(draft).question_id)
    edit(notes / "biology/cells.md", "molecule called", "molecul called")
    assert parts.questions.checker.still_holds(question, fact("ATP"))
    edit(
        notes / "biology/cells.md",
        "a molecul called **ATP**",
        "a molecule called GTP, and makes ATP",
    )
    assert not parts.questions.checker.still_holds(question, fact("ATP"))
