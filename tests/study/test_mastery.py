import pytest

from recite.server.routes.topics import get_maps, get_mastery
from recite.study.weakness import weak_passages
from tests.study.geology import as_separate_notes
from tests.support import configure, write


def answer_all(parts, questions, *, right):
    for question in questions:
        parts.quiz.answer(question.id, question.answer if right else None)


def cells(parts):
    (row,) = get_mastery(parts, "biology")
    return row


@pytest.mark.usefixtures("bank")
def test_an_untested_topic_has_no_recall(parts, notes):
    write(notes / "art/Fresco.md", "Wet plaster.")
    parts.indexer.sweep()
    assert [(r.topic, r.recall, r.questions, r.reviews, r.level) for r in get_mastery(parts)] == [
        ("Fresco", None, 0, 0, "untested"),
        ("Cells", None, 4, 0, "untested"),
    ]


def test_one_right_answer_does_not_speak_for_a_topic(parts, bank):
    answer_all(parts, [bank["ATP"]], right=True)
    assert (cells(parts).tested, cells(parts).level) == (1, "partly_tested")


def test_recall_fades(parts, bank, clock):
    answer_all(parts, bank.values(), right=True)
    rows = []
    for days in (0, 10, 100):
        clock.advance(days=days)
        rows.append(cells(parts))
    assert [row.level for row in rows] == ["strong", "fair", "weak"]
    assert 1 > rows[0].recall > rows[1].recall > rows[2].recall


def test_a_topic_that_was_just_missed_is_weak(parts, bank):
    answer_all(parts, bank.values(), right=False)
    row = cells(parts)
    assert (row.level, row.missed, row.reviews) == ("weak", 4, 4)
    assert row.recall < 0.8


def test_only_weak_topics_want_more_questions(parts, bank, notes):
    as_separate_notes(notes)
    parts.indexer.sweep()
    parts.topics.settle(60)
    answer_all(parts, bank.values(), right=True)
    assert weak_passages(parts.quiz) == {}
    answer_all(parts, [bank["ATP"], bank["Ribosome"]], right=False)
    own = parts.catalogue.keys_of(parts.catalogue.below(bank["ATP"].folder, "biology"))
    assert weak_passages(parts.quiz) == dict.fromkeys(own, 0.5)


def test_the_map_has_the_students_links_and_no_archived_subject(parts, notes, home):
    as_separate_notes(notes)
    configure(home, subjects={"biology": {"archived": True}})
    parts.indexer.sweep()
    (found,) = get_maps(parts)
    assert [node.notes[0].path for node in found.topics] == [
        f"geology/{node.topic}.md" for node in found.topics
    ]
    linked = [(edge.source, edge.target, edge.weight) for edge in found.edges if edge.linked]
    assert linked == [("Earthquakes", "Volcanoes", 1)]
