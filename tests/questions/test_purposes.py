import pytest

from recite.notes.library import Library
from recite.notes.note import Folder
from recite.questions.writers.purposes import purposes_in
from tests.support import write


@pytest.fixture
def asked(tmp_path):
    def found_in(text):
        write(tmp_path / "note.md", text)
        note = Library(tmp_path / "cache").read(Folder(tmp_path, "Notes"), "note.md")
        return [(each.question, each.key) for each in purposes_in(note, note.passages[0])]

    return found_in


def test_a_purpose_is_a_why_question(asked):
    ((question, key),) = asked(
        "Farmers rotate their crops in order to restore nitrogen to the soil."
    )
    assert question.lower() == "explain why farmers rotate their crops."
    assert key == "in order to restore nitrogen to the soil"


def test_a_means_is_a_how_question(asked):
    ((question, key),) = asked("Central banks reduce inflation by raising the rate of interest.")
    assert question.lower() == "explain how central banks reduce inflation."
    assert key == "by raising the rate of interest"


@pytest.mark.parametrize(
    "text",
    [
        "They rotate their crops in order to restore nitrogen to the soil.",
        "A levee is a bank that helps to prevent floods in the lower valley.",
        "Wash the beaker twice in order to remove all traces of the acid.",
        "Farmers rotate their crops in order to fix this.",
    ],
)
def test_a_sentence_that_would_make_a_poor_question_is_left(asked, text):
    assert asked(text) == []
