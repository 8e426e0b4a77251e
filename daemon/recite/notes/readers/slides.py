"""PowerPoint decks, by slide: the title, the shapes from top to bottom, then the speaker notes."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import pptx
from lxml.etree import _Element as Element
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.slide import Slide

from recite.notes import heartbeat
from recite.notes.builder import Builder
from recite.notes.document import Document, Kind, tidy
from recite.notes.readers import office, refusals, runs
from recite.notes.readers.grids import add_table
from recite.notes.readers.runs import Run
from recite.notes.readers.symbols import from_symbols

_TITLES = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE}
_LISTS = {PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.VERTICAL_BODY}
_FURNITURE = {
    PP_PLACEHOLDER.DATE,
    PP_PLACEHOLDER.FOOTER,
    PP_PLACEHOLDER.HEADER,
    PP_PLACEHOLDER.SLIDE_NUMBER,
}
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
# Shapes whose tops are within a quarter of an inch were meant to stand side by side.
_SAME_ROW = 914_400 // 4


def extract(file: Path) -> Document:
    slides = office.load(file, lambda stream: pptx.Presentation(stream).slides, "a PowerPoint deck")
    refusals.check_length(len(slides), "slides")
    builder = Builder()
    for slide in slides:
        builder.page()
        _add_slide(builder, slide)
        heartbeat.beat()
    return builder.document()


def _add_slide(builder: Builder, slide: Slide) -> None:
    shapes = [shape for shape in _in_order(slide.shapes) if _role(shape) not in _FURNITURE]
    title = next((shape for shape in shapes if _role(shape) in _TITLES), None)
    # An empty title ends the one before, under which this slide does not belong.
    builder.title(1, tidy(runs.plain(_joined(title.element))).strip() if title else "")
    for shape in shapes:
        if isinstance(shape, GraphicFrame) and shape.has_table:
            _add_table(builder, shape)
        elif isinstance(shape, GraphicFrame):
            _add_smart_art(builder, shape)
        elif shape is not title:
            _add_text(builder, shape.element, is_list=_role(shape) in _LISTS)
    # python-pptx passes over shapes that hold an equation.
    for choice in slide.element.iterfind(f".//{office.COMPATIBILITY}Choice/{qn('p:sp')}"):
        _add_text(builder, choice)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder):
        _add_text(builder, notes.element)


def _in_order(shapes: Iterable[BaseShape]) -> Iterator[BaseShape]:
    """The file lists shapes from back to front, which says nothing of how they are read."""
    for shape in sorted(shapes, key=lambda s: (round((s.top or 0) / _SAME_ROW), s.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _in_order(shape.shapes)
        else:
            yield shape


def _role(shape: BaseShape) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _add_text(builder: Builder, body: Element, *, is_list: bool = False) -> None:
    paragraphs = [(each, _runs(each)) for each in body.iter(qn("a:p"))]
    written = (each for each in paragraphs if runs.plain(each[1]).strip())
    for is_code, group in groupby(written, key=lambda each: runs.all_code(each[1])):
        if is_code:
            builder.verbatim(Kind.CODE, "\n".join(runs.plain(line) for _, line in group))
            continue
        for paragraph, content in group:
            depth = _depth(paragraph, is_list or runs.has_bullet(runs.plain(content)))
            builder.prose(*runs.marked(runs.without_bullet(content)), depth=depth)


def _depth(paragraph: Element, is_list: bool) -> int:
    settings = paragraph.find(qn("a:pPr"))
    if settings is None:
        return int(is_list)
    level = int(settings.get("lvl", 0))
    has_bullet = any(each.tag in {qn("a:buChar"), qn("a:buAutoNum")} for each in settings)
    return level + 1 if is_list or has_bullet or level else 0


def _add_table(builder: Builder, frame: GraphicFrame) -> None:
    rows: list[list[list[Run]]] = []
    for row in frame.element.iter(qn("a:tr")):
        cells = row.findall(qn("a:tc"))
        rows.append(
            [rows[-1][i] if cell.vMerge and rows else _joined(cell) for i, cell in enumerate(cells)]
        )
    add_table(builder, rows, has_header=frame.table.first_row)


def _add_smart_art(builder: Builder, frame: GraphicFrame) -> None:
    for link in frame.element.iter(f"{_DIAGRAM}relIds"):
        data = frame.part.related_part(link.get(qn("r:dm")))
        _add_text(builder, parse_xml(data.blob), is_list=True)


def _joined(body: Element) -> list[Run]:
    return [run for paragraph in body.iter(qn("a:p")) for run in (*_runs(paragraph), Run(" "))]


def _runs(paragraph: Element) -> list[Run]:
    found: list[Run] = []
    for child in paragraph:
        if child.tag == qn("a:br"):
            found.append(Run("\n"))
        elif child.tag in {qn("a:r"), qn("a:fld")} and child.get("type") != "slidenum":
            found.append(_run(child, found[-1].text if found else ""))
        else:
            found += (Run(office.equation(each)) for each in child.iter(f"{office.MATHS}oMath"))
    return found


def _run(run: Element, before: str) -> Run:
    text = runs.clean(run.findtext(qn("a:t"), ""))
    style = run.find(qn("a:rPr"))
    if style is None:
        return Run(text)
    for font in style.iter(qn("a:sym")):
        text = from_symbols(text, font.get("typeface"))
    if style.get("baseline", "0")[0] not in "-0":
        text = runs.raised(text, before)
    is_code = any(runs.is_monospaced(font.get("typeface")) for font in style.iter(qn("a:latin")))
    return Run(text, style.get("b") in {"1", "true"}, is_code)
