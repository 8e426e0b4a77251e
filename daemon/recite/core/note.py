"""A notes folder, a note in it, and the facts that are cited from a note."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from recite.core.citation import Citation
from recite.core.document import Document, Lines, Sentence, Span
from recite.core.passages import Passage, passages
from recite.core.subject import DEFAULT_SUBJECTS, Subject, SubjectResolver


@dataclass(frozen=True)
class Folder:
    """A notes folder, and the name by which citations know it."""

    root: Path
    name: str
    subject_resolver: SubjectResolver = field(default=DEFAULT_SUBJECTS, compare=False, repr=False)

    @cached_property
    def is_course(self) -> bool:
        """Whether it was imported, so that someone else wrote its notes."""
        return self.subject_resolver.is_course(self.root)

    def subject_of(self, path: str) -> Subject:
        """As the student has mapped it. Failing that, its first subfolder or this folder.

        A course is one subject.
        """
        if self.is_course:
            return Subject(self.root.name)
        first, is_nested, _ = path.partition("/")
        mapped = self.subject_resolver.mapped_subject(self.name, path)
        return Subject(mapped or (first if is_nested else self.name))


@dataclass(frozen=True, eq=False)
class Note:
    """One version of a file in a notes folder, as it was read."""

    folder: Folder
    path: str
    """Relative to the folder, with forward slashes."""
    digest: str
    document: Document
    has_lines: bool
    """Whether its text is the file's own, so that an editor shows the same line numbers."""

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        return passages(self.document.blocks)

    def passage(self, key: str) -> Passage | None:
        return self._by_key.get(key)

    def find(self, fingerprint: str) -> list["Fact"]:
        """Every place where a fact stands, be it one sentence or several in a row."""
        first, *rest = fingerprint.split()
        facts = (self.extended(each, len(rest)) for each in self._by_fingerprint.get(first, []))
        return [fact for fact in facts if fact.fingerprint == fingerprint]

    def extended(self, fact: "Fact", by: int) -> "Fact":
        """A fact's first sentence with so many of the next, or as many as there are."""
        after = self._positions[fact.sentence.span] + 1
        return replace(fact, rest=self._sentences[after : after + by])

    def reaching(self, fact: "Fact", last: Sentence) -> "Fact":
        return self.extended(fact, self._positions[last.span] - self._positions[fact.sentence.span])

    def facts(self) -> Iterator["Fact"]:
        for passage in self.passages:
            for sentence in passage.sentences:
                yield Fact(self, passage, sentence)

    def fact_at(self, sentence: Sentence) -> "Fact":
        found = self._by_fingerprint[sentence.fingerprint]
        return next(each for each in found if each.sentence.span == sentence.span)

    def block_at(self, span: Span) -> int:
        """The position of the block that a sentence is in."""
        blocks = self.document.blocks
        return max(0, bisect_right(blocks, span.start, key=lambda b: b.sentences[0].span.start) - 1)

    def line_at(self, offset: int) -> int | None:
        """None in extracted text, whose lines no editor would show."""
        return self.lines.number_at(offset) if self.has_lines else None

    def page_span(self, page: int) -> Span:
        """The whole text, in a format without pages."""
        edges = [*(self.document.page_starts or [0]), len(self.text)]
        return Span(edges[page - 1], edges[page]).trimmed(self.text)

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.document.page_starts, offset) or None

    @cached_property
    def _sentences(self) -> tuple[Sentence, ...]:
        return tuple(fact.sentence for fact in self.facts())

    @cached_property
    def _positions(self) -> dict[Span, int]:
        return {sentence.span: position for position, sentence in enumerate(self._sentences)}

    @cached_property
    def _by_key(self) -> dict[str, Passage]:
        return {each.key: each for each in reversed(self.passages)}

    @cached_property
    def _by_fingerprint(self) -> dict[str, list["Fact"]]:
        found = defaultdict(list)
        for fact in self.facts():
            found[fact.sentence.fingerprint].append(fact)
        return dict(found)


@dataclass(frozen=True)
class Fact:
    """A sentence, where it stands."""

    note: Note
    passage: Passage
    sentence: Sentence
    rest: tuple[Sentence, ...] = ()
    """The next sentences, if they are part of it: a list's items, say. They may pass the end of
    the passage."""

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.sentence, *self.rest

    @property
    def text(self) -> str:
        """Its clean text, a sentence to a line."""
        return "\n".join(each.text for each in self.sentences)

    @property
    def setting(self) -> str:
        """What it stands straight under: a bullet, a lead-in or a heading."""
        above = self.passage.context_of(self.sentence) or self.passage.headings
        return above[-1] if above else ""

    @property
    def fingerprint(self) -> str:
        return " ".join(each.fingerprint for each in self.sentences)

    @property
    def span(self) -> Span:
        return Span(self.sentence.span.start, max(each.span.end for each in self.sentences))

    @property
    def citation(self) -> Citation:
        """The only way a citation is made: its quote is cut from the note by offsets."""
        note, (start, end) = self.note, self.span
        return Citation(
            folder=note.folder.name,
            path=note.path,
            heading=self.passage.heading_path or None,
            line_start=note.line_at(start),
            line_end=note.line_at(end - 1),
            page=note.page_at(start),
            quote=self.span.of(note.text),
        )
