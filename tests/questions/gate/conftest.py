"""Notes, and drafts on them, for the tests of the gate."""

import pytest

from recite.core.question import BUILTIN, Draft, QuestionType
from recite.core.schemas.status import ModelStatus
from recite.questions.finders import candidates_in
from recite.questions.rubrics import rubric_of
from tests.support import write

METALS = """\
# Metals

Metals conduct electricity because their electrons are free to move. Mercury boils at 357 °C.

Copper and silver are used in wiring. Iron is used in bridges. Lead is not magnetic.

The main properties of metals are:

- high density
- good conductivity
- shiny surface
"""
GERMAN = """\
# Zelle

Die **Osmose** ist die Diffusion von Wasser durch eine Membran.

Der Zellkern wurde im Jahr 1831 von Robert Brown entdeckt.
"""


@pytest.fixture
def notes(notes):
    write(notes / "metals.md", METALS)
    write(notes / "zelle.md", GERMAN)
    return notes


@pytest.fixture
def gate(parts):
    return parts.questions.gate


@pytest.fixture
def fact(parts):
    """The first with these words, as the files stand now."""

    def find(words):
        notes = (
            parts.store.loader.read(each.folder, each.path)
            for each in parts.store.catalogue.records()
        )
        return next(each for note in notes for each in note.facts() if words in each.text)

    return find


@pytest.fixture
def written(fact):
    """By the built-in writer, in its plain form, on the fact with these words."""

    def find(words):
        place = fact(words)
        found = next(e for e in candidates_in(place.note, place.passage) if words in e.fact.text)
        rubric = rubric_of(found.points, found.fact)
        return Draft(BUILTIN, found.type, found.question, found.key, found.fact, (), rubric)

    return find


@pytest.fixture
def draft(fact):
    text = "Which molecule gives the sodium pump its power?"
    return Draft("a-model", QuestionType.SHORT_ANSWER, text, "ATP", fact("ATP"))


@pytest.fixture
def no_models(parts, monkeypatch):
    for model in (
        parts.searching.models.reader,
        parts.searching.models.entailer,
        parts.searching.models.reranker,
    ):
        monkeypatch.setattr(model, "status", ModelStatus("", "waiting"))
    monkeypatch.setattr(parts.searching.models.entailer, "_recent", {})
