"""Putting a document together, for readers that extract its text piece by piece."""

import math
from collections.abc import Sequence
from dataclasses import replace

from recite.core.document import Block, BlockKind, Document, Outline, Span, StyledSpan, tidy
from recite.notes import sentences
from recite.notes.readers.runs import TextRun, all_bold, all_legible, plain

Row = list[list[TextRun]]
"""The runs in each cell of a table's row."""

# A column is named in a few words.
_LONGEST_NAME = 40


class DocumentBuilder:
    """Makes a document out of extracted text.

    Each call adds its text on lines of its own. Spans are within the text given.
    """

    def __init__(self) -> None:
        self.outline = Outline()
        self._pieces: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._page_starts: list[int] = []
        self._bare_level: int | None = None
        """That of the last block, if it is a title with nothing under it so far."""

    def page(self) -> None:
        """Start the next page, slide or cell. Call it for empty ones too, to keep the count."""
        self._page_starts.append(self._length)

    def add(self, text: str, *blocks: Block) -> None:
        for block in (each for each in blocks if each.sentences):
            self._settle_title()
            placed = tuple(each.shifted(self._length) for each in block.sentences)
            self._blocks.append(replace(block, sentences=placed))
        self._pieces.append(f"{text}\n")
        self._length += len(text) + 1

    def heading(self, level: int, text: str) -> None:
        self._settle_title(level)
        self.outline.enter(level, text)
        self.add(text)

    def title(self, level: int, text: str, *, is_legible: bool = True) -> None:
        """A heading that counts as a paragraph if nothing comes under it.

        On a slide, or wherever headings are told by their looks, it may be the fact itself.
        """
        self._settle_title(level)
        self.outline.enter(level, text)
        found, above = sentences.within(text), self.outline.path[:-1]
        self.add(text, Block(BlockKind.PARAGRAPH, above, found, is_legible=is_legible))
        self._bare_level = level if found else None

    def prose(
        self, text: str, marks: Sequence[StyledSpan] = (), depth: int = 0, is_legible: bool = True
    ) -> None:
        """A paragraph or, at a depth of 1 or more, a list item."""
        kind = BlockKind.ITEM if depth else BlockKind.PARAGRAPH
        found = sentences.within(text, marks)
        self.add(text, Block(kind, self.outline.path, found, depth, is_legible))

    def verbatim(self, kind: BlockKind, text: str, *, is_legible: bool = True) -> None:
        found = sentences.verbatim(text, Span(0, len(text)))
        self.add(text, Block(kind, self.outline.path, found, is_legible=is_legible))

    def table(self, rows: Sequence[Row], *, has_header: bool) -> None:
        header = rows[0] if has_header and len(rows) > 1 else []
        names = _texts(header)
        for row in rows[bool(header) :]:
            if any(cells := _texts(row)):
                text, is_legible = " | ".join(cells), all(map(all_legible, [*header, *row]))
                found = sentences.row(Span(0, len(text)), names, cells)
                self.add(text, Block(BlockKind.ROW, self.outline.path, found, 0, is_legible))

    def document(self, omission: str | None = None) -> Document:
        text = "".join(self._pieces)
        return Document(text, tuple(self._blocks), tuple(self._page_starts), omission)

    def _settle_title(self, level: float = math.inf) -> None:
        """What comes next takes a bare title's place, unless it is a heading that ends it."""
        if self._bare_level is not None and level > self._bare_level:
            self._blocks.pop()
        self._bare_level = None


def opens_with_header(rows: Sequence[Row]) -> bool:
    """Two plain columns are as often a list of terms, whose first is no name for the others."""
    first = rows[0] if rows else []
    texts = [plain(cell).strip() for cell in first]
    are_names = all(0 < len(text) <= _LONGEST_NAME and not text[0].isdigit() for text in texts[1:])
    return all_bold(run for cell in first for run in cell) or (len(first) > 2 and are_names)


def _texts(row: Row) -> list[str]:
    return [tidy(plain(cell)).strip() for cell in row]
