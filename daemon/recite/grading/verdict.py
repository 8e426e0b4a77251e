"""What grading is given, and what it gives back."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Key:
    question: str
    answer: str
    source: str
    """The clean text of the cited sentence."""


class Verdict(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    NOT_IN_NOTES = "not_in_notes"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    p_correct: float
    feedback: str
