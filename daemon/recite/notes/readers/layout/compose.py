"""Deciding what each paragraph is: a heading, a list item, code or prose."""

import re
from collections.abc import Sequence

from recite.core.document import BlockKind, Document
from recite.notes import heartbeat
from recite.notes.readers import runs
from recite.notes.readers.builder import DocumentBuilder, opens_with_header
from recite.notes.readers.layout.headings import (
    SLIDE_LEVEL,
    Headings,
    looks_like_slide,
    looks_like_title_slide,
    slide_title,
)
from recite.notes.readers.layout.order import reading_order
from recite.notes.readers.layout.page import PageLayout, PageLine
from recite.notes.readers.layout.page_headers import without_page_headers
from recite.notes.readers.layout.paragraphs import Paragraph, is_item, paragraphs
from recite.notes.readers.layout.wrapping import unwrapped, vocabulary

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6,}\s*\w+$")


def compose(pages: Sequence[PageLayout], omission: str | None = None) -> Document:
    pages = without_page_headers(pages)
    composer = _Composer(pages)
    for index, page in enumerate(pages):
        composer.add(page, is_cover=index == 0 and looks_like_title_slide(page))
        heartbeat.beat()
    return composer.builder.document(omission)


class _Composer:
    def __init__(self, pages: Sequence[PageLayout]) -> None:
        lines = [line for page in pages for line in page.lines]
        self.builder = DocumentBuilder()
        self._words = vocabulary(lines)
        self._headings = Headings(pages)
        # Where nearly everything is monospaced, it was typed that way and is not code.
        self._is_typescript = sum(runs.all_code(line.runs) for line in lines) > 0.9 * len(lines)
        self._indents: list[float] = []
        self._was_slide = False

    def add(self, page: PageLayout, *, is_cover: bool) -> None:
        self.builder.page()
        lines = [x for x in reading_order(page.lines) if not _CONTENTS_ENTRY.search(x.text)]
        parts = list(paragraphs(lines, self._headings.body_size(page)))
        is_slide = looks_like_slide(page)
        title = slide_title([p for p in parts if isinstance(p, tuple)], page) if is_slide else None
        if is_slide or self._was_slide:
            self._title(SLIDE_LEVEL, title or (), is_cover=is_cover)
        self._was_slide = is_slide
        for part in parts:
            if isinstance(part, list):
                self.builder.table(part, has_header=opens_with_header(part))
            elif not is_slide and (level := self._headings.level(part, page)) is not None:
                self._title(level, part)
            elif part is not title:
                self._paragraph(part, is_cover=is_cover)

    def _title(self, level: int, lines: Paragraph, *, is_cover: bool = False) -> None:
        self._indents.clear()
        text = runs.plain(unwrapped(lines, self._words)) if lines else ""
        self.builder.title(level, text, is_legible=not is_cover)

    def _paragraph(self, lines: Paragraph, *, is_cover: bool) -> None:
        is_byline = is_cover and all(runs.reads_as_byline(line.text) for line in lines)
        is_legible = not is_byline and all(line.is_legible for line in lines)
        if not self._is_typescript and all(runs.all_code(line.runs) for line in lines):
            self.builder.verbatim(BlockKind.CODE, _listing(lines))
        else:
            content = unwrapped(lines, self._words)
            depth = self._depth(lines[0])
            self.builder.prose(*runs.marked(content), depth=depth, is_legible=is_legible)

    def _depth(self, line: PageLine) -> int:
        """An item lies within those before it that are indented less."""
        if is_item(line):
            outer = [left for left in self._indents if 0.6 < (line.left - left) / line.size < 10]
            self._indents = [*outer, line.left]
        else:
            self._indents = []
        return len(self._indents)


def _listing(lines: Paragraph) -> str:
    """Code with its indentation, at the 0.6 em that a monospaced character takes."""
    margin = min(line.left for line in lines)
    return "\n".join(" " * round((x.left - margin) / (0.6 * x.size)) + x.text for x in lines)
