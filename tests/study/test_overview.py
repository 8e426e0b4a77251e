import pytest

from recite.server.routes.topics import get_overview
from tests.server.routing import called
from tests.study.geology import CHAPTERS, as_one_note, as_separate_notes
from tests.support import assert_cites_the_file, edit, write


@pytest.fixture
def overview(parts):
    def of(*names):
        parts.work.indexer.sweep()
        return called(get_overview, parts, *names)

    return of


@pytest.mark.parametrize("lay_out", [as_separate_notes, as_one_note])
def test_each_theme_is_told_by_its_definition(overview, notes, lay_out):
    lay_out(notes)
    found = overview("GEOLOGY")
    assert sorted(each.name for each in found.themes) == sorted(CHAPTERS)
    for theme in found.themes:
        assert theme.text.split()[1] in theme.name.lower()
        assert_cites_the_file(vars(theme.citation), notes)


def test_themes_connect_where_one_links_to_another_or_names_it(overview, notes):
    as_separate_notes(notes)
    found = overview("geology").connections
    assert [(each.source, each.target, each.through) for each in found] == [
        ("Glaciers", "Rivers", "Rivers"),
        ("Volcanoes", "Earthquakes", "tremors"),
    ]
    assert "[[Earthquakes|tremors]]" in found[1].citation.quote
    for each in found:
        assert_cites_the_file(vars(each.citation), notes)


def test_a_topic_shows_its_terms_and_its_ties_to_the_rest(overview, notes):
    as_separate_notes(notes)
    found = overview("geology", "river")
    assert (found.topic, [each.name for each in found.themes]) == ("Rivers", ["Rivers", "Meander"])
    assert [(each.source, each.target) for each in found.connections] == [("Glaciers", "Rivers")]


def test_a_topic_with_headings_has_those_as_themes(overview, notes):
    edit(notes / "biology/cells.md", "## Parts", "## Organelles")
    found = overview("biology", "cells")
    assert [each.name for each in found.themes] == ["Transport", "Organelles"]


def test_it_quotes_the_file_as_it_is_now(parts, overview, notes):
    overview("biology")
    edit(notes / "biology/cells.md", "# Cells\n", "# Cells\n\n\n\n")
    (theme,) = called(get_overview, parts, "biology").themes
    assert_cites_the_file(vars(theme.citation), notes)


def test_notes_with_nothing_to_quote_have_no_themes(overview, notes):
    write(notes / "art/todo.md", "# Fresco\n\nWhy?\n\n```\nwet plaster takes the paint in\n```\n")
    write(notes / "art/empty.md", "")
    assert overview("art").themes == []


def test_no_theme_quotes_an_embed(overview, notes):
    embedding = "A **fresco** is a painting ![[wall.png]] made on wet lime plaster."
    write(notes / "art/Fresco.md", f"{embedding}\n\nThe pigment binds as the wet plaster dries.\n")
    assert [each.citation.line_start for each in overview("art").themes] == [3]
