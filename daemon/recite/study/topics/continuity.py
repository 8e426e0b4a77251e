"""Keeping the topics that the student knows, while the notes change a little at a time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recite.notes.document import fingerprint
from recite.study.topics.pieces import Piece

# A piece is placed again when it has doubled or halved, and by more than a paragraph.
_OUTGROWN = 2
_A_PARAGRAPH = 500
# A subject starts afresh when it has grown or shrunk by this factor.
_ANOTHER_SUBJECT = 1.5


class Placing(NamedTuple):
    topic: str
    size: int
    """The piece's, when it was placed."""


@dataclass(frozen=True)
class Placings:
    size: int
    """The subject's, when it last started afresh."""
    by_piece: dict[str, Placing]


def settled(pieces: Sequence[Piece], before: Placings | None) -> dict[int, Placing]:
    """By position, the pieces that stay in their topics."""
    if not before or _ratio(before.size, sum(each.size for each in pieces)) > _ANOTHER_SUBJECT:
        return {}
    return {
        position: was
        for position, piece in enumerate(pieces)
        if (was := before.by_piece.get(_identity(piece)))
        if _ratio(was.size + _A_PARAGRAPH, piece.size + _A_PARAGRAPH) < _OUTGROWN
    }


def placings_of(
    pieces: Sequence[Piece],
    topics: Mapping[int, str],
    stayed: Mapping[int, Placing],
    before: Placings | None,
) -> Placings:
    placings = {
        _identity(piece): Placing(topics[at], stayed[at].size if at in stayed else piece.size)
        for at, piece in enumerate(pieces)
    }
    return Placings(before.size if before and stayed else sum(p.size for p in pieces), placings)


def former_name(
    group: Sequence[int], pieces: Sequence[Piece], stayed: Mapping[int, Placing]
) -> str:
    """Of the topic that makes up most of a group, if the titles in that name are still there."""
    sizes: Counter[str] = Counter()
    for at in group:
        sizes[stayed[at].topic if at in stayed else ""] += pieces[at].size
    ((name, size),) = sizes.most_common(1)
    titles = {step.title for at in group for step in pieces[at].trail}
    rest = name
    for title in sorted(titles | {pieces[at].keywords for at in group}, key=len, reverse=True):
        rest = rest.replace(title, "")
    return name if size > sizes.total() / 2 and not re.search(r"\w", rest) else ""


def _identity(piece: Piece) -> str:
    return fingerprint("\n".join([*piece.place, *(step.name for step in piece.trail)]))


def _ratio(one: int, other: int) -> float:
    return max(one, other) / min(one, other)
