"""What a question is, before the gate and after it."""

from dataclasses import dataclass
from datetime import datetime

from recite.core.citation import Citation
from recite.core.question import QuestionType, State
from recite.core.rubric import Rubric
from recite.notes.note import Fact, Folder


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
