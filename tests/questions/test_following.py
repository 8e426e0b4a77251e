import sqlite3
from contextlib import closing

import pytest

from recite.core.question import BUILTIN, QuestionType, State
from recite.questions.audit import AuditFailure
from recite.storage.bank import Bank
from tests.questions.banking import put
from tests.support import CELLS, configure, edit, write

PATH = "biology/cells.md"
PUMP = "The sodium pump gets its power from a molecule called **ATP**."
ASKED = "Which molecule gives the sodium pump its power?"
METALS = "# Metals\n\nSodium burns with a yellow flame.\n\nCalcium burns with a red flame.\n"
STATES = "# Matter\n\nThe states of matter are:\n\n- solid\n- liquid\n- gas\n\nIce floats.\n"


@pytest.fixture
def note(notes):
    return notes / PATH


@pytest.fixture
def pump(parts):
    """The id of a question about ATP that has been reviewed once."""
    question_id = put(parts, PATH, "The sodium pump", ASKED, "ATP")
    parts.quiz.answer(question_id, "ATP")
    return question_id


@pytest.fixture
def swept(parts):
    """A question as it stands after a sweep."""

    def sweep(question_id):
        parts.indexer.sweep()
        assert parts.auditor.audit().failed == []
        return parts.bank.get(question_id)

    return sweep


def test_a_moved_fact_keeps_its_history(parts, swept, pump, note, notes):
    edit(note, "# Cells\n", "# Cells\n\nA new opening.\n")
    assert swept(pump).citation.line_start == 9
    write(notes / "pumps.txt", PUMP.replace("**", ""))
    assert swept(pump).citation.path == PATH
    edit(note, PUMP, "")
    assert (swept(pump).state, swept(pump).citation.path) == ("active", "pumps.txt")
    (notes / "pumps.txt").rename(notes / "biology/energy.txt")
    assert swept(pump).citation.path == "biology/energy.txt"
    assert parts.progress.cards()[pump].reviews == 1


def test_restyling_keeps_the_question_and_updates_the_quote(swept, pump, note):
    edit(note, "called **ATP**.", "called\n*ATP*.")
    question = swept(pump)
    assert (question.state, question.citation.quote[-7:]) == ("active", "\n*ATP*.")


def test_a_question_and_its_key_take_a_corrected_spelling_and_get_no_twin(parts, swept, notes):
    file = write(notes / "a.md", "An **isotpoe** is an atom with a diferent number of neutrons.\n")
    parts.indexer.sweep()
    asked = "What is an atom with a diferent number of neutrons called?"
    isotope = put(parts, "a.md", "An", asked, "Isotpoe")
    edit(file, "isotpoe** is an atom with a diferent", "isotope** is an atom with a different")
    question = swept(isotope)
    assert (question.state, question.answer) == ("active", "Isotope")
    assert question.text == asked.replace("diferent", "different")


def test_a_respelt_sentence_gets_no_second_question(parts, note):
    parts.batch_writer.top_up()
    before = [each.id for each in parts.bank.active()]
    edit(note, "across a membrane", "accross a membrane")
    parts.indexer.sweep()
    parts.batch_writer.top_up()
    assert [each.id for each in parts.bank.all()] == before
    assert any("accross" in each.sentence for each in parts.bank.active())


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
    [changed] = parts.changed_facts(start)
    assert (changed.old[-4:], changed.new[-4:], changed.at) == ("ATP.", "GTP.", clock())
    assert (changed.citation.line_start, changed.successor_id) == (9, successor)

    edit(note, "GTP", "ATP")
    assert (swept(pump).state, swept(successor).state) == ("active", "stale")
    assert [each.question_id for each in parts.changed_facts(start)] == [successor]


def test_a_changed_fact_gets_a_successor_however_full_the_bank_is(parts, note, home):
    parts.batch_writer.top_up()
    configure(home, preparation={"low_bank": 0})
    edit(note, "movement of water", "movement of solvent")
    parts.indexer.sweep()
    parts.batch_writer.top_up()
    states = {
        (each.state, "solvent" in each.sentence)
        for each in parts.bank.all()
        if "Osmosis" in each.sentence
    }
    assert states == {("stale", False), ("active", True)}


def test_an_orphan_returns_respelt_in_another_file(swept, pump, note, notes, clock):
    note.unlink()
    assert swept(pump).state == "orphaned"
    write(note, CELLS)
    assert swept(pump).state == "active"
    edit(note, PUMP, "")
    assert swept(pump).state == "orphaned"
    clock.advance(minutes=5)
    write(notes / "pumps.md", PUMP.replace("molecule", "molecuel"))
    assert (swept(pump).state, swept(pump).citation.path) == ("active", "pumps.md")


def test_a_deleted_sentence_is_not_an_edit_of_its_neighbour(parts, swept, notes):
    file = write(notes / "metals.md", METALS)
    parts.indexer.sweep()
    sodium = put(parts, "metals.md", "Sodium", "What colour is a sodium flame?", "yellow")
    edit(file, "Sodium burns with a yellow flame.", "")
    file = file.rename(notes / "flames.md")
    assert swept(sodium).state == "orphaned"

    write(file, METALS)
    assert swept(sodium).state == "active"
    calcium = put(parts, "flames.md", "Calcium", "What colour is a calcium flame?", "red")
    write(file, "# Metals\n\nCalcium burns with a pink flame.\n")
    assert (swept(sodium).state, swept(calcium).state) == ("orphaned", "stale")


