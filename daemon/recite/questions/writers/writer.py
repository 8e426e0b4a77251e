"""What a batch needs of a writer. A writer only returns drafts; the gate decides on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.core.question import Draft
from recite.questions.refusals import Reason

Forms = Sequence[Draft]
"""Ways to put one question, the best first. The first that passes the gate is enough."""


@dataclass(frozen=True)
class UnusableDraft:
    """What a model wrote that could not be made into a draft. It only goes into the ledger."""

    written: Draft
    check: str
    reason: Reason


@dataclass(frozen=True)
class Target:
    """A place in a note that a writer would ask about: one fact, or a whole section."""

    fact: Fact
    key: str
    """Names it on the worklist, and changes when its text does."""
    rank: int
    """The lower, the more likely it is to be examined."""
    also: tuple[Passage, ...] = ()
    """Any other passages that offer the same target."""

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self.fact.passage, *(each for each in self.also if each != self.fact.passage)


class Writer(Protocol):
    """Anything that turns places in the notes into drafts."""

    @property
    def name(self) -> str:
        """The source of its drafts."""

    @property
    def job(self) -> str:
        """The list on which its targets are marked as done."""

    def targets(self, note: Note, passage: Passage) -> list[Target]:
        """Those in a passage that still want a question. This is cheap."""

    def write(self, target: Target) -> Iterator[Forms | UnusableDraft]:
        """Each goes to the gate before the next is asked for, so a writer can go by the bank."""
