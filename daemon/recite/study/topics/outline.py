"""As much of a note as topics and coverage need, so that it is read only when it has changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recite.core.note import Note
from recite.core.passages import Passage
from recite.core.section import Section, sections
from recite.questions.finders.asides import teaches_nothing
from recite.study.topics.links import Link, links_in
from recite.study.topics.titles import abbreviations, key_phrase, title_from

_KEYS_KEPT = 24
_CHARACTERS_SAMPLED = 20_000
# In hex digits: enough to tell apart the sentences under one heading.
_FINGERPRINT_KEPT = 8


class SectionOutline(NamedTuple):
    """A section, as far as is needed to tell which questions are on it."""

    heading: str
    """Its path, as a citation gives it."""
    teaches: bool = True
    """False if it has only logistics, links or exercises, which no writer asks about."""
    sentences: str = ""
    """The start of each one's fingerprint. The first section under a heading needs none."""

    def holds(self, fingerprint: str) -> bool:
        return fingerprint[:_FINGERPRINT_KEPT] in self.sentences


@dataclass(frozen=True)
class HeadingOutline:
    """All that stands directly under one heading."""

    trail: tuple[str, ...]
    """The heading, after those above it."""
    size: int
    """In characters."""
    passages: int
    keys: tuple[str, ...]
    """The lowest of its passages' keys. They are hashes, so this is a sample that edits keep."""
    links: tuple[Link, ...] = ()
    sections: tuple[SectionOutline, ...] = ()
    label: str = ""
    """Its title or, under a heading such as "Tuesday", what it keeps mentioning."""


@dataclass(frozen=True)
class NoteOutline:
    """A note's headings, and the words that it writes in capitals."""

    headings: tuple[HeadingOutline, ...] = ()
    abbreviations: tuple[str, ...] = ()


def outline_of(note: Note) -> NoteOutline:
    headings = tuple(_heading(note, under) for under in _by_heading(note))
    return NoteOutline(headings, abbreviations(_sample_of(note.passages)))


def section_outlines(note: Note) -> list[SectionOutline]:
    return [each for under in _by_heading(note) for each in _outlined(under)]


def teaches(section: Section) -> bool:
    return not all(map(teaches_nothing, section.lines.values()))


def _by_heading(note: Note) -> list[list[Section]]:
    under = defaultdict(list)
    for section in sections(note):
        under[section.headings].append(section)
    return list(under.values())


def _heading(note: Note, under: Sequence[Section]) -> HeadingOutline:
    passages = [passage for section in under for passage in section.passages]
    return HeadingOutline(
        trail=under[0].headings,
        size=sum(len(sentence.text) for each in passages for sentence in each.sentences),
        passages=len(passages),
        keys=tuple(sorted(each.key for each in passages)[:_KEYS_KEPT]),
        links=tuple(link for each in passages for link in links_in(each.span.of(note.text))),
        sections=tuple(_outlined(under)),
        label=title_from(passages[0].blocks[0].heading) or key_phrase(_sample_of(passages)),
    )


def _sample_of(passages: Sequence[Passage]) -> str:
    return "\n".join(s.text for each in passages for s in each.sentences)[:_CHARACTERS_SAMPLED]


def _outlined(under_a_heading: Sequence[Section]) -> Iterator[SectionOutline]:
    for position, section in enumerate(under_a_heading):
        lines = section.lines.values() if position else ()
        sentences = " ".join(each.fingerprint[:_FINGERPRINT_KEPT] for each in lines)
        yield SectionOutline(section.passages[0].heading_path, teaches(section), sentences)
