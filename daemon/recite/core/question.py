"""The types, difficulties, states and sources of a question."""

from enum import StrEnum

BUILTIN = "builtin"
SUBMITTED = "submitted"
OWN = "own"
"""The source of a question that the student added though the gate objected."""
EDITED = "edited"
"""The source of a ledger entry for the student's own change to a question."""
BY_THE_STUDENT = frozenset({SUBMITTED, EDITED, OWN})
AGENT = "agent"
IMPORT = "import"
BLANK = "_____"


class QuestionType(StrEnum):
    """How a question is asked and answered."""

    SHORT_ANSWER = "short_answer"
    EXPLAIN = "explain"
    """Why, or how."""
    GAP = "gap"
    LIST = "list"
    MULTIPLE_CHOICE = "multiple_choice"
    TRUE_FALSE = "true_false"
    """Its one point is the statement to be judged. Its key is `True`, or `False: ` and the words
    that put it right."""
    CODE_OUTPUT = "code_output"
    """Its text ends with its solution, in a fence. Its key is what that prints."""
    CODE_CHALLENGE = "code_challenge"
    """Its key is its solution. An answer is right if it passes the tests."""

    @property
    def is_code(self) -> bool:
        return self in {QuestionType.CODE_OUTPUT, QuestionType.CODE_CHALLENGE}


class State(StrEnum):
    """Whether a question is asked, or else why not."""

    ACTIVE = "active"
    SUSPENDED = "suspended"
    DISCARDED = "discarded"
    HELD = "held"
    STALE = "stale"
    ORPHANED = "orphaned"


class Difficulty(StrEnum):
    """How much a question asks the student to recall."""

    EASY = "easy"
    """Recognise the answer."""
    MEDIUM = "medium"
    """Recall a term or a number."""
    HARD = "hard"
    """Explain, list or define."""
