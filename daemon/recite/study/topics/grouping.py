"""One subject's topics, worked out from the outlines of its notes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from recite.study.topics.communities import communities
from recite.study.topics.continuity import Assignments, assignments_of, former_name, settled
from recite.study.topics.graph import VectorsOf, edges_between, vectors_for
from recite.study.topics.naming import names_for
from recite.study.topics.outline import HeadingOutline, NoteOutline, SectionOutline
from recite.study.topics.parts import NotePath, TopicPart, parts_of


@dataclass(frozen=True, slots=True)
class NoteShare:
    """What a topic has of one note."""

    note: NotePath
    sections: tuple[SectionOutline, ...]
    is_whole: bool
    passages: int

    def has(self, heading_path: str) -> bool:
        return self.is_whole or any(each.heading == heading_path for each in self.sections)


@dataclass(frozen=True)
class Grouping:
    """A subject, divided into topics."""

    topics: dict[str, list[NoteShare]]
    """By name, in the order of the notes. Each one's largest share is first."""
    used_vectors: bool = False
    assignments: Assignments | None = None

    def topic_at(self, note: NotePath, heading_path: str) -> str | None:
        """A heading that is new goes with most of its note."""
        names = self._by_note.get(note, {})
        return names.get(heading_path) or names.get(None)

    @cached_property
    def _by_note(self) -> dict[NotePath, dict[str | None, str]]:
        found: dict[NotePath, dict[str | None, str]] = defaultdict(dict)
        shares = [(share, name) for name, each in self.topics.items() for share in each]
        for share, name in sorted(shares, key=lambda each: each[0].passages):
            headings = () if share.is_whole else (each.heading for each in share.sections)
            found[share.note] |= dict.fromkeys((None, *headings), name)
        return dict(found)


def group(
    subject: str,
    outlines: Mapping[NotePath, NoteOutline],
    vectors_of: VectorsOf,
    before: Grouping | None,
) -> Grouping:
    parts = parts_of(outlines)
    vectors = vectors_for(parts, vectors_of)
    # Topics that were made without vectors are not worth keeping once there are some.
    earlier = before.assignments if before and (before.used_vectors or vectors is None) else None
    stayed = settled(parts, earlier)
    fixed = {at: each.topic for at, each in stayed.items()}
    groups = communities(parts, edges_between(parts, vectors), fixed)
    members = [[parts[at] for at in each] for each in groups]
    names = names_for(members, [former_name(each, parts, stayed) for each in groups], subject)
    assigned = {at: name for name, each in zip(names, groups, strict=True) for at in each}
    return Grouping(
        {name: _shares(each, outlines) for name, each in zip(names, members, strict=True)},
        used_vectors=vectors is not None or bool(before and stayed and before.used_vectors),
        assignments=assignments_of(parts, assigned, stayed, earlier),
    )


def _shares(
    parts: Sequence[TopicPart], outlines: Mapping[NotePath, NoteOutline]
) -> list[NoteShare]:
    by_note: dict[NotePath, list[HeadingOutline]] = defaultdict(list)
    for part in parts:
        by_note[part.note] += part.headings
    shares = (
        NoteShare(
            note,
            sections=tuple(section for each in headings for section in each.sections),
            is_whole=len(headings) == len(outlines[note].headings),
            passages=sum(each.passages for each in headings),
        )
        for note, headings in by_note.items()
    )
    return sorted(shares, key=lambda each: -each.passages)
