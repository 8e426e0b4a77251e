"""One subject's topics, worked out from the outlines of its notes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from recite.study.topics.communities import Group, between, communities
from recite.study.topics.continuity import Placings, former_name, placings_of, settled
from recite.study.topics.naming import names_for
from recite.study.topics.outline import Outline
from recite.study.topics.pieces import Piece, Place, pieces_of
from recite.study.topics.ties import Tie, VectorsOf, ties_between, vectors_for

_EDGES_TO_A_TOPIC = 3


@dataclass(frozen=True)
class Share:
    """What a topic has of one note."""

    place: Place
    headings: tuple[str, ...] | None
    """The paths of those that it has, as a citation gives them. None for the whole note."""
    passages: int

    def has(self, heading_path: str) -> bool:
        return self.headings is None or heading_path in self.headings


@dataclass(frozen=True)
class Edge:
    """Between two topics of one subject, by name. It has no direction."""

    source: str
    target: str
    weight: float
    """From 0 to 1, where 1 is the subject's strongest."""
    linked: bool
    """Whether the student linked their notes. Otherwise the two are alike, or stand together."""


@dataclass(frozen=True)
class Grouping:
    topics: dict[str, list[Share]]
    """By name, in the order of the notes. Each one's largest share is first."""
    edges: list[Edge]
    used_vectors: bool = False
    placings: Placings | None = None

    def topic_at(self, place: Place, heading_path: str) -> str | None:
        """A heading that is new goes with most of its note."""
        names = self._by_place.get(place, {})
        return names.get(heading_path) or names.get(None)

    @cached_property
    def _by_place(self) -> dict[Place, dict[str | None, str]]:
        found: dict[Place, dict[str | None, str]] = defaultdict(dict)
        shares = [(share, name) for name, each in self.topics.items() for share in each]
        for share, name in sorted(shares, key=lambda each: each[0].passages):
            found[share.place] |= dict.fromkeys((None, *(share.headings or ())), name)
        return dict(found)


def group(
    subject: str, outlines: Mapping[Place, Outline], vectors_of: VectorsOf, before: Grouping | None
) -> Grouping:
    pieces = pieces_of(outlines)
    vectors = vectors_for(pieces, vectors_of)
    ties = ties_between(pieces, vectors)
    # Topics that were made without vectors are not worth keeping once there are some.
    placings = before.placings if before and (before.used_vectors or vectors is None) else None
    stayed = settled(pieces, placings)
    groups = communities(pieces, ties, {at: each.topic for at, each in stayed.items()})
    members = [[pieces[at] for at in each] for each in groups]
    names = names_for(members, [former_name(each, pieces, stayed) for each in groups], subject)
    placed = {at: name for name, each in zip(names, groups, strict=True) for at in each}
    return Grouping(
        {name: _shares(each, outlines) for name, each in zip(names, members, strict=True)},
        _edges(groups, names, ties),
        used_vectors=vectors is not None or bool(before and stayed and before.used_vectors),
        placings=placings_of(pieces, placed, stayed, placings),
    )


def _shares(pieces: Sequence[Piece], outlines: Mapping[Place, Outline]) -> list[Share]:
    by_note = defaultdict(list)
    for piece in pieces:
        by_note[piece.place].append(piece)
    shares = []
    for place, parts in by_note.items():
        paths = tuple(path for part in parts for path in _paths(part))
        passages = sum(section.passages for part in parts for section in part.sections)
        is_whole = len(paths) == len(outlines[place].sections)
        shares.append(Share(place, None if is_whole else paths, passages))
    return sorted(shares, key=lambda each: -each.passages)


def _paths(piece: Piece) -> list[str]:
    return [" › ".join(section.headings) for section in piece.sections]


def _edges(groups: Sequence[Group], names: Sequence[str], ties: Sequence[Tie]) -> list[Edge]:
    """Each topic's strongest few, since a map with every edge shows nothing."""
    weights = between(groups, ties)
    linked = between(groups, (tie for tie in ties if tie.is_link))
    ranked = sorted((pair for pair in weights if pair[0] != pair[1]), key=lambda p: -weights[p])
    kept = {
        pair
        for number in range(len(groups))
        for pair in [each for each in ranked if number in each][:_EDGES_TO_A_TOPIC]
    }
    return [
        Edge(names[a], names[b], round(weights[a, b] / weights[ranked[0]], 3), (a, b) in linked)
        for a, b in ranked
        if (a, b) in kept
    ]
