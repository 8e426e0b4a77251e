"""The topic graph's edges: what stands together, what is linked, and what is alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recite.models.encoders import Vectors
from recite.notes.text.terms import terms
from recite.study.topics.links import Directory, slug
from recite.study.topics.pieces import Piece, Place

VectorsOf = Callable[[Collection[str]], Mapping[str, Vectors]]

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
_PIECES_TO_A_WORD = 4

_VECTORS_READ = 20_000
_KEYS_TO_A_PIECE = 32
_ROWS_AT_ONCE = 512


class Tie(NamedTuple):
    """Between two pieces, by their positions."""

    one: int
    other: int
    weight: float
    is_link: bool = False


def ties_between(pieces: Sequence[Piece], vectors: Vectors | None) -> list[Tie]:
    """Two pieces may have several. Those that cross the student's own folders count for less."""
    alike = () if vectors is None else (*_alike(vectors), *_copied(pieces, vectors))
    found = (
        *_in_sequence(pieces),
        *_filed_together(pieces),
        *_linked(pieces),
        *_titled_alike(pieces),
        *alike,
    )
    return [
        tie._replace(weight=tie.weight * _APART)
        if pieces[tie.one].directory != pieces[tie.other].directory
        else tie
        for tie in found
        if tie.one != tie.other
    ]


def vectors_for(pieces: Sequence[Piece], vectors_of: VectorsOf) -> Vectors | None:
    """For each piece, the mean of a sample of its passages. None while most still lack theirs."""
    most = min(_KEYS_TO_A_PIECE, max(2, _VECTORS_READ // len(pieces)))
    samples = [sorted(key for s in each.sections for key in s.keys)[:most] for each in pieces]
    wanted = {key for sample in samples for key in sample}
    found = vectors_of(wanted)
    if len(found) <= len(wanted) / 2:
        return None
    nothing = np.zeros_like(next(iter(found.values())))
    sums = [sum((found.get(key, nothing) for key in sample), nothing) for sample in samples]
    return _of_unit_length(np.array(sums))


def _in_sequence(pieces: Sequence[Piece]) -> Iterator[Tie]:
    """The last of the three only keeps the graph in one part."""
    for position, (one, other) in enumerate(pairwise(pieces)):
        if one.place == other.place:
            weight = _NEXT_IN_A_NOTE
        else:
            weight = _NEXT_IN_A_FOLDER if one.directory == other.directory else _NEXT_IN_THE_SUBJECT
        yield Tie(position, position + 1, weight)


def _filed_together(pieces: Sequence[Piece]) -> Iterator[Tie]:
    """The smaller a subfolder, the more it says about what is in it."""
    within = defaultdict(list)
    for position, piece in enumerate(pieces):
        if piece.is_in_a_subfolder:
            within[piece.directory].append(position)
    for positions in within.values():
        for at, one in enumerate(positions, 1):
            for other in positions[at : at + _SUBFOLDER_REACH]:
                yield Tie(one, other, _SAME_SUBFOLDER / len(positions))


def _linked(pieces: Sequence[Piece]) -> Iterator[Tie]:
    """A page of contents links to everything, so a piece's links share out one weight."""
    at: dict[str, dict[str, int]] = defaultdict(dict)
    for position, piece in enumerate(pieces):
        for heading in ("", *(h for each in piece.sections for h in each.headings[-1:])):
            at["/".join(piece.place)].setdefault(heading, position)
    directory = Directory(at)
    for position, piece in enumerate(pieces):
        targets: Counter[int] = Counter()
        for link in (link for section in piece.sections for link in section.links):
            if path := directory.follow(link, "/".join(piece.place)):
                named = (found for h, found in at[path].items() if slug(h) == link.anchor)
                targets[next(named, at[path][""])] += 1
        del targets[position]
        for target, count in targets.items():
            yield Tie(position, target, _LINKED * count / targets.total(), is_link=True)


def _titled_alike(pieces: Sequence[Piece]) -> Iterator[Tie]:
    holders = defaultdict(list)
    for position, piece in enumerate(pieces):
        for term in dict.fromkeys(terms(piece.title or piece.keywords)):
            holders[term].append(position)
    for positions in holders.values():
        weight = _SAME_TITLE_WORD * min(1, _PIECES_TO_A_WORD / len(positions))
        yield from (Tie(one, other, weight) for one, other in pairwise(positions))


def _alike(vectors: Vectors) -> Iterator[Tie]:
    """Each piece and its nearest, once what the whole subject has in common is taken away."""
    has_one = vectors.any(axis=1, keepdims=True)
    own = _of_unit_length((vectors - vectors.mean(axis=0)) * has_one)
    count = min(_NEIGHBOURS + 1, len(own))  # the nearest is the piece itself
    for start in range(0, len(own), _ROWS_AT_ONCE):
        for position, cosines in enumerate(own[start : start + _ROWS_AT_ONCE] @ own.T, start):
            for other in np.argpartition(cosines, -count)[-count:]:
                if cosines[other] > 0:
                    yield Tie(position, int(other), float(cosines[other]))


def _copied(pieces: Sequence[Piece], vectors: Vectors) -> Iterator[Tie]:
    """The same section in two files of one folder, such as a handout and its PDF."""
    first_with: dict[tuple[Place, str], int] = {}
    for position, piece in enumerate(pieces):
        first = first_with.setdefault((piece.directory, piece.title.casefold()), position)
        if piece.title and vectors[first] @ vectors[position] >= _COSINE_OF_A_COPY:
            yield Tie(first, position, _SAME_TEXT)


def _of_unit_length(rows: Vectors) -> Vectors:
    scaled: Vectors = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return scaled
