"""Each subject's topics as a graph, for the mastery map."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from recite.study.mastery import Mastery
from recite.study.topics import Topics
from recite.study.topics.grouping import Edge, Grouping

_NOTES_NAMED = 8


@dataclass(frozen=True)
class Source:
    """A note, as a citation names it."""

    folder: str
    path: str


@dataclass(frozen=True)
class Node(Mastery):
    passages: int
    """How much of the notes it takes up."""
    notes: list[Source]
    """The first few, the one that has most of the topic first."""


@dataclass(frozen=True)
class TopicMap:
    subject: str
    topics: list[Node]
    """In the order of the notes."""
    edges: list[Edge]
    """Each topic's few strongest."""


def topic_maps(topics: Topics, rows: Iterable[Mastery]) -> list[TopicMap]:
    """Of the topics that have a row."""
    by_subject: dict[str, dict[str, Mastery]] = defaultdict(dict)
    for row in rows:
        by_subject[row.subject][row.topic] = row
    return [_map(subject, topics.grouping(subject), own) for subject, own in by_subject.items()]


def _map(subject: str, grouping: Grouping, rows: dict[str, Mastery]) -> TopicMap:
    nodes = []
    for name in dict.fromkeys([*grouping.topics, *rows]):
        if name in rows:
            shares = grouping.topics.get(name, [])
            notes = [Source(*share.place) for share in shares[:_NOTES_NAMED]]
            nodes.append(
                Node(**vars(rows[name]), passages=sum(s.passages for s in shares), notes=notes)
            )
    edges = [edge for edge in grouping.edges if edge.source in rows and edge.target in rows]
    return TopicMap(subject, nodes, edges)
