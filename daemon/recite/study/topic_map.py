"""Each subject's topics as a graph, for the mastery map."""

from dataclasses import dataclass

from recite.study.mastery import Mastery


@dataclass(frozen=True)
class Place:
    """A note, as a citation names it."""

    folder: str
    path: str


@dataclass(frozen=True)
class Node(Mastery):
    passages: int
    """How much of the notes it takes up."""
    notes: list[Place]
    """The first few, the one that has most of the topic first."""


@dataclass(frozen=True)
class Edge:
    """Between two topics of one subject, by name. It has no direction."""

    source: str
    target: str
    weight: float
    """From 0 to 1, where 1 is the subject's strongest."""
    is_linked: bool
    """Whether the student linked their notes. Otherwise the two are alike, or share a note."""


@dataclass(frozen=True)
class TopicMap:
    subject: str
    topics: list[Node]
    """In the order of the notes."""
    edges: list[Edge]
    """Each topic's few strongest."""
