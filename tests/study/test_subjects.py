"""However a subject's name is capitalised, and its accents encoded, it is one subject."""

import json

import pytest
from pydantic import TypeAdapter

from recite.core.config import load
from recite.core.errors import ConfigError
from recite.core.schemas.quiz import Session
from recite.core.schemas.sharing import AnkiRequest
from recite.core.subject import Subject
from recite.server.routes.anki import export_to_anki
from recite.study.mastery import mastery_in_scope
from tests.server.routing import called
from tests.support import configure, write

COMPOSED, DECOMPOSED, TYPED = "G\u00e9ologie", "ge\u0301ologie", "G\u00c9OLOGIE"


@pytest.mark.parametrize(
    ("one", "other"), [("Biology", "biology "), (COMPOSED, DECOMPOSED), ("Maße", "MASSE")]
)
def test_two_spellings_are_one_subject(one, other):
    assert Subject(one) == other
    assert (other != Subject(one)) is False
    assert len({Subject(one), Subject(other)}) == 1


def test_an_accent_makes_another_subject_and_case_does_not_decide_the_order():
    assert Subject(COMPOSED) != "Geologie"
    assert sorted(map(Subject, ["Zoology", "art"])) == ["art", "Zoology"]


def test_a_subject_is_serialised_as_it_was_spelt():
    adapter = TypeAdapter(dict[Subject, Subject])
    stored = adapter.dump_json({Subject(COMPOSED): Subject(DECOMPOSED)})
    assert json.loads(stored) == {COMPOSED: DECOMPOSED}
    assert adapter.validate_json(stored)[Subject(TYPED)] == TYPED


def test_the_configuration_has_one_table_for_a_subject(home):
    home.create()
    configure(home, subjects={DECOMPOSED: {"archived": True}})
    assert load(home.config_file).subject(TYPED).archived
    configure(home, subjects={COMPOSED: {"archived": True}})
    with pytest.raises(ConfigError, match="one subject"):
        load(home.config_file)


def test_folders_of_two_spellings_are_studied_as_one_subject(open_home, home, clock, tmp_path):
    first, second = tmp_path / "Year 1", tmp_path / "Year 2"
    write(first / COMPOSED / "rocks.md", "- **Basalt**: a dark rock that forms from cooled lava.")
    write(second / DECOMPOSED / "ice.md", "- **Moraine**: a ridge of debris left by a glacier.")
    configure(
        home,
        notes={"folders": [str(first), str(second)]},
        subjects={TYPED: {"exam": f"{clock.now.year + 1}-06-14"}},
    )
    with open_home() as parts:
        parts.work.indexer.sweep()
        parts.work.batch_writer.top_up()
        parts.planning.topics.wait_for_latest(30)
        questions, planner = parts.store.bank.all(), parts.planning.planner
        assert len({each.folder for each in questions}) == 2

        (summary,) = parts.planning.settings.scope().subjects
        assert (summary.notes, summary.questions) == (2, len(questions))
        assert str(summary.name) in {COMPOSED, DECOMPOSED}
        assert len(parts.planning.exams.all()) == len(parts.searching.search.subjects()) == 1
        assert len(parts.searching.search.find("rock or glacier", 5, TYPED)) == 2

        rows = mastery_in_scope(planner)
        assert {row.subject for row in rows} == {Subject(TYPED)}
        assert sum(row.questions for row in rows) == len(questions)

        asked = []
        while prompt := parts.study.quiz.next(asked, session=Session(subject=TYPED)):
            asked.append(prompt.id)
        assert len({parts.store.bank.get(each).folder for each in asked}) == 2

        deck = called(
            export_to_anki, parts, AnkiRequest(path=tmp_path / "deck.apkg", subject=TYPED)
        )
        assert list(deck.decks.values()) == [len(questions)]

        parts.planning.settings.archive(COMPOSED, archived=True)
        assert (planner.questions(), list(parts.store.config().subjects)) == ([], [TYPED])
