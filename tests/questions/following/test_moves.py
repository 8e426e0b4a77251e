"""Facts that move, go and come back."""

import pytest

from recite.core.question import State
from tests.questions.banking import METALS, PATH, PUMP, put
from tests.support import CELLS, configure, edit, write


def test_a_moved_fact_keeps_its_history(parts, swept, pump, note, notes):
    edit(note, "# Cells\n", "# Cells\n\nA new opening.\n")
    assert swept(pump).citation.line_start == 9
    write(notes / "pumps.txt", PUMP.replace("**", ""))
    assert swept(pump).citation.path == PATH
    edit(note, PUMP, "")
    assert (swept(pump).state, swept(pump).citation.path) == ("active", "pumps.txt")
    (notes / "pumps.txt").rename(notes / "biology/energy.txt")
    assert swept(pump).citation.path == "biology/energy.txt"
    assert parts.store.progress.cards()[pump].reviews == 1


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


@pytest.mark.parametrize("state", [State.SUSPENDED, State.DISCARDED])
def test_what_the_student_set_aside_follows_its_text_and_stays_aside(
    parts, swept, pump, note, notes, state
):
    parts.store.bank.set_state(parts.store.bank.get(pump), state)
    edit(note, PUMP, "")
    assert swept(pump).state == state
    write(notes / "pumps.md", PUMP.replace("molecule", "molecuel"))
    question = swept(pump)
    assert (question.state, question.citation.path) == (state, "pumps.md")
    assert "molecuel" in question.sentence


def test_a_question_resumed_while_its_text_is_gone_is_an_orphan(parts, swept, pump, note):
    parts.store.bank.set_state(parts.store.bank.get(pump), State.SUSPENDED)
    edit(note, PUMP, "")
    parts.store.bank.set_state(swept(pump), State.ACTIVE)
    assert parts.store.bank.get(pump).state == "orphaned"


def test_a_question_that_returns_takes_the_place_of_its_twin(parts, swept, pump, note):
    edit(note, PUMP, "")
    swept(pump)
    write(note, CELLS)
    twin = put(parts, PATH, "The sodium pump", "What powers the sodium pump?", "ATP")
    assert (swept(pump).state, swept(twin).replaced_by) == ("active", pump)


def test_saving_one_note_reads_no_other(parts, pump, notes, monkeypatch):
    read, paths = parts.store.loader.read, set()
    monkeypatch.setattr(
        parts.store.loader, "read", lambda f, path: paths.add(path) or read(f, path)
    )
    parts.work.indexer.hint(write(notes / "metals.md", METALS))
    parts.work.indexer.read_changes()
    assert paths == {"metals.md"}


def test_a_missing_folder_changes_no_state_and_nothing_is_asked_or_audited(
    parts, swept, pump, notes
):
    put(parts, PATH, "Osmosis", "What is the movement of water across a membrane?", "Osmosis")
    away = notes.rename(notes.with_name("Unplugged"))
    assert swept(pump).state == "active"
    assert (parts.planning.planner.agenda().due, parts.questions.auditor.audit().checked) == ([], 0)
    away.rename(notes)
    assert len(parts.planning.planner.agenda().due) == 1


def test_questions_follow_a_whole_folder_to_its_new_place(swept, pump, notes, home):
    moved = notes.rename(notes.with_name("Uni"))
    configure(home, notes={"folders": [str(notes), str(moved)]})
    assert (swept(pump).state, swept(pump).citation.folder) == ("active", "Uni")
