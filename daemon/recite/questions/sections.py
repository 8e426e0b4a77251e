"""A section of a note, as a language model reads it: a heading's trail and its numbered lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from recite.notes.document import fingerprint
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage

# In characters. A small model reads so much in about half a minute, and still heeds all of it.
_LONGEST = 1800


@dataclass(frozen=True)
class Section:
    """Whole passages under one heading, so that a lead-in stays with its list."""

    note: Note
    passages: tuple[Passage, ...]

    @property
    def headings(self) -> tuple[str, ...]:
        return self.passages[0].headings

    @cached_property
    def lines(self) -> dict[int, Fact]:
        """Each sentence, short bullet or row, numbered from 1."""
        facts = (Fact(self.note, p, sentence) for p in self.passages for sentence in p.sentences)
        return dict(enumerate(facts, 1))

    @property
    def key(self) -> str:
        return fingerprint(" ".join(each.key for each in self.passages))

    def cite(self, first: int, last: int) -> Fact:
        return self.note.extended(self.lines[first], last - first)


def section_of(note: Note, passage: Passage) -> Section:
    return next(each for each in sections(note) if passage in each.passages)


def sections(note: Note) -> Iterator[Section]:
    for _, under_a_heading in groupby(note.passages, key=lambda each: each.headings):
        taken: list[Passage] = []
        for passage in under_a_heading:
            if taken and sum(len(each.text) for each in [*taken, passage]) > _LONGEST:
                yield Section(note, tuple(taken))
                taken = []
            taken.append(passage)
        yield Section(note, tuple(taken))
