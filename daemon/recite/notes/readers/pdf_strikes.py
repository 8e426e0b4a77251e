"""What may strike out the text of a PDF page: a reader's annotation, or a line that is drawn."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# Points. The bounds of a line include its width on both sides.
_THICKEST = 8
_DEEPEST_FORM = 8


class Stroke(NamedTuple):
    """A box on the page, along the middle of which a line runs."""

    corners: tuple[tuple[float, float], tuple[float, float]]
    is_annotation: bool = False


def annotations(page: pdfium.PdfPage, subtype: int) -> Iterator[Any]:
    """Those of one subtype, each open until the next is asked for."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if raw.FPDFAnnot_GetSubtype(annotation) == subtype:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def strokes_on(page: pdfium.PdfPage) -> Iterator[Stroke]:
    for annotation in annotations(page, raw.FPDF_ANNOT_STRIKEOUT):
        yield from _marked(annotation)
    for index in range(raw.FPDFPage_CountObjects(page)):
        yield from _drawn(raw.FPDFPage_GetObject(page, index), pdfium.PdfMatrix(), depth=0)


def _marked(annotation: Any) -> Iterator[Stroke]:
    """It has a box for each line of text, or else only the one around it."""
    count = raw.FPDFAnnot_CountAttachmentPoints(annotation)
    for index in range(count):
        box = raw.FS_QUADPOINTSF()
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, box)
        xs, ys = (box.x1, box.x2, box.x3, box.x4), (box.y1, box.y2, box.y3, box.y4)
        yield Stroke(((min(xs), min(ys)), (max(xs), max(ys))), is_annotation=True)
    if not count and raw.FPDFAnnot_GetRect(annotation, whole := raw.FS_RECTF()):
        yield Stroke(((whole.left, whole.bottom), (whole.right, whole.top)), is_annotation=True)


def _drawn(drawing: Any, to_page: pdfium.PdfMatrix, depth: int) -> Iterator[Stroke]:
    kind = raw.FPDFPageObj_GetType(drawing)
    if kind == raw.FPDF_PAGEOBJ_PATH:
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(drawing, *edges)
        left, bottom, right, top = to_page.on_rect(*(edge.value for edge in edges))
        if min(right - left, top - bottom) < _THICKEST:
            yield Stroke(((left, bottom), (right, top)))
    elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
        raw.FPDFPageObj_GetMatrix(drawing, matrix := raw.FS_MATRIX())
        inner = pdfium.PdfMatrix.from_raw(matrix).multiply(to_page)
        for index in range(raw.FPDFFormObj_CountObjects(drawing)):
            yield from _drawn(raw.FPDFFormObj_GetObject(drawing, index), inner, depth + 1)
