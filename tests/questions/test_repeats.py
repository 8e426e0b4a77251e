"""Each case is (the line on which its citation opens, how many more it takes, question, key)."""

import pytest

from recite.core.question import BUILTIN, Draft, QuestionType, State
from recite.questions.checks.duplicates import repeats
from recite.questions.rubrics import with_rubric
from tests.support import write

TOPIC = "Networks › Domain name system › Resource record types — "
NOTE = """\
# Facts

A resolver has three jobs:

- caching recent answers
- following referrals
- checking signatures

A mail record is kept for one hour.

An address record is cached one hour.

Sodium burns in dry air with a bright yellow flame.

Barium burns in dry air with a bright yellow flame.

In dry air, sodium burns with a flame of bright yellow.

Glycolysis spends 2 ATP and yields 2 NADH.

Blood enters the left upper chamber from the lungs and the right upper chamber from the body.

Ice floats on water because it is less dense than the liquid.

Muscles tire because the mitochondria cannot supply enough energy for contraction.

Robert Hooke described the cell in 1665.

The two poles are:

- north
- south
"""
JOBS = "caching recent answers, following referrals, checking signatures"
LIST = "A resolver", 3, "What are a resolver's three jobs?", JOBS
ITEM = "following", 0, "What does a resolver do when it is sent elsewhere?", "following referrals"
WHO = "Robert", 0, "Who described the cell in 1665?", "Robert Hooke"
WHY = "Ice", 0, "Why does ice float on water?", "it is less dense than the liquid"
SODIUM = "Sodium", 0, "What colour is sodium's flame?", "bright yellow"

DIFFERENT = [
    (LIST, ITEM),
    (LIST, ("A resolver", 3, "Which job of a resolver comes second?", "following referrals")),
    (
        ("The two", 2, "Name the two poles.", "north, south"),
        ("north", 0, "Which pole does a compass seek?", "north"),
    ),
    (
        ("A mail", 0, f"{TOPIC}How long for mail?", "one hour"),
        ("An address", 0, f"{TOPIC}How long for an address?", "one hour"),
    ),
    (SODIUM, ("Barium", 0, "What colour is barium's flame?", "bright yellow")),
    (
        ("Glycolysis", 0, "How many ATP does glycolysis spend?", "2"),
        ("Glycolysis", 0, "How many NADH does glycolysis yield?", "2"),
    ),
    (
        ("Blood", 0, "Where does blood from the lungs go?", "the left upper chamber"),
        ("Blood", 0, "Where does blood from the body go?", "the right upper chamber"),
    ),
    (
        ("Muscles", 0, "Why do muscles tire?", "the mitochondria cannot supply enough energy"),
        ("Muscles", 0, "Which organelles power contraction?", "mitochondria"),
    ),
    (WHO, ("Robert", 0, "When was the cell described?", "1665")),
]
THE_SAME = [
    (WHO, ("Robert", 0, f"{TOPIC}Name the first to describe cells.", "Hooke")),
    (WHY, ("Ice", 0, "Explain why ice floats.", "its density is lower than water's")),
    (WHY, ("Ice", 0, "Why is ice found on top?", "being less dense")),
    (LIST, ("caching", 2, "List what a resolver does.", "caching answers, referrals, signatures")),
    (ITEM, ("A resolver", 2, "What does a resolver do with a pointer?", "it follows referrals")),
    (SODIUM, ("In dry", 0, "Which colour does burning sodium give?", "bright yellow")),
]


@pytest.fixture
def draft(parts, notes):
    write(notes / "facts.md", NOTE)
    note = parts.store.loader.read(parts.store.folders()[0], "facts.md")

    def drafted(case, source):
        opening, more, text, key = case
        fact = next(each for each in note.facts() if each.text.startswith(opening))
        kind = QuestionType.LIST if ", " in key else QuestionType.SHORT_ANSWER
        kind = QuestionType.EXPLAIN if text.startswith(("Why", "Explain")) else kind
        return with_rubric(Draft(source, kind, text, key, note.extended(fact, more)))

    return drafted


@pytest.mark.parametrize(
    ("pairs", "is_repeat"), [(DIFFERENT, False), (THE_SAME, True)], ids=["different", "the same"]
)
@pytest.mark.parametrize(
    ("source", "state"),
    [(BUILTIN, State.ACTIVE), ("a-model", State.ACTIVE), ("a-model", State.DISCARDED)],
)
def test_only_the_same_question_is_a_repeat(parts, draft, pairs, is_repeat, source, state):
    def is_kept_out(first, second):
        number = parts.store.bank.add(draft(first, source), parts.store.clock())
        parts.store.bank.set_state(parts.store.bank.get(number), state)
        new = draft(second, source)
        return any(
            repeats(new, each) for each in parts.store.bank.resembling(new) if each.id == number
        )

    both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
    assert [pair for pair in both_ways if is_kept_out(*pair) != is_repeat] == []
