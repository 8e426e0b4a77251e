"""Struck, raised and lowered text in Markdown and plain text."""

import pytest

LONG = "The capital of Australia is ~~Sydney, as so many people think~~"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("It is ~~Sydney~~ Canberra.", ["It is Canberra."]),
        ("It is Canberra ~~or Sydney ~~.", ["It is Canberra."]),
        ("It is ~~Sydney,~~Canberra.", ["It is Canberra."]),
        (
            "It is <del>Sydney</del> <STRIKE>Perth</STRIKE><s>Cairns</s> Canberra.",
            ["It is Canberra."],
        ),
        ('It is <span style="text-decoration: line-through">**5**</span> 6.', ["It is 6."]),
        ("~~A **bat** is a bird. It flies.~~", []),
        ("- ~~Wrong~~\n- Right", ["Right"]),
        ("It is ~~Sydney, as\nmany think~~ Canberra.", ["It is Canberra."]),
        (f"{LONG}\nCanberra.", ["The capital of Australia is Canberra."]),
        ("<del>\n\nWrong.\n\n- Also wrong\n\n</del>\n\nRight.", ["Right."]),
        ("| a | b |\n|-|-|\n| x | ~~5~~ 6 |\n| ~~y~~ | ~~7~~ |", ["a: x; b: 6"]),
        (r"So $a \sout{+ b^{2}}= c$.", ["So $a = c$."]),
        (r"So $\frac{\cancel{m}g}{\cancel{m}} + \cancelto{0}{x}$.", [r"So $\frac{g}{1} + 0$."]),
        ("$$\nE = \\xcancel{2}mc^2\n$$", ["$$ E = mc^2 $$"]),
        ("Type `~~a~~`, for ~5 or ~6 <s> tokens.", ["Type ~~a~~, for ~5 or ~6 tokens."]),
    ],
)
def test_struck_text_is_no_part_of_a_note(read, text, left):
    assert [fact.text for fact in read(text).facts()] == left


def test_struck_text_is_no_part_of_a_heading(read):
    assert read("# ~~Sydney~~ Canberra\n\nText").passages[0].headings == ("Canberra",)


def test_a_struck_line_is_not_quoted_with_its_neighbours(cited):
    assert cited("First.\n~~Wrong.~~\nLast.") == [(1, "First.", "First."), (3, "Last.", "Last.")]


def test_plain_text_is_struck_by_tildes_too(cited):
    found = cited("It is ~~5~~ 6.\n~~Wrong.~~\nLast.", "a.txt")
    assert found == [(1, "It is ~~5~~ 6.", "It is 6."), (3, "Last.", "Last.")]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("7 × 10<sup>22</sup> kg", "7 × 10²² kg"),
        ("10<SUP>−*3*</SUP> and Ca<sup>2+</sup>", "10⁻³ and Ca²⁺"),
        ("r<sup>n+1</sup> and e<sup>kt</sup> and 2<sup>n</sup>", "r^(n+1) and e^(kt) and 2ⁿ"),
        ("the 2<sup>nd</sup> at 20<sup>o</sup>C", "the 2nd at 20°C"),
        ("H<sub>2</sub>O and V<sub>max</sub>", "H₂O and V_max"),
        ("log<sub>2</sub>8 and 101<sub>2</sub>", "log₂8 and 101₂"),
        ("a<sub>n</sub> = a<sub>n-1</sub>", "aₙ = a_(n-1)"),
        ("Cells divide.<sup>12</sup>", "Cells divide."),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(cited, source, text):
    assert cited(source) == [(1, source, text)]
