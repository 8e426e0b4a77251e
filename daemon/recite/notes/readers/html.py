"""The HTML reader: a page's own content, without what surrounds or drives it."""

import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.dammit import EncodingDetector

from recite.errors import NoteError
from recite.notes.builder import Builder
from recite.notes.decoding import decode
from recite.notes.document import Document, Kind
from recite.notes.readers.html_text import BLOCK, Run, Step, text_of, walk

_HEADING = re.compile(r"h[1-6]")
_LISTS = {"ul", "ol", "dl"}
_SPAN = re.compile(r"[1-9]\d?")


def extract(file: Path) -> Document:
    page = _parse(file.read_bytes())
    builder = Builder()
    if page.title and not page.h1:
        builder.heading(0, text_of(page.title))
    _Reader(builder).read(page)
    document = builder.document()
    if not document.blocks and page.script:
        raise NoteError(
            "Its text is loaded by scripts, and is not in the file.", "Print the page to PDF."
        )
    return document


def _parse(content: bytes) -> BeautifulSoup:
    declared = EncodingDetector.find_declared_encoding(content, is_html=True)
    # As in browsers: pages that declare Latin-1 use the quotation marks of Windows-1252.
    text = decode(content, "cp1252" if declared in {"iso-8859-1", "latin1"} else declared)
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return BeautifulSoup(text, "lxml")


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._run = Run()
        self._depth = 0

    def read(self, page: Tag) -> None:
        for step, node in walk(page, _is_whole):
            if isinstance(node, str) or not BLOCK.fullmatch(node.name):
                self._run.take(step, node)
            elif step is Step.WHOLE:
                self._end_block()
                self._whole(node)
            else:
                self._edge(step, node)
        self._end_block()

    def _edge(self, step: Step, tag: Tag) -> None:
        """A term and its description stay one block, which reads "term: description"."""
        if tag.name == "dt" and step is Step.LEAVE:
            self._run.take(step, tag)
            self._run.take(Step.WHOLE, " " if self._run.text.endswith(":") else ": ")
        elif not (step is Step.ENTER and _opens_description(tag)):
            self._end_block()
        if tag.name in _LISTS:
            self._depth += 1 if step is Step.ENTER else -1

    def _whole(self, tag: Tag) -> None:
        if tag.name == "pre":
            for line_break in tag.find_all("br"):
                line_break.replace_with("\n")
            self._builder.verbatim(Kind.CODE, tag.get_text())
        elif tag.name == "table":
            self._table(tag)
        else:
            self._builder.heading(int(tag.name[1]), text_of(tag))

    def _table(self, table: Tag) -> None:
        if table.caption:
            self._builder.prose(text_of(table.caption), depth=self._depth)
        rows = [row.find_all(["td", "th"], recursive=False) for row in table.find_all("tr")]
        has_header = len(rows) > 1 and (table.thead or all(cell.name == "th" for cell in rows[0]))
        texts = _spread(rows)
        header = next(texts) if has_header else []
        for cells in texts:
            self._builder.row(header, cells)

    def _end_block(self) -> None:
        if text := self._run.text:
            self._builder.prose(text, self._run.marks, depth=self._depth)
        self._run = Run()


def _is_whole(tag: Tag) -> bool:
    """A table that holds headings or other tables only lays the page out."""
    if tag.name == "table":
        return tag.find(["table", "h1", "h2", "h3"]) is None and len(tag.find_all(["td", "th"])) > 1
    return tag.name == "pre" or _HEADING.fullmatch(tag.name) is not None


def _opens_description(tag: Tag) -> bool:
    is_in_one = tag.parent is not None and tag.parent.name == "dd"
    return tag.name == "dd" or (is_in_one and tag.name == "p" and not tag.find_previous_sibling())


def _spread(rows: Sequence[Sequence[Tag]]) -> Iterator[list[str]]:
    """A cell that spans rows or columns is repeated, so that each stays under its own header."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            columns = range(column, column + _span(cell, "colspan"))
            for covered in grid[number : number + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(columns, text_of(cell)))
        yield [grid[number].get(at, "") for at in range(max(grid[number], default=-1) + 1)]


def _span(cell: Tag, attribute: str) -> int:
    found = _SPAN.fullmatch(str(cell.get(attribute)))
    return int(found[0]) if found else 1
