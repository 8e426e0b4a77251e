import pytest

from tests.support import write


@pytest.fixture
def asked(open_home, notes):
    def questions_on(text, name="note.md"):
        (notes / "biology/cells.md").unlink()
        write(notes / name, text)
        with open_home() as parts:
            parts.indexer.sweep()
            parts.preparer.top_up()
            return [(question.text, question.answer) for question in parts.bank.all()]

    return questions_on


@pytest.mark.parametrize(
    ("text", "question", "key"),
    [
        (
            "A **tariff** is a tax on goods that are imported.",
            "What is a tariff?",
            "a tax on goods that are imported",
        ),
        (
            "- **Stanza**: a group of lines within a poem.",
            "Which term matches this: “a group of lines within a poem”?",
            "Stanza",
        ),
        (
            "Tort: A tort is a civil wrong that causes loss.",
            "What is a tort?",
            "a civil wrong that causes loss",
        ),
        (
            "A lake cut off from a river bend is called an oxbow.",
            "A lake cut off from a river bend is called a(n) _____.",
            "oxbow",
        ),
        (
            "Arches are locked in place by a **keystone.** Keystones vary.",
            "Arches are locked in place by a(n) _____.",
            "keystone",
        ),
    ],
)
def test_definitions_and_key_terms_become_questions(asked, text, question, key):
    assert asked(text) == [(question, key)]


def test_plain_text_yields_questions_too(asked):
    text = "Tariffs\n-------\nA tariff is a tax on goods that are imported.\n"
    assert [question for question, _ in asked(text, "note.txt")] == ["What is a tariff?"]


@pytest.mark.parametrize(
    "text",
    [
        "The old bridge design has a **major flaw** in strong winds.",
        "**Note:** bring a calculator and a ruler to the lab.",
        "**Test**: add lime water to the gas.\n\n**Test**: hold a lit splint near it.",
        "This process of slow chemical change is called rusting.",
        "The part shown in the diagram near the top is called the stigma.",
        "We will build a structure with fast lookups called a trie.",
        "---\nsummary: A tariff is a tax on goods that are imported.\n---\n",
        "```\nA lake cut off from a river bend is called an oxbow.\n```",
        "See https://example.org/some/long/path/to/a/page for https details.",
    ],
)
def test_text_with_nothing_to_ask_yields_nothing(asked, text):
    assert asked(text) == []
