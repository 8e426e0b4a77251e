"""Gathering the blocks of a text, for readers whose spans point into the file itself."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from recite.core.document import Block, BlockKind, Outline, Sentence, Span, tidy
from recite.core.errors import NoteError
from recite.notes import sentences
from recite.notes.readers.struck import without_struck_maths

DEEPEST = 40


class BlockCollector:
    """The blocks found so far in a text, and the headings that the next is under."""

    def __init__(self, text: str, outline: Outline | None = None) -> None:
        self._text = text
        self.outline = outline or Outline()
        self.blocks: list[Block] = []

    def prose(self, found: Iterable[Sentence], depth: int = 0) -> None:
        """A paragraph or, at a depth of 1 or more, a list item."""
        self._add(BlockKind.ITEM if depth else BlockKind.PARAGRAPH, found, depth)

    def row(self, place: Span, header: Sequence[str], cells: Sequence[str], depth: int = 0) -> None:
        self._add(BlockKind.ROW, sentences.row(place.trimmed(self._text), header, cells), depth)

    def ruled_table(
        self, rows: Sequence[re.Match[str]], cells_in: Callable[[str], list[str]], depth: int
    ) -> None:
        """Rows with the groups `cells` and `rule`. The first is a header if a rule follows it."""
        has_header = len(rows) > 1 and bool(rows[0]["rule"])
        header = cells_in(rows[0]["cells"]) if has_header else []
        for row in rows[has_header:]:
            self.row(Span(*row.span("cells")), header, cells_in(row["cells"]), depth)

    def verbatim(self, kind: BlockKind, place: Span, depth: int = 0, language: str = "") -> None:
        found = sentences.verbatim(self._text, place)
        if kind is BlockKind.MATHS:
            texts = (tidy(without_struck_maths(each.text)).strip() for each in found)
            pairs = zip(found, texts, strict=True)
            found = tuple(replace(each, text=text) for each, text in pairs if text.strip("$ "))
        self._add(kind, found, depth, language)

    def _add(
        self, kind: BlockKind, found: Iterable[Sentence], depth: int, language: str = ""
    ) -> None:
        if depth > DEEPEST:
            raise nested_too_deeply()
        if kept := tuple(found):
            self.blocks.append(Block(kind, self.outline.path, kept, depth, language=language))


def nested_too_deeply() -> NoteError:
    return NoteError(f"It is nested more than {DEEPEST} levels deep.", "Flatten that part of it.")
