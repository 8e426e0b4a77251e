"""What a note is made of, whatever its format."""

import hashlib
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple


class Span(NamedTuple):
    """A half-open range of characters."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def trimmed(self, text: str) -> "Span":
        piece = self.of(text)
        start = self.start + len(piece) - len(piece.lstrip())
        return Span(start, start + len(piece.strip()))


class Style(Enum):
    """How part of a sentence is set off from the rest."""

    STRONG = auto()
    EMPHASIS = auto()
    LINK = auto()
    CODE = auto()
    MATHS = auto()
    COLUMN = auto()
    """In a table row, the name of the column that the next cell is in."""
    CELL = auto()


class StyledSpan(NamedTuple):
    """A styled part of a sentence. The span is within the clean text."""

    style: Style
    span: Span


class CardRole(Enum):
    """What a stretch of a sentence is to one of the student's own cards."""

    FRONT = auto()
    REVERSIBLE_FRONT = auto()
    BACK = auto()
    GAP = auto()


class CardPart(NamedTuple):
    """A side of a card, or a gap in a cloze. The span is within the clean text."""

    role: CardRole
    span: Span
    hint: str = ""


@dataclass(frozen=True)
class Sentence:
    """The smallest thing Recite cites: a sentence, a short bullet or a table row."""

    span: Span
    """Its place in the note, markup included."""
    text: str
    """Its clean text, as students and models see it."""
    marks: tuple[StyledSpan, ...] = ()
    card_parts: tuple[CardPart, ...] = ()
    with_card_markup: str = ""
    """Its text before card markup was taken out, if any was. Other markup makes another card."""

    def shifted(self, by: int) -> "Sentence":
        return replace(self, span=Span(self.span.start + by, self.span.end + by))

    @cached_property
    def fingerprint(self) -> str:
        """Names the fact. It survives moving, re-wrapping and restyling, but no change of word."""
        return fingerprint(" ".join((self.with_card_markup or self.text).split()).rstrip(".。"))


class BlockKind(Enum):
    """What sort of block it is."""

    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()
    CODE = auto()
    MATHS = auto()


@dataclass(frozen=True)
class Block:
    """A paragraph, list item, table row, listing or formula, under its headings."""

    kind: BlockKind
    headings: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    depth: int = 0
    """How many lists it lies within."""
    is_legible: bool = True
    """False for unclear OCR, an unknown equation or a byline: found, but never asked about."""
    language: str = ""
    """What code is said to be written in, if the note says."""

    @property
    def heading(self) -> str:
        """The nearest, if there is one."""
        return self.headings[-1] if self.headings else ""

    @property
    def is_prose(self) -> bool:
        return self.is_legible and self.kind in {BlockKind.PARAGRAPH, BlockKind.ITEM}


@dataclass(frozen=True)
class Document:
    """What a reader makes of a file: its text, and the blocks within that."""

    text: str
    """What spans point into: the file's own characters, or the text extracted from it."""
    blocks: tuple[Block, ...]
    page_starts: tuple[int, ...] = ()
    """The offset at which each page, slide or cell begins, in a format that has them."""
    omission: str | None = None
    """Which part of the file could not be read, and the remedy."""


class Outline:
    """The headings above the point that a reader has reached."""

    def __init__(self) -> None:
        self._levels: dict[int, str] = {}

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(self._levels.values())

    def enter(self, level: int, heading: str) -> None:
        heading = tidy(heading).strip()
        self._levels = {above: text for above, text in self._levels.items() if above < level}
        if heading and heading not in self._levels.values():
            self._levels[level] = heading


class Lines:
    """Line numbers as an editor shows them: only a line feed ends a line, and the first is 1."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text) + 1]

    def __len__(self) -> int:
        return len(self._starts) - 1

    def number_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def span(self, first: int, last: int) -> Span:
        """From the start of one line to the end of another, without its line feed."""
        return Span(self._starts[first - 1], self._starts[min(last, len(self))] - 1)


def tidy(text: str) -> str:
    """One form for each accent, and one space for each run of white space."""
    is_singly_spaced = text.isprintable() and "  " not in text  # far quicker than the pattern
    return unicodedata.normalize("NFC", text if is_singly_spaced else re.sub(r"\s+", " ", text))


def fingerprint(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
