import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recite.notes.readers import markdown, plain
from recite.notes.document import Style


def test_a_quote_is_one_sentence_with_its_markup(cited):
    assert cited("First one. **Second** is [linked](a.md). *Third.* End") == [
        (1, "First one.", "First one."),
        (1, "**Second** is [linked](a.md).", "Second is linked."),
        (1, "*Third.*", "Third."),
        (1, "End", "End"),
    ]


def test_text_that_also_appears_in_a_links_target_is_placed_after_it(cited):
    assert [quote for _, quote, _ in cited("[a](<. Then b>). Then b")] == [
        "[a](<. Then b>).",
        "Then b",
    ]


def test_a_wrapped_sentence_in_a_quotation_spans_its_lines(read):
    note = read(
        "# T\n\n> The first sentence is long enough to have been wrapped\n> by an editor. Next.\n"
    )
    first, second = (fact.citation for fact in note.facts())
    assert (first.line_start, first.line_end) == (3, 4)
    assert first.quote.endswith("wrapped\n> by an editor.")
    assert (second.line_start, second.quote) == (4, "Next.")


def test_jottings_on_lines_of_their_own_are_separate_facts(cited):
    text = "**A:** maps a name to an address, and is the commonest of all\n**NS:** names a server"
    assert [line for line, *_ in cited(text)] == [1, 2]


@pytest.mark.parametrize(
    "sentence",
    [
        "Use a base, e.g. Sodium hydroxide, as in Fig. 3 of Dr. Wu.",
        "Pi is 3.14 or so.",
        "Call `a. B()` and solve $x. Y$ now.",
        "It was shown by John F. Nash in Princeton.",
    ],
)
def test_a_full_stop_does_not_always_end_a_sentence(read, sentence):
    assert [fact.citation.quote for fact in read(f"{sentence} Next.").facts()] == [
        sentence,
        "Next.",
    ]


def test_chinese_sentences_end_without_a_space(cited):
    assert [quote for _, quote, _ in cited("叶片吸收阳光。根吸收水分。")] == [
        "叶片吸收阳光。",
        "根吸收水分。",
    ]


@pytest.mark.parametrize(
    ("source", "clean"),
    [
        ("See [[Cells#Parts|the parts]] and [[Osmosis]] ![[pic.png]]", "See the parts and Osmosis"),
        ("A ![diagram](x.png) b &amp; c \\*d\\*", "A b & c *d*"),
        ("A List<String> is <b>typed</b>", "A List<String> is typed"),
        ("About 10<sup>3</sup> cells", "About 10^3 cells"),
        ("Costs $5 or $6, and $a_1 * b_2$", "Costs $5 or $6, and $a_1 * b_2$"),
    ],
)
def test_students_and_models_see_clean_text(cited, source, clean):
    assert cited(source) == [(1, source, clean)]


def test_marks_point_into_the_clean_text(read):
    *_, fact = read("Skip this.  A   **big [deal](x)** in `code`.").facts()
    shown = {mark.style: mark.span.of(fact.sentence.text) for mark in fact.sentence.marks}
    assert shown == {Style.STRONG: "big deal", Style.LINK: "deal", Style.CODE: "code"}


def test_headings_form_a_path_under_the_front_matters_title(read):
    note = read(
        '---\ntitle: "Bio"\ntags: [a\n---\n# Cells\n## Walls\nOne.\n## Pumps\nTwo.\n# DNA\nThree.'
    )
    assert [(fact.citation.heading, fact.citation.line_start) for fact in note.facts()] == [
        ("Bio › Cells › Walls", 7),
        ("Bio › Cells › Pumps", 9),
        ("Bio › DNA", 11),
    ]


def test_a_table_row_is_one_fact_and_keeps_its_header(cited):
    assert cited("| Ion | Charge |\n|--|--|\n| Na | +1 |\n") == [
        (3, "| Na | +1 |", "Ion: Na; Charge: +1")
    ]


def test_a_hash_inside_code_is_no_heading(read):
    *_, last = read("# Real\n```\n# comment\n```\nAfter.").facts()
    assert (last.citation.heading, last.citation.line_start) == ("Real", 5)


PIECES = [
    "word",
    "Cap",
    ". ",
    "。",
    "\n",
    "\n\n",
    "- ",
    "  ",
    "\t",
    "> ",
    "# ",
    "**",
    "*",
    "`",
    "$",
]
PIECES += [
    "[",
    "](u)",
    "[[",
    "]]",
    "|",
    "\\",
    "&amp;",
    "<b>",
    "é",
    "1. ",
    "---",
    "```",
    "\f",
    "\xa0",
]


@pytest.mark.parametrize("reader", [markdown.read, plain.read])
@given(text=st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_spans_are_in_order_and_hold_their_sentences_words(reader, text):
    end = 0
    for block in reader(text):
        for sentence in block.sentences:
            assert end <= sentence.span.start < sentence.span.end <= len(text)
            end = sentence.span.end
            if block.is_prose:
                letters = iter(sentence.span.of(text))
                assert all(letter in letters for letter in re.findall(r"\w", sentence.text))
