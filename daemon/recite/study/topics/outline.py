"""As much of a note as grouping needs, so that a note is read only when it has changed."""

from collections import defaultdict
from dataclasses import dataclass

from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.study.topics.links import Link, links_in
from recite.study.topics.titles import abbreviations, keywords

_KEYS_KEPT = 24
_CHARACTERS_SAMPLED = 20_000


@dataclass(frozen=True)
class Section:
    """All that stands directly under one heading."""

    headings: tuple[str, ...]
    size: int
    """In characters."""
    passages: int
    keys: tuple[str, ...]
    """The lowest of its passages' keys. They are hashes, so this is a sample that edits keep."""
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Outline:
    sections: tuple[Section, ...] = ()
    keywords: str = ""
    abbreviations: tuple[str, ...] = ()


def outline_of(note: Note) -> Outline:
    under: dict[tuple[str, ...], list[Passage]] = defaultdict(list)
    for passage in note.passages:
        under[passage.headings].append(passage)
    sections = tuple(_section(note, passages) for passages in under.values())
    text = " ".join(s.text for p in note.passages for s in p.sentences)[:_CHARACTERS_SAMPLED]
    return Outline(sections, keywords(text), abbreviations(text))


def _section(note: Note, passages: list[Passage]) -> Section:
    return Section(
        headings=passages[0].headings,
        size=sum(len(sentence.text) for each in passages for sentence in each.sentences),
        passages=len(passages),
        keys=tuple(sorted(each.key for each in passages)[:_KEYS_KEPT]),
        links=tuple(link for each in passages for link in links_in(each.span.of(note.text))),
    )
