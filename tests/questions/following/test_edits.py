"""Facts that are respelt, reworded or changed."""

import sqlite3
from contextlib import closing

import pytest

from recite.core.question import BUILTIN, QuestionType
from recite.core.schemas.audit import AuditFailure
from recite.storage.bank import Bank
from tests.questions.banking import ASKED, METALS, PATH, put
from tests.support import configure, edit, write

STATES = "# Matter\n\nThe states of matter are:\n\n- solid\n- liquid\n- gas\n\nIce floats.\n"


def test_restyling_keeps_the_question_and_updates_the_quote(swept, pump, note):
    edit(note, "called **ATP**.", "called\n*ATP*.")
    question = swept(pump)
    assert (question.state, question.citation.quote[-7:]) == ("active", "\n*ATP*.")


def test_a_question_and_its_key_take_a_corrected_spelling_and_get_no_twin(parts, swept, notes):
    file = write(notes / "a.md", "An **isotpoe** is an atom with a diferent number of neutrons.\n")
    parts.work.indexer.sweep()
    asked = "What is an atom with a diferent number of neutrons called?"
    isotope = put(parts, "a.md", "An", asked, "Isotpoe")
    edit(file, "isotpoe** is an atom with a diferent", "isotope** is an atom with a different")
    question = swept(isotope)
    assert (question.state, question.answer) == ("active", "Isotope")
    assert question.text == asked.replace("diferent", "different")


def test_a_respelt_sentence_gets_no_second_question(parts, note):
    parts.work.batch_writer.top_up()
    before = [each.id for each in parts.store.bank.active()]
    edit(note, "across a membrane", "accross a membrane")
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    assert [each.id for each in parts.store.bank.all()] == before
    assert any("accross" in each.sentence for each in parts.store.bank.active())


def test_a_rewording_is_followed_only_if_it_says_the_same(swept, pump, note):
    edit(
        note,
        "gets its power from a molecule called",
        "gets its power from a molecule that is called",
    )
    assert swept(pump).state == "active"
    edit(note, "gets its", "rarely gets its")
    assert swept(pump).state == "stale"


def test_a_changed_fact_is_stale_and_shown_old_beside_new(parts, swept, pump, note, clock):
    start = clock()
    edit(note, "ATP", "ADP")
    assert swept(pump).state == "stale"
    clock.advance(minutes=1)
    edit(note, "ADP", "GTP")
    edit(note, "# Cells\n", "# Cells\n\nA new opening.\n")
    swept(pump)
    successor = put(parts, PATH, "The sodium pump", ASKED, "GTP")
    [changed] = parts.questions.changed_facts.since(start)
    assert (changed.old[-4:], changed.new[-4:], changed.at) == ("ATP.", "GTP.", clock())
    assert (changed.citation.line_start, changed.successor_id) == (9, successor)

    edit(note, "GTP", "ATP")
    assert (swept(pump).state, swept(successor).state) == ("active", "stale")
    assert [each.question_id for each in parts.questions.changed_facts.since(start)] == [successor]


def test_a_changed_fact_gets_a_successor_however_full_the_bank_is(parts, note, home):
    parts.work.batch_writer.top_up()
    configure(home, preparation={"low_bank": 0})
    edit(note, "movement of water", "movement of solvent")
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    states = {
        (each.state, "solvent" in each.sentence)
        for each in parts.store.bank.all()
        if "Osmosis" in each.sentence
    }
    assert states == {("stale", False), ("active", True)}


def test_a_deleted_sentence_is_not_an_edit_of_its_neighbour(parts, swept, notes):
    file = write(notes / "metals.md", METALS)
    parts.work.indexer.sweep()
    sodium = put(parts, "metals.md", "Sodium", "What colour is a sodium flame?", "yellow")
    edit(file, "Sodium burns with a yellow flame.", "")
    file = file.rename(notes / "flames.md")
    assert swept(sodium).state == "orphaned"

    write(file, METALS)
    assert swept(sodium).state == "active"
    calcium = put(parts, "flames.md", "Calcium", "What colour is a calcium flame?", "red")
    write(file, "# Metals\n\nCalcium burns with a pink flame.\n")
    assert (swept(sodium).state, swept(calcium).state) == ("orphaned", "stale")


@pytest.mark.parametrize(
    ("old", "new", "items"),
    [
        ("- gas\n", "- gas\n- plasma\n", "solid liquid gas plasma"),
        ("- solid\n", "- plasma\n- solid\n", "plasma solid liquid gas"),
        ("- liquid\n", "", "solid gas"),
    ],
)
def test_a_list_that_gains_or_loses_an_item_is_stale(parts, swept, notes, clock, old, new, items):
    file = write(notes / "matter.md", STATES)
    parts.work.indexer.sweep()
    asked, key = "What are the states of matter?", "solid, liquid, gas"
    states = put(parts, "matter.md", "The states", asked, key, QuestionType.LIST, items=3)
    edit(file, old, new)
    assert swept(states).state == "stale"
    assert parts.questions.changed_facts.since(clock())[0].new.split("\n")[1:] == items.split()
    write(file, STATES)
    assert swept(states).state == "active"


def test_an_edit_is_followed_after_a_crash_and_a_restart(open_home, note, monkeypatch):
    with open_home() as parts:
        parts.work.indexer.sweep()
        pump = put(parts, PATH, "The sodium pump", ASKED, "ATP")
        edit(note, "ATP", "GTP")
        with monkeypatch.context() as patch:
            patch.setattr(Bank, "hold_disputed", lambda _: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                parts.work.indexer.sweep()
    with open_home() as parts:
        parts.work.indexer.sweep()
        assert parts.store.bank.get(pump).state == "stale"


@pytest.mark.parametrize(
    ("damage", "reason"),
    [("line_start = 1", "quote_not_found"), ("answer = 'GTP'", "wrong_answer_key")],
)
def test_the_audit_catches_a_question_that_disagrees_with_its_file(
    parts, pump, home, damage, reason
):
    with closing(sqlite3.connect(home.bank)) as connection, connection:
        connection.execute(f"UPDATE questions SET {damage}")
    assert parts.questions.auditor.audit().failed == [AuditFailure(pump, reason)]


def test_a_question_written_on_a_label_is_orphaned_when_its_note_is_read_again(parts, swept, notes):
    file = write(notes / "week.md", "- **Upshot**: a price that no one sale can show\n")
    parts.work.indexer.sweep()
    asked = "What is the term for a price that no one sale can show?"
    question = put(parts, "week.md", "Upshot", asked, "Upshot", source=BUILTIN)
    edit(file, "- ", "# Week 3\n\n- ")
    assert swept(question).state == "orphaned"


MARCH = "called for jobs and equal rights"
UNION = r"$A \cup B = \{ x:x \in \mathbb{U} \mid x \in A \lor x \in B \}$"


@pytest.mark.parametrize(
    ("text", "opening", "asked", "key"),
    [
        (f"- **March on Washington**: {MARCH}", "March", "Explain “March on Washington”.", MARCH),
        (f"# Sets\n\n## Union\n\n{UNION}", "$A", "Week — State the formula for union.", UNION),
    ],
    ids=["a name that is no person", "a formula under an older topic"],
)
def test_a_built_in_question_outlasts_an_edit_elsewhere(
    parts, swept, notes, text, opening, asked, key
):
    file = write(notes / "week.md", f"{text}\n\n## Later\n\nMore.\n")
    parts.work.indexer.sweep()
    question = put(parts, "week.md", opening, asked, key, source=BUILTIN)
    edit(file, "More.", "More to come.")
    assert swept(question).state == "active"
