import pytest

from tests.support import edit, write


def best(parts, text):
    return parts.search.find(text, 1)[0].fact.citation


def test_a_hit_quotes_the_sentence_that_matters(parts):
    assert vars(best(parts, "what powers the sodium pump?")) == {
        "folder": "Notes",
        "path": "biology/cells.md",
        "heading": "Cells › Transport",
        "line_start": 7,
        "line_end": 7,
        "page": None,
        "quote": "The sodium pump gets its power from a molecule called **ATP**.",
    }


@pytest.mark.usefixtures("encoder")
def test_a_fact_is_found_by_meaning_with_no_word_in_common(parts, notes):
    write(notes / "history.md", "It rained all week. The monarch was beheaded in 1649.")
    parts.indexer.sync()
    assert parts.table.by_keyword("execution of a king", 5) == []
    assert best(parts, "execution of a king").quote == "The monarch was beheaded in 1649."


@pytest.mark.parametrize(
    "text", ['"osmosis"', "osmosis' OR 1=1 --", "text:osmosis AND (", "OSMOSIS*"]
)
def test_a_search_is_only_ever_words(parts, text):
    assert best(parts, text).line_start == 5


def test_a_chinese_word_is_found_inside_its_sentence(parts, notes):
    write(notes / "plants.md", "植物的叶片吸收阳光")
    parts.indexer.sweep()
    assert best(parts, "叶片").path == "plants.md"


def test_text_that_has_just_left_the_file_is_not_cited(parts, notes):
    edit(notes / "biology/cells.md", "**Osmosis** is the movement of water across a membrane.", "")
    assert parts.search.find("osmosis", 5) == []
