"""Hints on formulas and on keys of several points."""

import pytest

from recite.core.question import SUBMITTED, Draft, QuestionType
from recite.core.rubric import Point
from recite.grading.formula_hints import is_formula
from recite.grading.hints import hint_for_key, hint_for_question


def hint_on(question, *points):
    rubric = tuple(map(Point, points))
    draft = Draft(SUBMITTED, QuestionType.EXPLAIN, question, "; ".join(points), None, rubric=rubric)
    return hint_for_question(draft)


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        (r"$\frac{a}{b}$", "It is a formula with a division."),
        (r"\frac{a}{b}", "It is a formula with a division."),
        (
            r"$E_k = \frac{1}{2}mv^2$",
            "It is an equation with a division and a power, and involves “m”.",
        ),
        (r"$$\lambda \leq h / p$$", "It is an inequality with a division, and involves “h”."),
        (r"$\sum_{i=1}^{n} w_i x_i$", "It is a formula with a summation."),
        (r"$\ce{CO2 + H2O -> H2CO3}$", "It is a chemical equation."),
        ("speed = distance / time", "It is an equation with a division, and involves “distance”."),
        (r"$3 \times 10^8$ m/s", "It includes a number."),
        (r"$\frac{3}{4}$", "It includes a number."),
        ("9.8 m/s²", "It includes a number."),
        (r"the ratio $\frac{a}{b}$ of both sides stays fixed", "One of its words is “ratio”."),
    ],
)
def test_a_formula_is_described_as_it_reads_and_not_as_it_is_typeset(key, hint):
    assert hint_for_key(key) == hint


@pytest.mark.parametrize("key", [r"$\sqrt{n}$", r"$\alpha$", "x^2", "O(log n)"])
def test_the_only_operation_on_the_only_quantity_is_kept_back(key):
    assert hint_for_key(key) == "It is written in symbols."


@pytest.mark.parametrize("key", ["A* search", "input / output", "the <div> tag"])
def test_a_name_with_a_sign_in_it_is_no_formula(key):
    assert not is_formula(key)


def test_a_quantity_that_the_question_names_is_no_help():
    hint = hint_on("How does force depend on mass?", "force = mass x acceleration")
    assert hint == "It is an equation with a product, and involves “acceleration”."


def test_a_long_point_is_started_with_one_word_that_the_question_lacks():
    hint = hint_on(
        "Comment sont les artères ?", "artères épaisses, musclées, souples", "pouls fort"
    )
    assert hint == "There are 2 points. The first has the word “épaisses”."


def test_a_point_that_is_a_formula_is_not_started_with_a_command():
    hint = hint_on("What are the mean and the variance?", r"$\frac{a+b}{2}$", r"$\sigma^2$")
    assert hint == "There are 2 points. The first is a formula with a division."
