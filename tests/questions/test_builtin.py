import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recite.core.document import Document
from recite.core.note import Folder, Note
from recite.notes.cards.marking import with_cards
from recite.notes.readers import markdown
from recite.questions.finders import candidates_in
from recite.questions.writers.builtin import forms_of
from tests.support import write

FEET = """\
# Metre

- **Iamb**: a foot with a weak syllable and then a strong one.
- **Trochee**: a foot that opens with its stress and ends on a weak beat.
- **Dactyl**: a foot of three syllables with the stress on the first.
- **Spondee**: a foot made of two equally heavy syllables.
"""


def found_in(text, name="note.md"):
    document = with_cards(Document(text, tuple(markdown.read(text))))
    note = Note(Folder(None, "Notes"), name, "", document, has_lines=True)
    return [each for passage in note.passages for each in candidates_in(note, passage)]


def asked(text):
    return [(each.question, each.key) for each in found_in(text)]


FACTS = [
    (
        "A **tariff** is a tax on goods that are imported.",
        "What is a tariff?",
        "a tax on goods that are imported",
    ),
    (
        "Tort: A tort is a civil wrong that causes loss to another person.",
        "What is the term for a civil wrong that causes loss to another person?",
        "tort",
    ),
    (
        "- **Keystone**: locks the curved stones of an arch into place.",
        "What locks the curved stones of an arch into place?",
        "Keystone",
    ),
    (
        "A lake cut off from a river bend is called an oxbow.",
        "What is the term for a lake cut off from a river bend?",
        "oxbow",
    ),
    (
        "## Inflation\n\na lasting rise in the general level of prices",
        "What is meant by “Inflation”?",
        "a lasting rise in the general level of prices",
    ),
    (
        "Glaciers leave **moraines** (ridges of loose rock and soil along a valley) behind.",
        "Which term means “ridges of loose rock and soil along a valley”?",
        "moraines",
    ),
    (
        "Deserts are cold at night because dry air holds little heat.",
        "Explain why deserts are cold at night.",
        "dry air holds little heat",
    ),
    (
        "Soil erosion can be reduced by planting hedges along the slope.",
        "Soil erosion can be reduced by _____.",
        "planting hedges along the slope",
    ),
    (
        "There are three types of rock:\n\n- igneous\n- sedimentary\n- metamorphic",
        "Name the three types of rock.",
        "igneous, sedimentary, metamorphic",
    ),
    (
        "## Stages of a butterfly\n\n1. egg\n2. larva\n3. pupa\n4. adult",
        "Stages of a butterfly: give the 4 steps in order.",
        "egg → larva → pupa → adult",
    ),
    ("Profit = revenue - total cost", "State the formula for profit.", "revenue - total cost"),
    (
        "| Country | Currency |\n|---|---|\n| Poland | zloty |",
        "What is the currency of Poland?",
        "zloty",
    ),
    (
        "## Scurvy\n\nTreatment: fresh citrus fruit",
        "What is the treatment of scurvy?",
        "fresh citrus fruit",
    ),
    (
        "Gresham's law states that bad money drives out good money.",
        "What does Gresham's law state?",
        "bad money drives out good money",
    ),
    (
        "The Treaty of Wanghia was signed in 1844.",
        "In which year was the Treaty of Wanghia signed?",
        "1844",
    ),
    (
        "- 1815 - Napoleon is defeated at Waterloo",
        "Give the year: Napoleon is defeated at Waterloo.",
        "1815",
    ),
    (
        "We track gross domestic product (GDP). GDP can fall.",
        "What does GDP stand for?",
        "gross domestic product",
    ),
    (
        "The stones of an arch are locked in place by a central **keystone.** Keystones vary.",
        "The stones of an arch are locked in place by a central _____.",
        "keystone",
    ),
    (
        "Definition: A number $n$ is **perfect** if $n$ equals the sum of its proper divisors.",
        "When is a number $n$ perfect?",
        "if $n$ equals the sum of its proper divisors",
    ),
    (
        "Say's law: supply always creates its own demand.",
        "State Say's law.",
        "supply always creates its own demand",
    ),
    (
        "Lenders ask for **collateral**, an asset that a borrower pledges against a loan.",
        "What is the term for an asset that a borrower pledges against a loan?",
        "collateral",
    ),
    ("- **Empty set**: $\\emptyset$", "Empty set = ?", "$\\emptyset$"),
    ("Q: Who wrote Emma?\nA: Jane Austen", "Who wrote Emma?", "Jane Austen"),
    ("Q: What do leaves make?\nA: Glucose\nOxygen", "What do leaves make?", "Glucose, Oxygen"),
    ("Q: Name the poles.\nA: Two:\n- north\n- south", "Name the poles.", "Two: north, south"),
    (
        "- Low v High (1901): silence never amounts to accepting an offer",
        "Which case is the authority for “silence never amounts to accepting an offer”?",
        "Low v High",
    ),
    ("Who wrote Emma? :: Jane Austen", "Who wrote Emma?", "Jane Austen"),
    ("caesura :: a pause in a line", "What is meant by “caesura”?", "a pause in a line"),
    (
        "Ein **Zoll** ist eine Abgabe, die auf eingeführte Waren erhoben wird.",
        "Was versteht man unter „Zoll“?",
        "eine Abgabe, die auf eingeführte Waren erhoben wird",
    ),
    (
        "**Arancel**: el impuesto que se cobra por las mercancías de la aduana.",
        "¿Qué se entiende por «Arancel»?",
        "el impuesto que se cobra por las mercancías de la aduana",
    ),
]


