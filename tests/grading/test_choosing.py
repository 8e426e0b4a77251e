from dataclasses import replace

import pytest

from recite.core.verdict import AnswerKey
from recite.grading.choosing import labels
from recite.grading.grader import Grader, TextAsNotes

SOURCE = "Osmosis is the movement of water across a membrane."
SWAPPED = "Diffusion is the movement of water across a membrane."
CHOICE = AnswerKey(
    "What is the term for the movement of water across a membrane?",
    "osmosis",
    SOURCE,
    choices=("diffusion", "osmosis", "active transport"),
)
COUNT = AnswerKey("How many ions leave?", "3", "3 ions leave.", choices=("3", "2", "5"))
TRUE = AnswerKey(f"True or false: {SOURCE}", "True", SOURCE, statement=SOURCE)
FALSE = AnswerKey(f"True or false: {SWAPPED}", "False: osmosis", SOURCE, statement=SWAPPED)


@pytest.fixture
def verdict(models):
    grader = Grader(models.infer)
    notes = TextAsNotes(replace(CHOICE, source=f"{SOURCE} Diffusion. Active transport."))
    return lambda key, typed: grader.grade(key, typed, notes).verdict


@pytest.mark.parametrize("typed", ["Osmosis", "b", "B)", "(b)", "2", "b) osmosis", "it is osmosis"])
def test_a_choice_is_made_by_its_text_letter_or_number(verdict, typed):
    assert verdict(CHOICE, typed) == "correct"


@pytest.mark.parametrize(
    "typed", ["a", "3", "d", "9", "diffusion", "a) osmosis", "a or b", "osmosis or diffusion"]
)
def test_any_other_choice_is_a_miss(verdict, typed):
    assert verdict(CHOICE, typed).is_miss


def test_among_numbers_a_number_is_no_position(verdict):
    assert [verdict(COUNT, typed) == "correct" for typed in "3a12"] == [True, True, False, False]


def test_letters_are_labelled_with_numbers():
    assert labels(["B", "O", "A"]) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [
        (TRUE, "true", "correct"),
        (TRUE, "Yes.", "correct"),
        (TRUE, "vrai", "correct"),
        (TRUE, "vrai, mais pas pour l'eau", "incorrect"),
        (FALSE, "faux, osmosis", "correct"),
        (TRUE, "false", "incorrect"),
        (TRUE, "not true", "incorrect"),
        (TRUE, "true or false", "incorrect"),
        (TRUE, "osmosis", "incorrect"),
        (FALSE, "true", "incorrect"),
        (TRUE, "true, at 50 degrees", "incorrect"),
        (FALSE, "False.", "partial"),
        (FALSE, "false, active transport", "partial"),
        (FALSE, "false: diffusion", "partial"),
        (FALSE, "false, osmosis or diffusion", "partial"),
        (FALSE, "False: osmosis", "correct"),
        (FALSE, "no, it should be osmosis", "correct"),
        (FALSE, "false - it's osmosis, not diffusion", "correct"),
        (FALSE, "false, osmosis rather than diffusion", "correct"),
        (FALSE, "false, it's diffusion, not osmosis", "partial"),
        (FALSE, "false, active transport (not diffusion)", "partial"),
        (FALSE, f"False. {SOURCE}", "correct"),
        (FALSE, "osmosis", "correct"),
    ],
)
def test_a_false_statement_must_be_put_right(verdict, key, typed, expected):
    assert verdict(key, typed) == expected


def test_a_correction_keeps_its_minus_sign(verdict):
    source, statement = "An electron has a charge of -1.", "An electron has a charge of 0."
    key = AnswerKey(f"True or false: {statement}", "False: -1", source, statement=statement)
    assert (verdict(key, "false -1"), verdict(key, "false, 1")) == ("correct", "partial")


def test_a_stored_wording_is_accepted(verdict):
    key = AnswerKey("Which organ filters blood?", "kidney", "The kidney filters blood.")
    assert verdict(key, "bean") != "correct"
    assert verdict(replace(key, wordings=("bean",)), "the bean") == "correct"
