"""Keeping the topics that the student knows, while the notes change a little at a time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recite.core.document import fingerprint
from recite.study.topics.parts import TopicPart

# A part is placed again when it has doubled or halved, and by more than a paragraph.
_OUTGROWN = 2
_A_PARAGRAPH = 500
# A subject starts afresh when it has grown or shrunk by this factor.
_ANOTHER_SUBJECT = 1.5


class Assignment(NamedTuple):
    """The topic that a part was put in."""

    topic: str
    size: int
    """The part's, when it was placed."""


@dataclass(frozen=True)
class Assignments:
    """Where each part of a subject was put, for the next grouping to start from."""

    size: int
    """The subject's, when it last started afresh."""
    by_part: dict[str, Assignment]


def settled(parts: Sequence[TopicPart], before: Assignments | None) -> dict[int, Assignment]:
    """By position, the parts that stay in their topics."""
    if not before or _ratio(before.size, sum(each.size for each in parts)) > _ANOTHER_SUBJECT:
        return {}
    return {
        position: was
        for position, part in enumerate(parts)
        if (was := before.by_part.get(_identity(part)))
        if _ratio(was.size + _A_PARAGRAPH, part.size + _A_PARAGRAPH) < _OUTGROWN
    }


def assignments_of(
    parts: Sequence[TopicPart],
    topics: Mapping[int, str],
    stayed: Mapping[int, Assignment],
    before: Assignments | None,
) -> Assignments:
    assignments = {
        _identity(part): Assignment(topics[at], stayed[at].size if at in stayed else part.size)
        for at, part in enumerate(parts)
    }
    return Assignments(
        before.size if before and stayed else sum(p.size for p in parts), assignments
    )


def former_name(
    group: Sequence[int], parts: Sequence[TopicPart], stayed: Mapping[int, Assignment]
) -> str:
    """Of the topic that makes up most of a group, if the titles in that name are still there."""
    sizes: Counter[str] = Counter()
    for at in group:
        sizes[stayed[at].topic if at in stayed else ""] += parts[at].size
    ((name, size),) = sizes.most_common(1)
    titles = {step.title for at in group for step in parts[at].trail}
    rest = name
    for title in sorted(titles | {parts[at].label for at in group}, key=len, reverse=True):
        rest = rest.replace(title, "")
    return name if size > sizes.total() / 2 and not re.search(r"\w", rest) else ""


def _identity(part: TopicPart) -> str:
    return fingerprint("\n".join([*part.note, *(step.name for step in part.trail)]))


def _ratio(one: int, other: int) -> float:
    return max(one, other) / min(one, other)
