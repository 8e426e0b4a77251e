"""The topic graph's edges: what stands together, what is linked, and what is alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from recite.core.vector import Vector, similarity
from recite.notes.text.terms import terms
from recite.study.topics.links import LinkResolver, slug
from recite.study.topics.parts import NotePath, TopicPart
from recite.system.worker import library_worker

VectorsOf = Callable[[Collection[str]], Mapping[str, Vector]]

graph_worker = library_worker("recite.study.graph_worker")

# These weights were chosen by reading the topics of five students' notes.
_NEXT_IN_A_NOTE = 0.5
_NEXT_IN_A_FOLDER = 0.15
_NEXT_IN_THE_SUBJECT = 0.01
_LINKED = 0.5
_SAME_TITLE_WORD = 0.3
_SAME_TEXT = 100
_SAME_SUBFOLDER = 1.5
_SUBFOLDER_REACH = 6
_APART = 0.12
_COSINE_OF_A_COPY = 0.85
_NEIGHBOURS = 4
_PARTS_TO_A_WORD = 4

_VECTORS_READ = 20_000
_KEYS_TO_A_PART = 32


class Edge(NamedTuple):
    """A reason for two parts to share a topic. They are given by their positions."""

    one: int
    other: int
    weight: float


def edges_between(parts: Sequence[TopicPart], vectors: list[Vector] | None) -> list[Edge]:
    """Two parts may have several. Those that cross the student's own folders count for less."""
    alike = () if vectors is None else (*_alike(vectors), *_copied(parts, vectors))
    found = (
        *_in_sequence(parts),
        *_filed_together(parts),
        *_linked(parts),
        *_titled_alike(parts),
        *alike,
    )
    return [
        edge._replace(weight=edge.weight * _APART)
        if parts[edge.one].directory != parts[edge.other].directory
        else edge
        for edge in found
        if edge.one != edge.other
    ]


def vectors_for(parts: Sequence[TopicPart], vectors_of: VectorsOf) -> list[Vector] | None:
    """For each part, the mean of a sample of its passages. None while most still lack theirs."""
    most = min(_KEYS_TO_A_PART, max(2, _VECTORS_READ // len(parts)))
    samples = [sorted(key for s in each.headings for key in s.keys)[:most] for each in parts]
    wanted = {key for sample in samples for key in sample}
    found = vectors_of(wanted)
    if len(found) <= len(wanted) / 2:
        return None
    held = [[found[key] for key in sample if key in found] for sample in samples]
    return list(graph_worker.call("centres", held))


def _in_sequence(parts: Sequence[TopicPart]) -> Iterator[Edge]:
    """The last of the three only keeps the graph in one part."""
    for position, (one, other) in enumerate(pairwise(parts)):
        if one.note == other.note:
            weight = _NEXT_IN_A_NOTE
        else:
            weight = _NEXT_IN_A_FOLDER if one.directory == other.directory else _NEXT_IN_THE_SUBJECT
        yield Edge(position, position + 1, weight)


def _filed_together(parts: Sequence[TopicPart]) -> Iterator[Edge]:
    """The smaller a subfolder, the more it says about what is in it."""
    within = defaultdict(list)
    for position, part in enumerate(parts):
        if part.is_in_a_subfolder:
            within[part.directory].append(position)
    for positions in within.values():
        for at, one in enumerate(positions, 1):
            for other in positions[at : at + _SUBFOLDER_REACH]:
                yield Edge(one, other, _SAME_SUBFOLDER / len(positions))


def _linked(parts: Sequence[TopicPart]) -> Iterator[Edge]:
    """A page of contents links to everything, so a part's links share out one weight."""
    at: dict[str, dict[str, int]] = defaultdict(dict)
    for position, part in enumerate(parts):
        for heading in ("", *(h for each in part.headings for h in each.trail[-1:])):
            at["/".join(part.note)].setdefault(heading, position)
    resolver = LinkResolver(at)
    for position, part in enumerate(parts):
        targets: Counter[int] = Counter()
        for link in (link for heading in part.headings for link in heading.links):
            if path := resolver.follow(link, "/".join(part.note)):
                named = (found for h, found in at[path].items() if slug(h) == link.anchor)
                targets[next(named, at[path][""])] += 1
        del targets[position]
        for target, count in targets.items():
            yield Edge(position, target, _LINKED * count / targets.total())


def _titled_alike(parts: Sequence[TopicPart]) -> Iterator[Edge]:
    holders = defaultdict(list)
    for position, part in enumerate(parts):
        for term in dict.fromkeys(terms(part.title or part.label)):
            holders[term].append(position)
    for positions in holders.values():
        weight = _SAME_TITLE_WORD * min(1, _PARTS_TO_A_WORD / len(positions))
        yield from (Edge(one, other, weight) for one, other in pairwise(positions))


def _alike(vectors: list[Vector]) -> Iterator[Edge]:
    """Each part and its nearest, once what the whole subject has in common is taken away."""
    return map(Edge._make, graph_worker.call("nearest", vectors, _NEIGHBOURS))


def _copied(parts: Sequence[TopicPart], vectors: list[Vector]) -> Iterator[Edge]:
    """The same heading in two files of one folder, such as a handout and its PDF."""
    first_with: dict[tuple[NotePath, str], int] = {}
    for position, part in enumerate(parts):
        first = first_with.setdefault((part.directory, part.title.casefold()), position)
        one, other = (PurePosixPath(each.note.path) for each in (parts[first], part))
        is_export = one != other and one.stem == other.stem
        if part.title and (
            is_export or similarity(vectors[first], vectors[position]) >= _COSINE_OF_A_COPY
        ):
            yield Edge(first, position, _SAME_TEXT)