@pytest.mark.parametrize(("text", "question", "key"), FACTS)
def test_a_fact_of_a_known_shape_becomes_a_question(text, question, key):
    assert asked(text) == [(question, key)]


def test_every_shape_of_fact_passes_the_gate(parts, notes):
    (notes / "biology/cells.md").unlink()
    for number, (text, _, _) in enumerate(FACTS):
        write(notes / f"note-{chr(ord('a') + number)}.md", text)
    parts.work.indexer.sync()
    facts = [
        found
        for record in parts.store.catalogue.records()
        for note in [parts.store.loader.read(record.folder, record.path)]
        for found in candidates_in(note, note.passages[0])
    ]
    entries = [parts.questions.gate.admit(forms_of(found)[0]) for found in facts]
    assert len(entries) == len(FACTS)
    assert [(e.question, e.reason) for e in entries if e.reason not in {None, "duplicate"}] == []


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
        "- [ ] **Essay plan**: a list of the sources that the argument needs",
        "## Contents\n\n- **Trade**: the reasons for which countries buy from each other",
        "- [[Trade]]: the reasons for which countries buy from each other",
        "## Example 2\n\nA **tariff** is a tax on goods that are imported.",
        "Profit = 120 - 45",
        "A **spreadsheet** is a very useful tool for keeping track of money.",
        "There are three types of rock:\n\n- igneous\n- sedimentary",
        "Q: Who wrote Emma?\nA:\n\nThe essay needs more sources.",
        "up:: [[Index]]",
        "- **Citrus fruit**: e.g., lemon, lime, orange, grapefruit and pomelo",
        "## Loops\n\nGreeting: Glenn\n\nGreeting: Sally",
        "Q: Which gas burns? A: hydrogen B: nitrogen C: argon",
        "Use std::map here.",
        "- **Save and quit**: `ctrl+x ctrl+c`",
        "## Dating of rocks\n\nThere are two approaches to finding the age of a layer.",
        "## Uses of a tariff\n\n- it raises money for the state\n- effect on prices: TODO",
        "Main principle: a buyer pays less when sellers compete.",
        "# $p$ and $q$\n\n| $p$ | $q$ |\n|---|---|\n| $0$ | $1$ |\n| $1$ | $0$ |",
        "Some text.\n\n::: details An experiment",
        "# Scalar or vector\n\n| Scalar | Vector |\n|---|---|\n| mass | weight |",
    ],
)
def test_text_with_nothing_to_ask_yields_nothing(text):
    assert asked(text) == []


