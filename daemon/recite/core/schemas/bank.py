"""Listing, submitting and changing questions, and the ledger."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from recite.core.citation import Citation
from recite.core.question import QuestionType, State
from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class CitedPoint:
    """One point of a key, with the lines that it rests on."""

    text: str
    citation: Citation


@dataclass(frozen=True)
class TextChange:
    """A stale question's text, as it read and as it reads."""

    old: str
    new: str
    citation: Citation
    """Of the new text."""


@dataclass(frozen=True)
class ListedQuestion:
    """A question as the bank lists it, with its key and its schedule."""

    id: int
    type: QuestionType
    question: str
    choices: list[str] | None
    answer: str
    hint: str | None
    citation: Citation
    source: str
    state: State
    reviews: int
    due: datetime
    solution: str | None
    tests: list[str] | None
    points: list[CitedPoint]
    change: TextChange | None


@dataclass(frozen=True)
class Submission:
    """A question as it is sent in, with the quote that answers it."""

    question: str
    answer: str
    quote: str
    path: str | None = None
    """Narrows the search for the quote."""
    choices: tuple[str, ...] = ()
    solution: str = ""
    """Python, which makes it a code question. With no tests, `answer` is what it prints."""
    tests: tuple[str, ...] | str = ()
    """They make it a challenge, whose `answer` is not used."""


@dataclass(frozen=True)
class QuestionEdit:
    """What the student changes about a question. A field left as None stays as it is."""

    question: str | None = None
    answer: str | None = None
    quote: str | None = None
    choices: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Fate:
    """Whether the gate accepted a question, and if not, why."""

    accepted: bool
    id: int | None
    """The question it became or, for a duplicate, the one it repeats."""
    reason: str | None
    detail: str | None
    """What the check that refused it found, if it said."""
    why: str | None
    """Every refusal has this, in plain words."""
    can_add_anyway: bool
    is_own: bool
    """Whether it was accepted only because the student overruled the gate."""


@dataclass(frozen=True)
class StateChange(RequestBody):
    """Suspending, resuming or discarding a question."""

    move: Literal["suspend", "resume", "discard"]


@dataclass(frozen=True)
class LedgerEntry:
    """One draft, the checks that it met, and what came of it."""

    at: datetime
    source: str
    """`builtin`, `submitted`, `own`, `edited`, `agent`, `import`, or the name of a model."""
    question: str
    answer: str
    citation: Citation | None
    checks: tuple[str, ...]
    """The checks that ran, in order. The last gave the reason, unless that is `cannot_verify`."""
    reason: str | None
    question_id: int | None
    """The question it became or, for a duplicate, the one it repeats."""
    type: str | None = None
    tokens: int = 0
    seconds: float = 0.0
    """Spent on writing it and on checking it."""
    detail: str | None = None
    """What the gate objected to, in plain words, even if the student overruled it."""


@dataclass(frozen=True)
class SourceTally:
    """How many of one source's drafts were accepted and refused."""

    source: str
    candidates: int
    accepted: int
    rejected: dict[str, int]
    """By reason, the commonest first."""
    rejection_rate: float
    tokens: int
    seconds: float


QUESTIONS = Route[None, list[ListedQuestion]]("GET", "/questions")
QUESTION = Route[None, ListedQuestion]("GET", "/questions/{}")
SUBMIT = Route[Submission, Fate]("POST", "/questions")
EDIT = Route[QuestionEdit, Fate]("POST", "/questions/{}/edit")
CHANGE_STATE = Route[StateChange, ListedQuestion]("POST", "/questions/{}/state")
LEDGER = Route[None, list[LedgerEntry]]("GET", "/ledger")
TALLIES = Route[None, list[SourceTally]]("GET", "/ledger/tallies")
