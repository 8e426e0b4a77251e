"""A section of a note, as a language model reads it: a heading's trail and its numbered lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from recite.core.document import fingerprint
from recite.core.note import Fact, Note
from recite.core.passages import Passage

# In characters. A small model reads so much in about half a minute, and still heeds all of it.
_LONGEST = 1800
_LONGEST_LABEL_WORDS = 4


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

    @cached_property
    def text(self) -> str:
        """All that it says, with its note's path and its headings."""
        return "\n".join([self.note.path, *self.headings, *(e.text for e in self.lines.values())])

    def is_under_another(self, number: int) -> bool:
        """Whether a line hangs from a lead-in or a parent bullet."""
        return self.depth(number) > 0

    def lines_under(self, number: int) -> list[int]:
        """The bullets or rows that hang from a line."""
        later = range(number + 1, len(self.lines) + 1)
        return list(takewhile(lambda each: self.depth(each) > self.depth(number), later))

    def lines_over(self, number: int) -> list[int]:
        """The lead-in and parent bullets from which a line hangs."""
        return [each for each in range(1, number) if number in self.lines_under(each)]

    def leads_in(self, number: int) -> bool:
        """Whether a line only announces or labels what is under it."""
        text = self.lines[number].text
        is_label = bool(self.lines_under(number)) and len(text.split()) <= _LONGEST_LABEL_WORDS
        return is_label or text.endswith((":", "：", "?", "？"))

    def numbers_of(self, fingerprint: str) -> set[int]:
        """The lines that a question with this fingerprint cites."""
        cited = set(fingerprint.split())
        return {number for number, fact in self.lines.items() if fact.fingerprint in cited}

    def cite(self, first: int, last: int) -> Fact:
        return self.note.extended(self.lines[first], last - first)

    def depth(self, number: int) -> int:
        """How many lead-ins and parent bullets a line stands under."""
        fact = self.lines[number]
        return len(fact.passage.context_of(fact.sentence))


def section_of(note: Note, passage: Passage) -> Section:
    near = (each for each in _by_heading(note) if each[0].headings == passage.headings)
    return next(each for run in near for each in _cut_up(note, run) if passage in each.passages)


def sections(note: Note) -> Iterator[Section]:
    return (each for run in _by_heading(note) for each in _cut_up(note, run))


def _by_heading(note: Note) -> Iterator[list[Passage]]:
    return (list(run) for _, run in groupby(note.passages, key=lambda each: each.headings))


def _cut_up(note: Note, under_a_heading: list[Passage]) -> Iterator[Section]:
    taken: list[Passage] = []
    for passage in under_a_heading:
        if taken and sum(len(each.text) for each in [*taken, passage]) > _LONGEST:
            yield Section(note, tuple(taken))
            taken = []
        taken.append(passage)
    yield Section(note, tuple(taken))
