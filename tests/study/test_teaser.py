from types import SimpleNamespace

import pytest

from recite.core.question import BLANK, QuestionType
from recite.study.notices.teaser import teaser
from recite.study.plain_maths import with_plain_maths


def prompt(question, kind=QuestionType.SHORT_ANSWER, **more):
    return SimpleNamespace(type=kind, question=question, caption=["Biology", "Cells"], **more)


STATEMENT = prompt("True or false: “Ribosome” is the term for a sac.", QuestionType.TRUE_FALSE)


def test_a_statement_to_be_judged_is_passed_over():
    assert teaser([STATEMENT, prompt("What is osmosis?")]) == "What is osmosis?"
    assert teaser([STATEMENT]) == "True or false? There is a statement on Cells for you to judge."
    assert teaser([]) is None


def test_choices_are_not_shown():
    question = prompt("Which is a sac?", QuestionType.MULTIPLE_CHOICE, choices={"A": "Lysosome"})
    assert teaser([question]) == "Which is a sac?"


@pytest.mark.parametrize(("before", "after"), [(0, 200), (200, 0), (200, 200), (30, 30)])
def test_a_long_question_is_cut_round_its_gap(before, after):
    shown = teaser([prompt("word " * before + BLANK + "\nword" * after, QuestionType.GAP)])
    assert BLANK in shown
    assert "…" in shown
    assert len(shown) <= 220


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"If $x^2 + y_1 = e^{-kt}$?", "If x² + y₁ = e^(-kt)?"),
        (r"$\frac{a+b}{c} \leq \sqrt{x+1}$", "((a+b)/c) ≤ √(x+1)"),
        (r"$$E = \frac{1}{2}mv^2$$", "E = (1/2)mv²"),
        (r"\(\sqrt{2}x = e^{x}y\)", "√(2)x = e^(x)y"),
        (rf"$\mathrm{{H_2O}}$ boils at ${BLANK}^\circ$", f"H₂O boils at {BLANK}°"),
        ("It costs $5 and $10.", "It costs $5 and $10."),
    ],
)
def test_maths_is_given_in_ordinary_symbols(written, shown):
    assert with_plain_maths(written) == shown


@pytest.mark.parametrize(
    "formula", [r"\sqrt[3]{x}", r"\overline{x}", r"\mine x", r"\frac{1}", "a{"]
)
def test_a_formula_that_would_lose_something_stays_as_written(formula):
    assert with_plain_maths(f"${formula}$") == formula
