"""An examinable fact: something in a note that a teacher might ask."""

from dataclasses import dataclass
from enum import Enum, auto

from recite.notes.note import Fact
from recite.store.bank import QuestionType


class Shape(Enum):
    """What the note's structure shows the fact to be, from the most worth asking to the least."""

    PAIR = auto()
    """A question and its answer, as the student wrote them."""
    DEFINITION = auto()
    FORMULA = auto()
    CAUSE = auto()
    LIST = auto()
    STEPS = auto()
    RELATION = auto()
    """What something is made of, is used for or does."""
    NUMBER = auto()
    CELL = auto()
    ABBREVIATION = auto()
    DESCRIPTION = auto()
    """What holds of one of several terms, without defining it."""
    CONTRAST = auto()
    TERM = auto()
    """A term that a sentence sets in bold."""


@dataclass(frozen=True)
class Examinable:
    shape: Shape
    fact: Fact
    type: QuestionType
    question: str
    """As the built-in writer words it."""
    key: str
    """Cut from the fact. A list's items are joined by commas, and steps by arrows."""
    points: tuple[str, ...] = ()
    """What a right answer says, each as a full statement."""
    wordings: tuple[str, ...] = ()
