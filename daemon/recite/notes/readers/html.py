"""The HTML reader: a page's own content, without what surrounds or drives it."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.dammit import EncodingDetector

from recite.core.document import BlockKind, Document
from recite.core.errors import NoteError
from recite.notes.decoding import decode
from recite.notes.readers.builder import DocumentBuilder, Row
from recite.notes.readers.html_styles import apply_styles
from recite.notes.readers.html_text import BLOCK, BlockText, WalkStep, text_of, walk
from recite.notes.readers.runs import TextRun, reads_as_byline

_HEADING = re.compile(r"h[1-6]")
_LISTS = {"ul", "ol", "dl"}
_TITLE_CLASSES = {"subtitle", "MsoTitle", "MsoSubtitle"}
_BYLINE_CLASSES = {"title", "author", "date", "byline"}
# lxml would end these at the first paragraph within them, which it does not do to <del>.
_STRIKING_TAG = re.compile(r"(?:(?<=<)|(?<=</))(?:s|strike)(?=[\s>])", re.IGNORECASE)
_SPAN = re.compile(r"[1-9]\d?")


def extract(file: Path) -> Document:
    page = _parse(file.read_bytes())
    apply_styles(page)
    builder = DocumentBuilder()
    if page.title and not page.h1:
        builder.heading(0, text_of(page.title).text)
    _Reader(builder).read(page)
    document = builder.document()
    if not document.blocks and page.script:
        raise NoteError(
            "Its text is loaded by scripts, and is not in the file.", "Print the page to PDF."
        )
    return document


def _parse(content: bytes) -> BeautifulSoup:
    declared = EncodingDetector.find_declared_encoding(content, is_html=True) or "utf-8"
    # As in browsers: pages that declare Latin-1 use the quotation marks of Windows-1252.
    text = decode(content, "cp1252" if declared in {"iso-8859-1", "latin1"} else declared)
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return BeautifulSoup(_STRIKING_TAG.sub("del", text), "lxml")


class _Reader:
    def __init__(self, builder: DocumentBuilder) -> None:
        self._builder = builder
        self._text = BlockText()
        self._depth = 0
        self._is_byline = False

    def read(self, page: Tag) -> None:
        for step, node in walk(page, _is_whole):
            if isinstance(node, str) or not BLOCK.fullmatch(node.name):
                self._text.take(step, node)
            elif step is WalkStep.WHOLE:
                self._end_block()
                self._whole(node)
            else:
                self._edge(step, node)
        self._end_block()

    def _edge(self, step: WalkStep, tag: Tag) -> None:
        """A term and its description stay one block, which reads "term: description"."""
        if tag.name == "dt" and step is WalkStep.LEAVE:
            self._text.take(step, tag)
            self._text.end_term()
        elif not (step is WalkStep.ENTER and _opens_description(tag)):
            self._end_block()
        self._is_byline = step is WalkStep.ENTER and _is_byline(tag)
        if tag.name in _LISTS:
            self._depth += 1 if step is WalkStep.ENTER else -1

    def _whole(self, tag: Tag) -> None:
        self._is_byline = False
        if tag.name == "pre":
            for line_break in tag.find_all("br"):
                line_break.replace_with("\n")
            self._builder.verbatim(BlockKind.CODE, tag.get_text())
        elif tag.name == "table":
            self._table(tag)
        else:
            self._builder.heading(int(tag.name[1]), text_of(tag).text)

    def _table(self, table: Tag) -> None:
        if table.caption:
            caption = text_of(table.caption)
            self._builder.prose(caption.text, depth=self._depth, is_legible=caption.is_legible)
        rows = [row.find_all(["td", "th"], recursive=False) for row in table.find_all("tr")]
        has_header = bool(rows and (table.thead or all(cell.name == "th" for cell in rows[0])))
        self._builder.table(_spread(rows), has_header=has_header)

    def _end_block(self) -> None:
        text, marks = self._text.marked()
        if text:
            is_legible = self._text.is_legible and not self._is_byline
            self._builder.prose(text, marks, depth=self._depth, is_legible=is_legible)
        self._text = BlockText()


def _is_whole(tag: Tag) -> bool:
    """A table that holds headings or other tables only lays the page out."""
    if tag.name == "table":
        return tag.find(["table", "h1", "h2", "h3"]) is None and len(tag.find_all(["td", "th"])) > 1
    return tag.name == "pre" or _HEADING.fullmatch(tag.name) is not None


def _is_byline(tag: Tag) -> bool:
    """By the classes that Google Docs, Word and Pandoc give to the lines of a title."""
    classes = set(tag.get_attribute_list("class"))
    if classes & _TITLE_CLASSES or (tag.parent is not None and tag.parent.name == "hgroup"):
        return True
    return bool(classes & _BYLINE_CLASSES) and reads_as_byline(tag.get_text())


def _opens_description(tag: Tag) -> bool:
    is_in_one = tag.parent is not None and tag.parent.name == "dd"
    return tag.name == "dd" or (is_in_one and tag.name == "p" and not tag.find_previous_sibling())


def _spread(rows: Sequence[Sequence[Tag]]) -> list[Row]:
    """A cell that spans rows or columns is repeated, so that each stays under its own header."""
    grid: list[dict[int, TextRun]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            columns = range(column, column + _span(cell, "colspan"))
            for covered in grid[number : number + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(columns, text_of(cell)))
    blank = TextRun("")
    return [[[row.get(at, blank)] for at in range(max(row, default=-1) + 1)] for row in grid]


def _span(cell: Tag, attribute: str) -> int:
    found = _SPAN.fullmatch(str(cell.get(attribute)))
    return int(found[0]) if found else 1
