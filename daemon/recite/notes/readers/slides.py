"""PowerPoint decks, by slide: the title, the shapes from top to bottom, then the speaker notes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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

from recite.core.document import BlockKind, Document, tidy
from recite.notes import heartbeat
from recite.notes.readers import office, refusals, runs
from recite.notes.readers.builder import DocumentBuilder, Row, opens_with_header
from recite.notes.readers.office_equations import EQUATION, equation
from recite.notes.readers.runs import TextRun
from recite.notes.readers.shifted import Shift, shifts_at
from recite.notes.readers.symbols import from_private_use, from_symbols

_TITLES = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE}
_LISTS = {PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.VERTICAL_BODY}
_HEADERS_AND_FOOTERS = {
    PP_PLACEHOLDER.DATE,
    PP_PLACEHOLDER.FOOTER,
    PP_PLACEHOLDER.HEADER,
    PP_PLACEHOLDER.SLIDE_NUMBER,
}
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
# Shapes whose tops are within a quarter of an inch were meant to stand side by side.
_SAME_ROW = 914_400 // 4
# Per cent of the type's size. Keynote lowers a subscript by only 6.
_LEAST_SHIFT = 5
_MOST_LINES_ON_COVER = 8


def extract(file: Path) -> Document:
    slides = office.load(file, lambda stream: pptx.Presentation(stream).slides, "a PowerPoint deck")
    refusals.check_length(len(slides), "slides")
    builder = DocumentBuilder()
    for index, slide in enumerate(slides):
        builder.page()
        _add_slide(builder, slide, is_first=index == 0)
        heartbeat.beat()
    return builder.document()


def _add_slide(builder: DocumentBuilder, slide: Slide, *, is_first: bool) -> None:
    shapes = [
        shape for shape in _in_order(slide.shapes) if _role(shape) not in _HEADERS_AND_FOOTERS
    ]
    title = next((shape for shape in shapes if _role(shape) in _TITLES), None)
    is_cover = _is_title_slide(slide, shapes, is_first=is_first)
    heading = _joined(title.element) if title else []
    text = tidy(runs.plain(heading)).strip()
    is_legible = runs.all_legible(heading) and not (is_cover and runs.reads_as_byline(text))
    # An empty title ends the one before, under which this slide does not belong.
    builder.title(1, text, is_legible=is_legible)
    for shape in shapes:
        if isinstance(shape, GraphicFrame) and shape.has_table:
            _add_table(builder, shape)
        elif isinstance(shape, GraphicFrame):
            _add_smart_art(builder, shape)
        elif is_first and _role(shape) is PP_PLACEHOLDER.SUBTITLE:
            _add_text(builder, shape.element, is_byline=lambda _: True)
        elif shape is not title:
            is_byline = runs.reads_as_byline if is_cover else None
            _add_text(builder, shape.element, is_list=_role(shape) in _LISTS, is_byline=is_byline)
    # python-pptx passes over shapes that hold an equation.
    for choice in slide.element.iterfind(f".//{office.COMPATIBILITY}Choice/{qn('p:sp')}"):
        _add_text(builder, choice)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder):
        _add_text(builder, notes.element)


def _is_title_slide(slide: Slide, shapes: Sequence[BaseShape], *, is_first: bool) -> bool:
    """One that opens the deck or a section: by its layout, or as a first of mere text boxes."""
    roles = set(map(_role, shapes))
    lines = sum(1 for shape in shapes for _ in shape.element.iter(qn("a:p")))
    return lines <= _MOST_LINES_ON_COVER and (
        PP_PLACEHOLDER.CENTER_TITLE in roles
        or slide.slide_layout.element.get("type") in {"title", "secHead"}
        or (is_first and (PP_PLACEHOLDER.SUBTITLE in roles or not roles & (_LISTS | _TITLES)))
    )


def _in_order(shapes: Iterable[BaseShape]) -> Iterator[BaseShape]:
    """The file lists shapes from back to front, which says nothing of how they are read."""
    for shape in sorted(shapes, key=lambda s: (round((s.top or 0) / _SAME_ROW), s.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _in_order(shape.shapes)
        else:
            yield shape


def _role(shape: BaseShape) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _add_text(
    builder: DocumentBuilder,
    body: Element,
    *,
    is_list: bool = False,
    is_byline: Callable[[str], bool] | None = None,
) -> None:
    paragraphs = [(each, _runs(each)) for each in body.iter(qn("a:p"))]
    written = (each for each in paragraphs if runs.plain(each[1]).strip())
    for is_code, group in groupby(written, key=lambda each: runs.all_code(each[1])):
        if is_code:
            builder.verbatim(BlockKind.CODE, "\n".join(runs.plain(line) for _, line in group))
            continue
        for paragraph, content in group:
            depth = _depth(paragraph, is_list or runs.has_bullet(runs.plain(content)))
            is_fact = not (is_byline and is_byline(runs.plain(content)))
            is_legible = is_fact and runs.all_legible(content)
            builder.prose(*runs.marked(content), depth=depth, is_legible=is_legible)


def _depth(paragraph: Element, is_list: bool) -> int:
    settings = {each.tag for each in paragraph.iterfind(f"{qn('a:pPr')}/*")}
    is_item = is_list or _level(paragraph) > 1 or settings & {qn("a:buChar"), qn("a:buAutoNum")}
    return _level(paragraph) if is_item else 0


def _level(paragraph: Element) -> int:
    return int(_setting(paragraph.findall(qn("a:pPr")), "lvl") or 0) + 1


def _add_table(builder: DocumentBuilder, frame: GraphicFrame) -> None:
    rows: list[Row] = []
    for row in frame.element.iter(qn("a:tr")):
        cells = enumerate(row.findall(qn("a:tc")))
        rows.append([rows[-1][at] if cell.vMerge and rows else _joined(cell) for at, cell in cells])
    builder.table(rows, has_header=frame.table.first_row or opens_with_header(rows))


def _add_smart_art(builder: DocumentBuilder, frame: GraphicFrame) -> None:
    for link in frame.element.iter(f"{_DIAGRAM}relIds"):
        data = frame.part.related_part(link.get(qn("r:dm")))
        _add_text(builder, parse_xml(data.blob), is_list=True)


def _joined(body: Element) -> list[TextRun]:
    return runs.spaced(map(_runs, body.iter(qn("a:p"))))


def _runs(paragraph: Element) -> list[TextRun]:
    found: list[TextRun] = []
    for child in paragraph:
        if child.tag == qn("a:br"):
            found.append(TextRun("\n"))
        elif child.tag in {qn("a:r"), qn("a:fld")} and child.get("type") != "slidenum":
            found.append(_run(child))
        else:
            found += (equation(each, _is_struck) for each in child.iter(EQUATION))
    return runs.as_read(found)


def _run(run: Element) -> TextRun:
    styles, text = _styles(run), runs.clean(run.findtext(qn("a:t"), ""))
    font = _typeface(styles, "a:latin")
    # The font for symbols stays on text that is typed after one, and sets only private-use codes.
    text = from_private_use(text, _typeface(styles, "a:sym") or font)
    return TextRun(
        from_symbols(text, font),
        is_bold=_setting(styles, "b") in {"1", "true"},
        is_code=runs.is_monospaced(font),
        is_struck=_is_struck(run),
        shifts=_shifts(_setting(styles, "baseline")),
    )


def _styles(run: Element) -> list[Element]:
    """The run's own properties, then those that its shape gives to paragraphs of its level."""
    paragraph = next(run.iterancestors(qn("a:p")))
    shared = f"../{qn('a:lstStyle')}/{qn(f'a:lvl{_level(paragraph)}pPr')}/{qn('a:defRPr')}"
    return [*run.iterfind(qn("a:rPr")), *paragraph.iterfind(shared)]


def _setting(styles: Sequence[Element], name: str) -> str:
    return next((str(style.get(name)) for style in styles if name in style.attrib), "")


def _typeface(styles: Sequence[Element], script: str) -> str:
    return _setting([font for style in styles for font in style.iterfind(qn(script))], "typeface")


def _is_struck(run: Element) -> bool:
    return _setting(_styles(run), "strike") in {"sngStrike", "dblStrike"}


def _shifts(baseline: str) -> tuple[Shift, ...]:
    percent = float(baseline[:-1]) if baseline.endswith("%") else float(baseline or 0) / 1000
    return shifts_at(percent, _LEAST_SHIFT)
