"""Word documents, by heading. Where their pages end depends on the printer, so they have none."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from recite.core.document import BlockKind, Document
from recite.notes import heartbeat
from recite.notes.readers import office, runs
from recite.notes.readers.builder import DocumentBuilder, Row, opens_with_header
from recite.notes.readers.office_equations import EQUATION, equation, holds_embedded_equation
from recite.notes.readers.runs import TextRun
from recite.notes.readers.symbols import from_symbols
from recite.notes.readers.word_styles import Styles, is_on, value

_PARAGRAPH, _TABLE, _RUN, _TEXT = qn("w:p"), qn("w:tbl"), qn("w:r"), qn("w:t")
_SIGNS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): "\t", qn("w:noBreakHyphen"): "-"}
_TEXT_BOX = qn("w:txbxContent")
_REFERENCES = {
    qn("w:footnoteReference"): RELATIONSHIP_TYPE.FOOTNOTES,
    qn("w:endnoteReference"): RELATIONSHIP_TYPE.ENDNOTES,
}
# Tracked deletions, and the second copy of a text box that is kept for older programs.
_UNSEEN = {qn("w:del"), qn("w:moveFrom"), f"{office.COMPATIBILITY}Fallback"}

_TITLE_STYLES = {"title", "subtitle", "author", "date"}
# A bold line typed in place of a heading ranks below Word's nine levels.
_TYPED_HEADING = 10
# Anything longer is a paragraph that was left in the style of the heading before it.
_LONGEST_HEADING = 200
# A cell longer than this holds notes that were laid out in a table, not one fact's value.
_LONGEST_CELL = 400


def extract(file: Path) -> Document:
    source = office.load(file, docx.Document, "a Word document")
    reader = _Reader(source)
    reader.read(source.element.body)
    return reader.builder.document()


class _Reader:
    def __init__(self, source: WordFile) -> None:
        self.builder = DocumentBuilder()
        self._styles = Styles(source.styles.element)
        self._is_in_title = False
        self._footnotes = {
            (link.reltype, note.get(qn("w:id"))): note
            for link in source.part.rels.values()
            if link.reltype in _REFERENCES.values()
            for note in parse_xml(link.target_part.blob)
        }

    def read(self, container: Element) -> None:
        blocks = ((each, self._runs(each)) for each in _within(container, _PARAGRAPH, _TABLE))
        for is_code, group in groupby(blocks, key=lambda block: runs.all_code(block[1])):
            if is_code:
                self.builder.verbatim(BlockKind.CODE, "\n".join(runs.plain(x) for _, x in group))
                continue
            for block, text in group:
                heartbeat.beat()
                if block.tag == _TABLE:
                    self._table(block)
                else:
                    self._paragraph(block, text)
                    self._asides(block)

    def _paragraph(self, paragraph: Element, content: list[TextRun]) -> None:
        text, style = runs.plain(content).strip(), self._styles.name(paragraph)
        level = self._styles.heading_level(paragraph)
        struck = map(self._styles.is_struck, _within(paragraph, _RUN))
        if not text and level is not None and any(struck):
            self.builder.heading(level, "")  # what follows does not belong to the heading before
        if not text or style.startswith("toc "):
            return
        depth = self._styles.list_depth(paragraph) or int(runs.has_bullet(text))
        is_legible = runs.all_legible(content)
        self._is_in_title = style in _TITLE_STYLES or (
            self._is_in_title and level is None and self._is_byline(paragraph, text)
        )
        if level is not None and len(text) <= _LONGEST_HEADING:
            self.builder.title(level, text, is_legible=is_legible and not self._is_in_title)
        elif self._is_in_title:
            self.builder.prose(text, is_legible=False)
        elif not depth and runs.all_bold(content) and runs.reads_as_heading(text):
            self.builder.title(_TYPED_HEADING, text, is_legible=is_legible)
        elif all(each.tag == EQUATION for each in _within(paragraph, _RUN, EQUATION)):
            self.builder.verbatim(BlockKind.MATHS, text, is_legible=is_legible)
        else:
            self.builder.prose(*runs.marked(content), depth=depth, is_legible=is_legible)

    def _is_byline(self, paragraph: Element, text: str) -> bool:
        is_set_apart = self._styles.inherited(paragraph, "w:pPr/w:jc") in {"center", "right", "end"}
        return is_set_apart and runs.reads_as_byline(text)

    def _asides(self, block: Element) -> None:
        """Text boxes and footnotes follow the paragraph that they hang from."""
        for aside in _within(block, _TEXT_BOX, *_REFERENCES):
            if aside.tag == _TEXT_BOX or not self._styles.is_struck(aside.getparent()):
                key = _REFERENCES.get(aside.tag, ""), aside.get(qn("w:id"))
                self.read(self._footnotes.pop(key, aside))

    def _table(self, table: Element) -> None:
        cells = [list(_within(row, qn("w:tc"))) for row in _within(table, qn("w:tr"))]
        rows: list[Row] = []
        for row in cells:
            rows.append(self._row(row, above=rows[-1] if rows else []))
        is_layout = (
            all(len(row) < 2 for row in cells)
            or table.find(f".//{_TABLE}") is not None
            or any(len(runs.plain(cell)) > _LONGEST_CELL for row in rows for cell in row)
        )
        if is_layout:
            self.read(table)
        else:
            is_marked = is_on(value(table, "w:tr/w:trPr/w:tblHeader"))
            self.builder.table(rows, has_header=is_marked or opens_with_header(rows))
            self._asides(table)

    def _row(self, cells: list[Element], above: Row) -> Row:
        """One entry for each column, so that merged cells leave the rest under their headers."""
        row: Row = []
        for cell in cells:
            if value(cell, "w:tcPr/w:vMerge") in {"", "continue"} and len(row) < len(above):
                row.append(above[len(row)])
            else:
                row.append(runs.spaced(map(self._runs, _within(cell, _PARAGRAPH))))
            row += [[]] * (int(value(cell, "w:tcPr/w:gridSpan") or 1) - 1)
        return row

    def _runs(self, paragraph: Element) -> list[TextRun]:
        if paragraph.tag != _PARAGRAPH:
            return []
        found = _within(paragraph, _RUN, EQUATION)
        return runs.as_read([self._run(x) for x in found if not is_on(value(x, "w:rPr/w:vanish"))])

    def _run(self, run: Element) -> TextRun:
        if run.tag == EQUATION:
            return equation(run, self._styles.is_struck)
        font, is_struck = self._styles.font(run), self._styles.is_struck(run)
        return TextRun(
            runs.clean("".join(_characters(child, font) for child in run)),
            is_bold=is_on(self._styles.of_run(run, "w:b")),
            is_code=runs.is_monospaced(font),
            is_struck=is_struck,
            shifts=self._styles.shifts(run),
            is_legible=is_struck or not holds_embedded_equation(run),
        )


def _characters(child: Element, font: str | None) -> str:
    if child.tag == qn("w:sym"):
        return from_symbols(chr(int(child.get(qn("w:char"), "0"), 16)), child.get(qn("w:font")))
    return from_symbols(child.text or "", font) if child.tag == _TEXT else _SIGNS.get(child.tag, "")


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost such elements, through links, tracked insertions and content controls."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)
