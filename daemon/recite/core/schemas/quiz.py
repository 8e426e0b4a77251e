"""Choosing a quiz's questions, and summing it up."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from recite.core.citation import Citation
from recite.core.question import QuestionType
from recite.core.schemas.route import RequestBody, Route

QuizKind = Literal["due", "weak", "cram"]


@dataclass(frozen=True)
class Selection(RequestBody):
    """The part of the notes to ask about. Each field narrows it, and case does not matter."""

    subject: str | None = None
    topic: str | None = None
    note: str | None = None
    """A file or folder, as a citation gives it, or only a file's name."""
    questions: frozenset[int] | None = None

    @property
    def title(self) -> str:
        return " › ".join(filter(None, (self.subject, self.topic, self.note))) or "All subjects"

    @property
    def is_everything(self) -> bool:
        return {self.subject, self.topic, self.note, self.questions} == {None}


@dataclass(frozen=True)
class Session(Selection):
    """What a student has chosen to be asked."""

    kind: QuizKind = "due"
    """`weak` and `cram` ask what is not due too. In a cram, send `practice` with each answer."""


@dataclass(frozen=True)
class QuizSoFar(Session):
    """A session, and the questions that it has asked."""

    asked: frozenset[int] = frozenset()
    ahead: bool = False
    by_agent: bool = False
    """Leave out the challenges, whose answers would have to be run."""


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


@dataclass(frozen=True)
class NextQuestion:
    """The next question of a quiz, and how many are left."""

    prompt: Prompt | None
    due: int
    """How many are due and have not been asked in this quiz."""
    askable: int
    quiz_length: int
    ask_confidence: bool
    """Whether to ask "how sure are you?" before sending the answer."""
    ticket: str
    """To send with the answer."""
    cut_short: str | None
    """Why there is no question, if the session has not simply come to its end."""


@dataclass(frozen=True)
class Ending(RequestBody):
    """The end of a quiz."""

    answered: tuple[tuple[int, int], ...] = ()
    """What to sum up: the id of each question, with that of this quiz's answer to it."""


@dataclass(frozen=True)
class Miss:
    """A question that was missed, with the student's answer and the right one."""

    id: int
    type: QuestionType
    question: str
    answer: str
    your_answer: str
    """Empty for "I don't know"."""
    citation: Citation
    confident: bool
    reread: str | None = None
    """The advice to reread, which is given only as a session ends."""


@dataclass(frozen=True)
class Summary:
    """How a session went, and what is left for today."""

    answered: int
    recalled: int
    unmarked: int
    """Unsure or revealed, and never marked."""
    missed: list[Miss]
    """Confident mistakes first. One whose lines have left the notes is left out."""
    due: int
    """What is left of today's plan."""
    minutes: int
    next_due: datetime | None
    """When the next review comes, beyond those that are due now."""


NEXT_QUESTION = Route[QuizSoFar, NextQuestion]("POST", "/quiz/next")
END_QUIZ = Route[Ending, Summary]("POST", "/quiz/end")
