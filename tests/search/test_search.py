import pytest

from recite.core.errors import RequestError
from recite.notes.sample import install_sample
from recite.search.search import fuse
from tests.support import configure, edit, unavailable, write


def best(parts, text):
    return parts.searching.search.best_fact(parts.searching.search.find(text, 1)[0], text).citation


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


@pytest.mark.usefixtures("models")
def test_a_fact_is_found_by_meaning_with_no_word_in_common(parts, notes):
    write(notes / "history.md", "It rained all week. The monarch was beheaded in 1649.")
    parts.work.indexer.sync()
    assert parts.searching.table.by_keyword("execution of a king", 5) == []
    assert best(parts, "execution of a king").quote == "The monarch was beheaded in 1649."


@pytest.mark.parametrize(
    "text", ['"osmosis"', "osmosis' OR 1=1 --", "text:osmosis AND (", "OSMOSIS*"]
)
def test_a_search_is_only_ever_words(parts, text):
    assert best(parts, text).line_start == 5


def test_a_chinese_word_is_found_inside_its_sentence(parts, notes):
    write(notes / "plants.md", "植物的叶片吸收阳光")
    parts.work.indexer.sweep()
    assert best(parts, "叶片").path == "plants.md"


def test_text_that_has_just_left_the_file_is_not_cited(parts, notes):
    edit(notes / "biology/cells.md", "**Osmosis** is the movement of water across a membrane.", "")
    assert parts.searching.search.find("osmosis", 5) == []


@pytest.mark.usefixtures("models")
def test_every_passage_has_a_real_vector_and_is_found_by_it_alone(parts, notes):
    install_sample(notes / "sample")
    parts.work.indexer.sync()
    for record in parts.store.catalogue.records():
        for passage in parts.store.loader.read(record.folder, record.path).passages:
            assert parts.searching.search.by_meaning(passage.text, 1) == [passage.key]


@pytest.mark.usefixtures("models")
def test_the_reranker_puts_the_passage_that_answers_above_one_that_only_repeats_the_words(
    parts, notes
):
    write(notes / "a.md", "Who painted the chapel ceiling? Look up who painted the chapel ceiling.")
    write(notes / "b.md", "Michelangelo spent four years painting the vault of the Sistine Chapel.")
    parts.work.indexer.sync()
    question = "Who painted the ceiling of the Sistine Chapel?"
    by_keyword = list(
        parts.searching.search.hits(fuse([parts.searching.table.by_keyword(question, 2)]))
    )
    assert [hit.note.path for hit in by_keyword] == ["a.md", "b.md"]
    assert parts.searching.search.reranked(question, by_keyword)[0].note.path == "b.md"


def test_a_subject_narrows_the_search_and_an_unknown_one_is_refused(parts, notes):
    write(notes / "Bob's chemistry/water.md", "Reverse osmosis makes fresh water.")
    parts.work.indexer.sweep()
    hits = parts.searching.search.find("osmosis", 5, "bob's Chemistry")
    assert [hit.note.path for hit in hits] == ["Bob's chemistry/water.md"]
    with pytest.raises(RequestError, match="Your subjects are: biology, Bob's chemistry"):
        parts.searching.search.find("osmosis", 5, "history")


def test_the_multilingual_embedder_finds_german_by_meaning_and_history_is_kept(
    parts, bank, home, notes
):
    write(
        notes / "geschichte.md", "Der Monarch wurde 1649 enthauptet.\n\nEs regnete die ganze Woche."
    )
    parts.study.quiz.answer(bank["ATP"].id, "ATP")
    parts.work.indexer.sync()
    configure(home, search={"embedder": "multilingual"})
    parts.work.indexer.sync()
    if problem := parts.searching.models.embedder().status.problem:
        unavailable(problem)
    assert parts.work.indexer.embedded == 2 * len(parts.searching.table)
    assert best(parts, "Hinrichtung eines Königs").quote == "Der Monarch wurde 1649 enthauptet."
    assert {each.answer: each for each in parts.store.bank.all()} == bank
    assert parts.store.progress.cards()[bank["ATP"].id].reviews == 1


def test_an_ollama_embedder_gets_its_task_prefixes(parts, home, fake_ollama):
    configure(home, search={"embedder": "ollama"}, writer={"url": fake_ollama.url})
    parts.work.indexer.sync()
    parts.searching.search.find("osmosis", 1)
    *passages, query = (
        text for each in fake_ollama.sent_to("/api/embed") for text in each["input"]
    )
    assert [text[:17] for text in passages] == ["search_document: "] * 3
    assert query == "search_query: osmosis"


def test_without_its_ollama_embedder_search_goes_by_keyword_and_says_why(parts, home, fake_ollama):
    fake_ollama.shown = 404, {"error": "model not found"}
    configure(home, search={"embedder": "ollama"}, writer={"url": fake_ollama.url})
    parts.work.indexer.sync()
    assert best(parts, "osmosis").line_start == 5
    assert "ollama pull nomic-embed-text" in parts.searching.models.embedder().status.problem


def test_a_subject_is_searched_to_its_end_however_well_others_match(parts, notes):
    lines = (f"Osmosis moves water, as osmosis test {number} shows." for number in range(25))
    write(notes / "biology/tests.md", "\n\n".join(lines))
    write(notes / "history/kings.md", "The monarch was beheaded in 1649.")
    parts.work.indexer.sync()
    (key,) = parts.searching.search.by_meaning("osmosis moves water", 1, "history")
    assert [record.path for record in parts.store.catalogue.holding_passage(key)] == [
        "history/kings.md"
    ]
    assert len(parts.searching.search.by_meaning("osmosis moves water", 2, "biology")) == 2
