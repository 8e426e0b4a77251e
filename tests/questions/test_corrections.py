"""A corrected note never keeps its old key, and a reworded one keeps its question."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from recite.core.question import QuestionType
from recite.core.schemas.audit import AuditFailure
from recite.questions.edits.respelling import corrections
from recite.questions.notation import expressions, is_stated_exactly, unstated_figure
from tests.fuzzing import chances
from tests.questions.banking import put
from tests.support import write

DOSE = "What is the daily dose of the drug?"


@pytest.fixture
def after_editing(parts, notes):
    """The question on a line, as it stands once the line has been rewritten."""
    numbers = count()

    def rewrite(old, new, asked, key, kind=QuestionType.SHORT_ANSWER):
        file = write(notes / f"line{next(numbers)}.md", f"{old}\n")
        parts.work.indexer.sweep()
        question = put(parts, file.name, old, asked, key, kind)
        write(file, f"{new}\n")
        parts.work.indexer.sweep()
        found = parts.store.bank.get(question)
        file.unlink()
        return found

    return rewrite


@pytest.mark.parametrize(
    ("old", "new", "asked", "key"),
    [
        ("The daily dose is 5 mg.", "The daily dose is .5 mg.", DOSE, "5 mg"),
        ("The daily dose is 5 mg.", "The daily dose is 5 mg per kg.", DOSE, "5 mg"),
        ("The daily dose is 5 mg.", "The daily dose is 5 mg or 10 mg.", DOSE, "5 mg"),
        ("The daily dose is 5 mol.", "The daily dose is 5 mmol.", DOSE, "5 mol"),
        ("The mean is a + b / 2.", "The mean is (a + b) / 2.", "What is the mean?", "a + b / 2"),
        ("The mean is a + b.", "The mean is a + b + c.", "What is the mean?", "a + b"),
        ("Its strength is 250 mPa.", "Its strength is 250 MPa.", "How strong is it?", "250 mPa"),
        ("Strength is given in mPa.", "Strength is given in MPa.", "Strength is in what?", "mPa"),
        (
            "The pancreas makes insulin.",
            "The pancreas makes insulin and glucagon.",
            "What does the pancreas make?",
            "insulin",
        ),
        ("Co is toxic to the liver.", "CO is toxic to the liver.", "What does Co harm?", "liver"),
        ("Ethanal smells of apples.", "Ethanol smells of apples.", "Ethanal smells of?", "apples"),
        ("Pike eat perch.", "Perch eat pike.", "What do pike eat?", "perch"),
    ],
)
def test_a_changed_fact_is_stale(after_editing, old, new, asked, key):
    assert after_editing(old, new, asked, key).state == "stale"


@pytest.mark.parametrize(
    ("old", "new", "asked", "key"),
    [
        (
            "The gall bladder stores bile.",
            "Bile is stored in the gall bladder until a meal.",
            "What does the gall bladder store?",
            "bile",
        ),
        (
            "The pancreas makes insulin.",
            "Insulin is produced by the pancreas (see lecture 4).",
            "Which organ makes insulin?",
            "The pancreas",
        ),
        (
            "Canberra is the capital of Australia.",
            "The capital of Australia is Canberra, near Sydney.",
            "What is the capital of Australia?",
            "Canberra",
        ),
        (
            "Water boils at 100 °C at sea level.",
            "At sea level, the boiling point of water is 100°C (see page 12).",
            "At what temperature does water boil at sea level?",
            "100 °C",
        ),
        (
            "Smoking causes lung cancer.",
            "Lung cancer is caused by smoking.",
            "What causes lung cancer?",
            "Smoking",
        ),
    ],
)
def test_a_reworded_fact_keeps_its_question(after_editing, old, new, asked, key):
    question = after_editing(old, new, asked, key)
    assert (question.state, question.citation.quote, question.answer) == ("active", new, key)


UNITS = ["mg", "Mg", "mPa", "MPa", "kPa", "mol", "mmol", "m", "m²", "m³", "m/s", "m/s²", "ms", "Ms"]
UNITS += [
    "mW",
    "MW",
    "°C",
    "°F",
    "%",
    "metres",
    "miles",
    "metres per second",
    "million",
    "Gb",
    "GB",
]
FORMULAS = ["a + b / 2", "(a + b) / 2", "a + (b / 2)", "a - b / 2", "a + b * 2", "a + b / 2!"]
FORMULAS += ["a + B / 2", "a + b / 3", "-a + b / 2", "a + b² / 2", "[a + b] / 2", "a + b' / 2"]


def _quantity(random):
    digits = str(random.randint(1, 999))
    numbers = [digits, f".{digits}", f"{digits}0", f"{digits}.5", f"1{digits}", f"{digits}³"]
    signs = ["", "-", "+", "±", "~", "<", "≥"]
    parts = [signs, numbers, [f" {each}" for each in UNITS]]
    chosen = [random.choice(each) for each in parts]
    changed, at = chosen.copy(), random.randrange(3)
    changed[at] = random.choice([each for each in parts[at] if each != chosen[at]])
    return "".join(chosen), "".join(changed)


def _edit_to_notation(random):
    return _quantity(random) if random.random() < 0.7 else tuple(random.sample(FORMULAS, 2))


def test_no_edit_to_a_digit_sign_unit_or_bracket_counts_as_spelling():
    for random in chances(2000):
        old, new = (f"The limit is {each} for adults." for each in _edit_to_notation(random))
        assert expressions(old) != expressions(new), (old, new)
        assert corrections(old, new) is None, (old, new)


def test_no_edit_to_a_digit_sign_unit_or_bracket_leaves_the_key_active(after_editing):
    for random in chances(25):
        key, changed = _edit_to_notation(random)
        old, new = (f"The limit of the gauge is {each}." for each in (key, changed))
        question = after_editing(old, new, "What is the limit of the gauge?", key)
        assert question.state != "active", (old, new)


EVENTS = ["poverty", "poor health", "inflation", "a rise in wages", "stress", "a lack of sleep"]
FORWARD = ["{0} causes {1}", "{0} leads to {1}", "{0} results in {1}", "{0} triggers {1}"]
BACKWARD = ["{1} is caused by {0}", "{1} results from {0}", "{1} happens because of {0}"]


def test_no_turn_of_a_cause_leaves_the_key_active(after_editing):
    for random in chances(25):
        cause, effect = random.sample(EVENTS, 2)
        old = random.choice(FORWARD + BACKWARD).format(cause, effect).capitalize() + "."
        new = random.choice(FORWARD + BACKWARD).format(effect, cause).capitalize() + "."
        assert after_editing(old, new, f"What causes {effect}?", cause).state != "active", (
            old,
            new,
        )


@pytest.mark.parametrize(
    ("key", "text", "is_stated"),
    [
        ("5 mg", "The dose is 5mg.", True),
        ("0.5 mg", "The dose is .5 mg.", True),
        ("H₂O", "It gives H2O + CO2.", True),
        ("1914", "The war of 1914 - the first of two", True),
        ("revenue - cost", "Profit = revenue - cost", True),
        ("(top speed + low speed) / 2", "Mean = (top speed + low speed) / 2", True),
        ("(top speed + low speed) / 3", "Mean = (top speed + low speed) / 2", False),
        ("(top speed + low tide) / 2", "Mean = (top speed + low speed) / 2", False),
        ("(a + top speed) * 3", "x = (a + top speed) / 2, and y = (b + low speed) * 3", False),
        ("(top speed + low speed) / 2", "Mean = (top speed + low speed) / 2 - drift", False),
        ("low speed) / 2", "Mean = (top speed + low speed) / 2", False),
        ("5 mg", "The dose is .5 mg.", False),
        ("5 mg", "The dose is 5 mg/kg.", False),
        ("10", "It is 10³ times larger.", False),
        ("250 mPa", "It is 250 MPa.", False),
        ("a + b) / 2", "The mean is (a + b) / 2.", False),
        ("a + b", "The mean is a + b / 2.", False),
    ],
)
def test_a_key_is_stated_exactly_or_not_at_all(key, text, is_stated):
    assert is_stated_exactly(key, text) is is_stated
    assert (unstated_figure(key, text) is None) is is_stated


@pytest.mark.parametrize(
    ("line", "asked", "key", "wrong"),
    [
        ("The daily dose of the drug is .5 mg.", DOSE, ".5 mg", "5 mg"),
        ("The mean is (a + b) / 2.", "What is the mean?", "(a + b) / 2", "a + b) / 2"),
        ("Smoking causes lung cancer.", "What causes lung cancer?", "Smoking", "lung cancer"),
    ],
)
def test_the_audit_checks_a_key_as_if_it_were_new(parts, notes, home, line, asked, key, wrong):
    write(notes / "line.md", line)
    parts.work.indexer.sweep()
    question = put(parts, "line.md", line, asked, key)
    assert parts.questions.auditor.audit().failed == []
    with closing(sqlite3.connect(home.bank)) as connection, connection:
        connection.execute("UPDATE questions SET answer = ?", [wrong])
    assert parts.questions.auditor.audit().failed == [AuditFailure(question, "wrong_answer_key")]
