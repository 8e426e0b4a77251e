import sqlite3
from contextlib import closing

import pytest

from recite.questions.audit import Failure, audit
from tests.support import CELLS, configure, edit, write

PUMP = "The sodium pump gets its power from a molecule called **ATP**."


@pytest.fixture
def note(notes):
    return notes / "biology/cells.md"


@pytest.fixture
def after_sync(parts, bank):
    """The question about ATP, reviewed once, as it stands after a sweep."""
    question_id = bank["ATP"].id
    parts.quiz.answer(question_id, "ATP")

    def sweep():
        parts.indexer.sweep()
        assert audit(parts.library, parts.bank).failed == []
        assert parts.progress.cards()[question_id].reviews == 1
        return parts.bank.get(question_id)

    return sweep


def test_a_citation_follows_its_line_down_the_file(after_sync, note):
    edit(note, "# Cells\n", "# Cells\n\nA new opening.\n")
    assert after_sync().citation.line_start == 9


def test_a_moved_fact_keeps_its_history(after_sync, note, notes):
    edit(note, PUMP, "")
    write(notes / "pumps.txt", PUMP.replace("**", ""))
    question = after_sync()
    assert (question.state, question.citation.path) == ("active", "pumps.txt")


def test_a_fact_copied_first_and_cut_later_is_followed(after_sync, note, notes):
    write(notes / "pumps.md", PUMP)
    assert after_sync().citation.path == "biology/cells.md"
    edit(note, PUMP, "")
    assert after_sync().citation.path == "pumps.md"


def test_restyling_keeps_the_question_and_updates_the_quote(after_sync, note):
    edit(note, "called **ATP**.", "called\n*ATP*.")
    question = after_sync()
    assert (question.state, question.citation.quote[-7:]) == ("active", "\n*ATP*.")


def test_a_changed_fact_makes_its_question_stale_and_gets_a_successor(parts, after_sync, note):
    edit(note, "ATP", "GTP")
    assert after_sync().state == "stale"
    parts.preparer.top_up()
    assert [each.answer for each in parts.bank.active() if "pump" in each.text] == ["GTP"]


def test_an_orphan_returns_with_its_text(after_sync, note):
    note.unlink()
    assert after_sync().state == "orphaned"
    write(note, CELLS)
    assert after_sync().state == "active"


def test_a_missing_folder_changes_no_state_and_nothing_is_asked_or_audited(
    parts, after_sync, notes
):
    away = notes.rename(notes.with_name("Unplugged"))
    assert after_sync().state == "active"
    assert (parts.quiz.agenda().due, audit(parts.library, parts.bank).checked) == ([], 0)
    away.rename(notes)
    assert len(parts.quiz.agenda().due) == 3


@pytest.mark.parametrize(
    ("damage", "reason"),
    [("line_start = 1", "quote_not_found"), ("answer = 'GTP'", "wrong_answer_key")],
)
def test_the_audit_catches_a_question_that_disagrees_with_its_file(
    parts, bank, home, damage, reason
):
    with closing(sqlite3.connect(home.bank)) as connection, connection:
        connection.execute(f"UPDATE questions SET {damage} WHERE answer = 'ATP'")
    assert audit(parts.library, parts.bank).failed == [Failure(bank["ATP"].id, reason)]


def test_questions_follow_a_whole_folder_to_its_new_place(parts, after_sync, notes, home):
    moved = notes.rename(notes.with_name("Uni"))
    configure(home, notes={"folders": [str(notes), str(moved)]})
    assert after_sync().citation.folder == "Uni"
    assert len(parts.quiz.agenda().due) == 3
