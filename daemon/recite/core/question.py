"""A question, before the gate and after it, and its types, difficulties, states and sources."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from recite.core.citation import Citation
from recite.core.note import Fact, Folder
from recite.core.rubric import Rubric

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


@dataclass(frozen=True)
class Draft:
    """A question that has been written and has yet to pass the gate."""

    source: str
    type: QuestionType
    text: str
    answer: str
    fact: Fact
    choices: tuple[str, ...] = ()
    """For multiple choice, in the order shown. The key is one of them."""
    rubric: Rubric = ()
    """The gate splits the key of a draft that brings none."""
    wordings: tuple[str, ...] = ()
    """Other ways to give the key."""
    tokens: int = 0
    seconds: float = 0.0
    solution: str = ""
    """For a code question, the Python that proves the key."""
    tests: tuple[str, ...] = ()
    """For a challenge: statements, or examples at the `>>>` prompt, to be run in this order."""

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.rubric)


@dataclass(frozen=True)
class Question:
    """A question in the bank, with its key and the fact that it cites."""

    id: int
    created_at: datetime
    state: State
    source: str
    type: QuestionType
    text: str
    answer: str
    choices: tuple[str, ...]
    rubric: Rubric
    wordings: tuple[str, ...]
    fingerprint: str
    sentence: str
    """The clean text of the fact that it asks about."""
    setting: str
    folder: Folder
    citation: Citation
    """Where the fact was last seen."""
    replaced_by: int | None
    lost: State | None = None
    """Stale or orphaned while its fact is not in the notes, even if it is suspended too."""
    solution: str = ""
    tests: tuple[str, ...] = ()

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.rubric)
