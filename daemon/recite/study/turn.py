"""What the student is shown before an answer, and after it."""

from dataclasses import dataclass, field
from typing import Self

from recite.core.citation import Citation
from recite.core.question import Question, QuestionType
from recite.core.verdict import Verdict
from recite.grading.choosing import labels
from recite.study.points import PointResult


@dataclass(frozen=True)
class Prompt:
    """A question as the student sees it: nothing here gives the answer away."""

    id: int
    type: QuestionType
    question: str
    choices: dict[str, str]
    """By the label that may be typed for each, in the order shown."""
    caption: list[str]
    """The subject and headings, less any that would give the key away."""
    hint: str | None
    instruction: str | None
    """What an answer must have that the question does not say. It is shown with the question."""

    @classmethod
    def of(cls, question: Question) -> Self:
        """The bare question, without what only its note can give."""
        choices = dict(zip(labels(question.choices), question.choices, strict=True))
        return cls(question.id, question.type, question.text, choices, [], None, None)


@dataclass(frozen=True)
class FollowUp:
    """What the student is asked before an answer can be graded. Nothing has been recorded."""

    follow_up: str


@dataclass(frozen=True)
class AnswerOutcome:
    """The verdict on an answer, with what may be shown of the key."""

    verdict: Verdict
    p_correct: float
    feedback: str
    hint: str | None
    citation: Citation | None
    key: str | None
    points: list[PointResult] = field(default_factory=list)
    """At least one, once the key is shown."""
    second_try: bool = False
    """The student may try again, and until then the citation, key and points are withheld."""
    reread: str | None = None
    """For a question that keeps failing, the advice to reread its lines."""
