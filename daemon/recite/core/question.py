"""The types, states and sources of a question."""

from enum import StrEnum

BUILTIN = "builtin"
SUBMITTED = "submitted"
OWN = "own"
"""The source of a question that the student added though the gate objected."""
AGENT = "agent"
IMPORT = "import"
BLANK = "_____"


class QuestionType(StrEnum):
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
    ACTIVE = "active"
    SUSPENDED = "suspended"
    DISCARDED = "discarded"
    HELD = "held"
    STALE = "stale"
    ORPHANED = "orphaned"