def test_cards_on_neighbouring_lines_stay_apart():
    text = "enjambment :: a sentence that runs on past the end of its line of verse\nfoot :: a unit"
    assert [key for _, key in asked(text)] == [
        "a sentence that runs on past the end of its line of verse",
        "a unit",
    ]


def test_a_list_is_cited_from_its_lead_in_to_its_last_item():
    text = "There are three types of rock:\n\n- igneous\n- sedimentary\n- metamorphic\n\nMore."
    (found,) = found_in(text)
    assert (found.fact.citation.line_start, found.fact.citation.line_end) == (1, 5)


def test_distractors_are_the_terms_defined_beside_it():
    for found in found_in(
        f"{FEET}\n# Rhyme\n\n- **Couplet**: a pair of lines that rhyme together."
    ):
        choices = [set(each.choices) for each in forms_of(found) if each.choices]
        assert choices == (
            []
            if "ouplet" in found.key + found.question
            else [{"Iamb", "Trochee", "Dactyl", "Spondee"}]
        )


def test_a_term_that_opens_like_the_key_is_no_distractor():
    text = FEET.replace("Iamb", "Rising foot").replace("Spondee", "Rising metre")
    (choices,) = [each.choices for each in forms_of(found_in(text)[0]) if each.choices]
    assert set(choices) == {"Rising foot", "Trochee", "Dactyl"}


def test_a_false_statement_carries_its_correction():
    judged = [
        (found, each)
        for kind in ("foot", "measure", "unit")
        for found in found_in(FEET.replace("foot", kind))
        for each in forms_of(found)
        if each.type == "true_false"
    ]
    assert {each.answer == "True" for _, each in judged} == {True, False}
    for found, each in judged:
        assert each.answer == ("True" if found.key in each.text else f"False: {found.key}")


PIECES = st.sampled_from(
    [word for text, _, _ in FACTS for word in text.split(" ")] + ["\n", "\n\n", "$", "(", "::", "|"]
)


@settings(max_examples=300)
@given(
    st.sampled_from(FACTS),
    st.lists(st.tuples(st.integers(0, 20), PIECES | st.just("")), max_size=5),
)
def test_a_garbled_note_gives_sound_questions_or_none(fact, damage):
    pieces = fact[0].split(" ")
    for place, piece in damage:
        pieces[place % len(pieces)] = piece
    text = " ".join(pieces)
    for found in found_in(text):
        assert found.fact.citation.quote in text
        assert all(each.text.strip() and each.answer.strip() for each in forms_of(found))


@pytest.mark.parametrize("name", ["01.md", "3.2.md", "Q1.md"])
def test_a_number_names_a_lecture_as_a_file_and_an_exercise_as_a_heading(name):
    fact = "A **tariff** is a tax on goods that are imported.\n"
    assert found_in(fact, name)
    assert not found_in(f"## {name.removesuffix('.md')}\n\n{fact}")


def test_a_numbered_part_is_asked_about_unless_it_is_part_of_an_exercise():
    part = "## Part 1\n\nA **tariff** is a tax on goods that are imported.\n"
    assert found_in(f"# Trade\n\n{part}")
    assert not found_in(f"# Problem 2\n\n{part}")


def test_a_label_is_not_a_term_and_a_person_is_not_a_meaning():
    assert asked(
        "- **Upshot**: a price that cannot be known from one sale\n"
        "- Mary Anning: a collector who found the first whole plesiosaur\n"
        "- **Tariff**: a tax on goods that are imported\n"
    ) == [
        ("What is meant by “Tariff”?", "a tax on goods that are imported"),
        ("Who was Mary Anning?", "a collector who found the first whole plesiosaur"),
    ]


def test_a_purpose_is_a_reason():
    assert asked("Castles had moats in order to keep attackers away from the walls.") == [
        ("Explain why castles had moats.", "in order to keep attackers away from the walls")
    ]
