"""Rechecking the bank, and settling contradictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from recite.core.citation import Citation
from recite.core.schemas.route import RequestBody, Route


class DisputeKind(StrEnum):
    """What the two sides of a contradiction differ in."""

    NUMBER = "number"
    NEGATION = "negation"
    OPPOSITE = "opposite"
    TERM = "term"
    KEYS = "keys"
    """Two questions on one fact. The others are between two places in the notes."""


class Ruling(StrEnum):
    """Which side is right."""

    FIRST = "first"
    SECOND = "second"
    BOTH = "both"


@dataclass(frozen=True)
class ContradictionSide:
    """One of the two texts that disagree, and where it stands now."""

    text: str
    citation: Citation
    held: list[int]
    """The questions that are not asked because of it."""


@dataclass(frozen=True)
class Contradiction:
    """Two texts that disagree, as the student is shown them."""

    id: int
    kind: DisputeKind
    first: ContradictionSide
    second: ContradictionSide
    ruling: Ruling | None


@dataclass(frozen=True)
class AuditFailure:
    """A question whose citation or key no longer holds."""

    id: int
    reason: str


@dataclass(frozen=True)
class Audit:
    """What a recheck of the bank found."""

    checked: int
    failed: list[AuditFailure]
    contradictions: Sequence[Contradiction] = ()


@dataclass(frozen=True)
class Settlement(RequestBody):
    """The student's ruling on a contradiction."""

    right: Ruling


AUDIT = Route[None, Audit]("POST", "/audit")
CONTRADICTIONS = Route[None, list[Contradiction]]("GET", "/contradictions")
SETTLE = Route[Settlement, Contradiction]("POST", "/contradictions/{}/settle")
