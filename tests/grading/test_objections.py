"""Faults inside a free answer, which a model would overlook."""

import pytest

from recite.core.verdict import AnswerKey
from recite.grading.exact import objection
from tests.grading.test_exact import Notes

PUMP = "three sodium ions out and two potassium ions in"
SORT = "it takes O(n log n) time, since each level is merged"

# A key, answers with a proved fault, answers that a model must not pass, and sound answers.
CASES = [
    (
        "1953",
        ["in 1935 by Watson and Crick"],
        ["soon after the war", "8 years after 1945"],
        ["in 1953, 8 years after the war"],
    ),
    ("He was elected in 1960", ["he won the 1964 election"], [], ["he won in 1960, aged 43"]),
    (
        "9.81 m/s²",
        ["it pulls at 98.1 m/s² downwards", "gravity gives 9.81 m/s downwards"],
        ["quite a lot"],
        ["roughly 9.8 m/s^2 downwards", "9.81 downwards"],
    ),
    ("1914–1918", ["it ran 1914-1919"], [], ["from 1914 until 1918"]),
    ("46 chromosomes", ["we have 48 chromosomes"], ["23 pairs"], ["23 pairs, so 46"]),
    ("2", ["it makes 4"], [], ["a pair", "deux", "4 are made but the net is two"]),
    (
        PUMP,
        ["two sodium ions out and three potassium ions in", "4 sodium out, 2 potassium in"],
        [],
        ["two potassium ions enter while 3 sodium ions leave", "3 Na out, 2 K in"],
    ),
    (
        "enzymes denature above 40 °C",
        ["they lose their shape at 60 °C"],
        [],
        ["they lose their shape when hot", "best at 37 °C, and ruined from 313 K"],
    ),
    (
        "V = IR",
        ["Ohm says that V = I/R, always"],
        ["V = PQ", "it depends on the wire"],
        ["Ohm says that V = I x R, always", "the formula is R = V/I"],
    ),
    ("voltage = current × resistance", [], ["V = PQ"], ["multiply current by resistance"]),
    ("O(1)", ["hashing makes it O(n)"], ["very fast"], ["constant, unlike O(n) for a list"]),
    (SORT, ["merging makes it O(n^2)"], [], ["merging makes it O(nlogn)", "it is not O(n^2)"]),
    ("H2SO4", ["the acid H2SO3"], [], ["sulfuric acid", "the acid h2so4"]),
    ("it gives off CO2", ["CO is released"], [], ["it uses O2 and makes carbon dioxide"]),
    ("B is in series with C, and A is not", [], [], ["b is beside c, but a is not"]),
    ("it climbs twice, so 3 m + 3 m = 6 m", [], [], ["because 3 + 3 = 6"]),
    ("ΔH", [], [], ["delta H, the enthalpy change"]),
    (
        "water leaves, as the solution is hypertonic",
        ["it is a hypotonic solution so water goes out"],
        [],
        ["the cell is hypotonic to it", "the solution is not hypotonic"],
    ),
    ("meiosis", ["cells do it by mitosis"], [], ["meiosis, unlike mitosis", "reduction division"]),
    ("protons, neutrons and electrons", ["photons, neutrons, electrons"], [], ["p, n and e"]),
]


def found(key, typed):
    finding = objection(AnswerKey("What of it?", key, key), typed, Notes(key))
    assert finding is None or finding.remark
    return finding and finding.verdict


@pytest.mark.parametrize(("key", "typed"), [(case[0], each) for case in CASES for each in case[1]])
def test_another_figure_formula_or_term_in_the_keys_place_fails(key, typed):
    assert found(key, typed) == "incorrect"


@pytest.mark.parametrize(("key", "typed"), [(case[0], each) for case in CASES for each in case[2]])
def test_an_answer_without_the_figure_or_formula_may_not_pass(key, typed):
    assert found(key, typed) == "unsure"


@pytest.mark.parametrize(("key", "typed"), [(case[0], each) for case in CASES for each in case[3]])
def test_a_sound_answer_meets_no_objection(key, typed):
    assert found(key, typed) is None
