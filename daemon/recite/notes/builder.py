"""Putting a document together, for readers that extract its text piece by piece."""

from collections.abc import Sequence

from recite.core.document import Block, BlockKind, Document, Outline, Sentence, Span, StyledSpan
from recite.notes import sentences


class DocumentBuilder:
    """Makes a document out of extracted text.

    Each call adds its text on lines of its own. Marks are spans within the text given.
    """

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._page_starts: list[int] = []
        self._outline = Outline()
        self._bare_title: tuple[int, Block] | None = None

    def page(self) -> None:
        """Start the next page, slide or cell. Call it for empty ones too, to keep the count."""
        self._page_starts.append(self._length)

    def heading(self, level: int, text: str) -> None:
        self._keep_bare_title(level)
        self._append(text)
        self._outline.enter(level, text)

    def title(self, level: int, text: str, *, is_legible: bool = True) -> None:
        """A heading that counts as a paragraph if nothing comes under it.

        On a slide, or wherever headings are told by their looks, it may be the fact itself.
        """
        found = sentences.within(text, self._length)
        self.heading(level, text)
        if found:
            above = self._outline.path[:-1]
            self._bare_title = (
                level,
                Block(BlockKind.PARAGRAPH, above, found, is_legible=is_legible),
            )

    def prose(
        self,
        text: str,
        marks: Sequence[StyledSpan] = (),
        *,
        depth: int = 0,
        is_legible: bool = True,
    ) -> None:
        """A paragraph or, at a depth of 1 or more, a list item."""
        found = sentences.within(text, self._append(text), marks)
        self._add(
            BlockKind.ITEM if depth else BlockKind.PARAGRAPH, found, depth, is_legible=is_legible
        )

    def row(self, header: Sequence[str], cells: Sequence[str], *, is_legible: bool = True) -> None:
        text = " | ".join(cells)
        start = self._append(text)
        found = sentences.row(Span(start, start + len(text)), header, cells)
        self._add(BlockKind.ROW, found, is_legible=is_legible)

    def verbatim(self, kind: BlockKind, text: str, *, is_legible: bool = True) -> None:
        start = self._append(text)
        found = sentences.verbatim(text, Span(0, len(text)))
        self._add(kind, tuple(each.shifted(start) for each in found), is_legible=is_legible)

    def document(self, omission: str | None = None) -> Document:
        self._keep_bare_title()
        text = "".join(self._pieces)
        return Document(text, tuple(self._blocks), tuple(self._page_starts), omission)

    def _keep_bare_title(self, next_level: int | None = None) -> None:
        if self._bare_title:
            level, block = self._bare_title
            if next_level is None or next_level <= level:
                self._blocks.append(block)
        self._bare_title = None

    def _append(self, text: str) -> int:
        start = self._length
        self._pieces.append(f"{text}\n")
        self._length += len(text) + 1
        return start

    def _add(
        self,
        kind: BlockKind,
        found: tuple[Sentence, ...],
        depth: int = 0,
        *,
        is_legible: bool = True,
    ) -> None:
        if found:
            self._bare_title = None
            self._blocks.append(Block(kind, self._outline.path, found, depth, is_legible))
