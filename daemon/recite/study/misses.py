"""A wrong answer beside the right one, as a session's summary and the digest show it."""

from dataclasses import dataclass

from recite.core.citation import Citation
from recite.core.question import QuestionType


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