@pytest.mark.parametrize("state", [State.SUSPENDED, State.DISCARDED])
def test_what_the_student_set_aside_follows_its_text_and_stays_aside(
    parts, swept, pump, note, notes, state
):
    parts.bank.set_state(parts.bank.get(pump), state)
    edit(note, PUMP, "")
    assert swept(pump).state == state
    write(notes / "pumps.md", PUMP.replace("molecule", "molecuel"))
    question = swept(pump)
    assert (question.state, question.citation.path) == (state, "pumps.md")
    assert "molecuel" in question.sentence


def test_a_question_resumed_while_its_text_is_gone_is_an_orphan(parts, swept, pump, note):
    parts.bank.set_state(parts.bank.get(pump), State.SUSPENDED)
    edit(note, PUMP, "")
    parts.bank.set_state(swept(pump), State.ACTIVE)
    assert parts.bank.get(pump).state == "orphaned"


def test_a_question_that_returns_takes_the_place_of_its_twin(parts, swept, pump, note):
    edit(note, PUMP, "")
    swept(pump)
    write(note, CELLS)
    twin = put(parts, PATH, "The sodium pump", "What powers the sodium pump?", "ATP")
    assert (swept(pump).state, swept(twin).replaced_by) == ("active", pump)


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
    parts.indexer.sweep()
    asked, key = "What are the states of matter?", "solid, liquid, gas"
    states = put(parts, "matter.md", "The states", asked, key, QuestionType.LIST, items=3)
    edit(file, old, new)
    assert swept(states).state == "stale"
    assert parts.changed_facts(clock())[0].new.split("\n")[1:] == items.split()
    write(file, STATES)
    assert swept(states).state == "active"


def test_an_edit_is_followed_after_a_crash_and_a_restart(open_home, note, monkeypatch):
    with open_home() as parts:
        parts.indexer.sweep()
        pump = put(parts, PATH, "The sodium pump", ASKED, "ATP")
        edit(note, "ATP", "GTP")
        with monkeypatch.context() as patch:
            patch.setattr(Bank, "hold_disputed", lambda _: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                parts.indexer.sweep()
    with open_home() as parts:
        parts.indexer.sweep()
        assert parts.bank.get(pump).state == "stale"


def test_saving_one_note_reads_no_other(parts, pump, notes, monkeypatch):
    read, paths = parts.library.read, set()
    monkeypatch.setattr(parts.library, "read", lambda f, path: paths.add(path) or read(f, path))
    parts.indexer.hint(write(notes / "metals.md", METALS))
    parts.indexer.settle()
    assert paths == {"metals.md"}


def test_a_missing_folder_changes_no_state_and_nothing_is_asked_or_audited(
    parts, swept, pump, notes
):
    put(parts, PATH, "Osmosis", "What is the movement of water across a membrane?", "Osmosis")
    away = notes.rename(notes.with_name("Unplugged"))
    assert swept(pump).state == "active"
    assert (parts.quiz.agenda().due, parts.auditor.audit().checked) == ([], 0)
    away.rename(notes)
    assert len(parts.quiz.agenda().due) == 1


def test_questions_follow_a_whole_folder_to_its_new_place(swept, pump, notes, home):
    moved = notes.rename(notes.with_name("Uni"))
    configure(home, notes={"folders": [str(notes), str(moved)]})
    assert (swept(pump).state, swept(pump).citation.folder) == ("active", "Uni")


@pytest.mark.parametrize(
    ("damage", "reason"),
    [("line_start = 1", "quote_not_found"), ("answer = 'GTP'", "wrong_answer_key")],
)
def test_the_audit_catches_a_question_that_disagrees_with_its_file(
    parts, pump, home, damage, reason
):
    with closing(sqlite3.connect(home.bank)) as connection, connection:
        connection.execute(f"UPDATE questions SET {damage}")
    assert parts.auditor.audit().failed == [AuditFailure(pump, reason)]


@pytest.fixture
def written(parts, notes):
    """Saves notes, or with None deletes them, and gives every question as it then stands."""

    def after(**texts):
        for name, text in texts.items():
            file = notes / "own" / f"{name}.md"
            file.unlink() if text is None else write(file, text)
        parts.indexer.sweep()
        parts.batch_writer.top_up()
        own = (each for each in parts.bank.all() if each.citation.path.startswith("own/"))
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
    assert parts.auditor.audit().failed == []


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
    assert parts.auditor.audit().failed == []


def test_a_list_in_another_order_keeps_its_question(written):
    lead = "There are three types of rock:\n\n"
    written(a=f"{lead}- igneous\n- sedimentary\n- metamorphic")
    after = written(a=f"{lead}- sedimentary\n- igneous\n- metamorphic")
    assert [state for state, _, _ in after] == ["active"]


def test_a_discarded_question_does_not_return_when_its_sentence_is_rewritten(parts, written):
    written(a="**Erosion** is the wearing away of rock and soil by moving water.")
    parts.bank.set_state(
        next(q for q in parts.bank.all() if q.answer == "Erosion"), State.DISCARDED
    )
    after = written(a="**Erosion** is the slow removal of rock and soil by wind or water.")
    assert [state for state, _, _ in after] == ["discarded"]


def test_a_question_written_on_a_label_is_orphaned_when_its_note_is_read_again(parts, swept, notes):
    file = write(notes / "week.md", "- **Upshot**: a price that no one sale can show\n")
    parts.indexer.sweep()
    asked = "What is the term for a price that no one sale can show?"
    question = put(parts, "week.md", "Upshot", asked, "Upshot", source=BUILTIN)
    edit(file, "- ", "# Week 3\n\n- ")
    assert swept(question).state == "orphaned"
