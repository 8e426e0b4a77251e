"""What grading is given, and what it gives back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


@dataclass(frozen=True)
class AnswerKey:
    """What an answer is graded against: a question, its right answer and the cited text."""

    question: str
    answer: str
    source: str
    """The clean text of the cited sentence."""
    points: tuple[str, ...] = ()
    """The parts of the answer that each earn a mark, if its rubric has several."""
    accepted: tuple[str, ...] = ()
    """Wordings that the student has marked right."""
    rejected: tuple[str, ...] = ()
    """Wordings that the student has marked wrong."""
    wordings: tuple[str, ...] = ()
    """Other ways to give the answer, which the gate has checked."""
    choices: tuple[str, ...] = ()
    """For multiple choice, in the order shown."""
    statement: str = ""
    """For true or false, what is to be judged."""
    is_code: bool = False
    tests: tuple[str, ...] = ()
    """For a challenge. With these, to grade an answer is to run it."""

    @property
    def text(self) -> str:
        return f"{self.question} {self.answer} {self.source}"


class Verdict(StrEnum):
    """How an answer was graded."""

    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    NOT_IN_NOTES = "not_in_notes"
    UNSURE = "unsure"

    @property
    def is_miss(self) -> bool:
        return self not in {Verdict.CORRECT, Verdict.UNSURE}


class NotesLookup(Protocol):
    """What grading may ask of the student's notes as a whole."""

    def mentions(self, word: str) -> bool:
        """Whether some form of the word is anywhere in them."""

    def about(self, text: str) -> list[str]:
        """The clean text of a few passages that use these words."""


class PointVerdict(StrEnum):
    """What an answer made of one point of the rubric."""

    RECALLED = "recalled"
    MISSED = "missed"
    CONTRADICTED = "contradicted"
    UNSURE = "unsure"


@dataclass(frozen=True)
class MarkedPoint:
    """One point of the key, and how it fared."""

    text: str
    verdict: PointVerdict


@dataclass(frozen=True)
class Finding:
    """What a check found. Feedback is worded from this, with or without the key in view."""

    verdict: Verdict
    p_correct: float
    remark: str = ""
    """A short sentence that gives nothing away, like "The unit differs."."""
    disagrees: str = ""
    """The words of the key that the answer goes against."""
    points: tuple[MarkedPoint, ...] = ()
    """For a key of several points or items, each of them in the key's order."""

    @property
    def made(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.points if each.verdict is PointVerdict.RECALLED)
