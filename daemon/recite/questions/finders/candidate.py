"""What a finder gives: a fact that a teacher might ask about."""

from dataclasses import dataclass
from enum import Enum, auto

from recite.core.note import Fact
from recite.core.question import BUILTIN, Draft, QuestionType

AFTER_A_TOPIC = " — "


class FactShape(Enum):
    """What the note's structure shows the fact to be, from the most worth asking to the least."""

    PAIR = auto()
    """A question and its answer, as the student wrote them."""
    ANSWERED = auto()
    """A question in the notes, with its answer beside or below it."""
    DEFINITION = auto()
    FORMULA = auto()
    CAUSE = auto()
    LIST = auto()
    POINTS = auto()
    """The few things that a note says under one term or heading."""
    RELATION = auto()
    """What something is made of, is used for or does."""
    NUMBER = auto()
    CELL = auto()
    ABBREVIATION = auto()
    DESCRIPTION = auto()
    """What holds of one of several terms, without defining it."""
    TERM = auto()
    """A term that a sentence sets in bold."""


@dataclass(frozen=True)
class QuestionCandidate:
    """A fact worth asking about, with its question and its key."""

    shape: FactShape
    fact: Fact
    type: QuestionType
    asked: str
    """As the built-in writer words it, without the topic."""
    key: str
    """Cut from the fact. A list's items are joined by commas, and steps by arrows."""
    points: tuple[str, ...] = ()
    """The parts of the key that each earn a mark, if it has several."""
    topic: str = ""
    """What the question needs of the headings over it, in order to stand alone."""

    @property
    def question(self) -> str:
        return f"{self.topic}{AFTER_A_TOPIC}{self.asked}" if self.topic else self.asked

    def is_worded_as(self, draft: Draft) -> bool:
        """Whether a draft has its fact, its question and its key, whoever wrote that.

        An earlier version of the built-in writer may have chosen other headings as the topic.
        """
        is_ours = draft.source == BUILTIN and draft.text.rpartition(AFTER_A_TOPIC)[2] == self.asked
        is_same = is_ours or draft.text == self.question
        return is_same and (self.fact.span, self.key) == (draft.fact.span, draft.answer)
