import shutil

import pytest

from recite.server.routes.topics import get_coverage, get_mastery
from recite.study.mastery import weak_passages
from tests.questions.banking import put
from tests.server.routing import called
from tests.study.geology import as_separate_notes
from tests.support import CELLS, configure, write


def answer_all(parts, questions, *, right):
    for question in questions:
        parts.study.quiz.answer(question.id, question.answer if right else None)


def cells(parts):
    (row,) = called(get_mastery, parts, "biology")
    return row


@pytest.mark.usefixtures("bank")
def test_an_untested_topic_has_no_recall(parts, notes):
    write(notes / "art/Fresco.md", "Wet plaster.")
    parts.work.indexer.sweep()
    assert [
        (r.topic, r.recall, r.questions, r.reviews, r.level) for r in called(get_mastery, parts)
    ] == [
        ("Fresco", None, 0, 0, "untested"),
        ("Cells", None, 4, 0, "untested"),
    ]


def test_one_right_answer_does_not_speak_for_a_topic(parts, bank):
    answer_all(parts, [bank["ATP"]], right=True)
    assert (cells(parts).tested, cells(parts).level) == (1, "partly_tested")
    assert (cells(parts).sections, cells(parts).with_questions, cells(parts).reviewed) == (2, 2, 1)
    assert cells(parts).recall < 1 / 4 < 0.9 < cells(parts).tested_recall


def test_a_topic_is_strong_only_when_it_has_been_recalled_on_two_days(parts, notes, clock):
    write(notes / "biology/cells.md", "The human heart has 4 chambers.\n")
    parts.work.indexer.sweep()
    only = put(parts, "biology/cells.md", "The", "How many chambers has the heart?", "4")
    for _ in range(3):
        parts.study.quiz.answer(only, "4")
        assert (cells(parts).level, cells(parts).recall < 0.85) == ("fair", True)
    clock.advance(days=2)
    parts.study.quiz.answer(only, "4")
    assert cells(parts).level == "strong"


def test_a_section_without_a_question_is_unknown_unless_it_teaches_nothing(parts, bank, notes):
    answer_all(parts, bank.values(), right=True)
    before = cells(parts).recall
    more = "\n## Size\n\nMost are small.\n\n## Age\n\nSome last.\n\n## Homework\n\nRead on.\n"
    write(notes / "biology/cells.md", CELLS + more)
    parts.work.indexer.sweep()
    row = cells(parts)
    assert (row.sections, row.with_questions, row.level) == (4, 2, "partly_tested")
    assert row.recall == pytest.approx(before / 2, abs=0.001)


def test_a_long_note_without_headings_has_several_sections(parts, notes):
    lines = [f"Kiln {n} is fired for {n + 2} hours, " + "slowly and evenly " * 30 for n in range(9)]
    write(notes / "art/kilns.md", "\n\n".join(lines))
    parts.work.indexer.sweep()
    ids = [put(parts, "art/kilns.md", f"Kiln {n}", f"Kiln {n}?", str(n + 2)) for n in (0, 1, 8)]
    parts.study.quiz.answer(ids[-1], None)
    (row,) = called(get_coverage, parts, "Art")
    counts = {"sections": 3, "with_questions": 2, "reviewed": 1}
    assert vars(row) == {"subject": "art", "path": "art/kilns.md", **counts}


def test_a_folder_that_is_unplugged_changes_no_figure(parts, bank, notes):
    answer_all(parts, bank.values(), right=True)
    before = cells(parts)
    shutil.rmtree(notes)
    parts.work.indexer.sweep()
    assert cells(parts) == before


def test_recall_fades(parts, bank, clock):
    answer_all(parts, bank.values(), right=True)
    clock.advance(days=2)
    answer_all(parts, bank.values(), right=True)
    rows = []
    for days in (0, 30, 300):
        clock.advance(days=days)
        rows.append(cells(parts))
    assert [row.level for row in rows] == ["strong", "fair", "weak"]
    assert 1 > rows[0].recall > rows[1].recall > rows[2].recall


def test_a_topic_that_was_just_missed_is_weak(parts, bank):
    answer_all(parts, bank.values(), right=False)
    row = cells(parts)
    assert (row.level, row.missed, row.reviews) == ("weak", 4, 4)
    assert row.recall == 0


def test_only_weak_topics_want_more_questions(parts, bank, notes):
    as_separate_notes(notes)
    parts.work.indexer.sweep()
    parts.planning.topics.wait_for_latest(60)
    answer_all(parts, bank.values(), right=True)
    assert weak_passages(parts.planning.planner, parts.planning.topics) == {}
    answer_all(parts, [bank["ATP"], bank["Ribosome"]], right=False)
    own = parts.store.catalogue.keys_of(parts.store.catalogue.below(bank["ATP"].folder, "biology"))
    assert weak_passages(parts.planning.planner, parts.planning.topics) == dict.fromkeys(own, 0.5)


def test_an_archived_subject_has_no_figures(parts, notes, home):
    as_separate_notes(notes)
    configure(home, subjects={"biology": {"archived": True}})
    parts.work.indexer.sweep()
    topics, files = called(get_mastery, parts), called(get_coverage, parts)
    assert [f"geology/{row.topic}.md" for row in topics] == [row.path for row in files]
    assert [row.subject for row in files] == ["geology"] * 5
