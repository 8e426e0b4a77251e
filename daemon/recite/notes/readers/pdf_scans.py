"""PDF pages whose words are not in the text layer: scans, and handwriting from a tablet."""

import re
from dataclasses import replace
from enum import Enum, auto

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from recite.notes.readers import ocr
from recite.notes.readers.layout.page import PageLayout, PageLine
from recite.notes.readers.pdf_strikes import annotations

# Characters. A scanner's stamp, or the title and date that OneNote types, come to fewer.
_LITTLE_TEXT = 120
# Paths. A slide's decoration has a few dozen at most, and a line of handwriting about as many.
_MANY_STROKES = 100
# More than the background and borders of a page that was left blank.
_FEW_STROKES = 15
_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff]")


class NoTextReason(Enum):
    """Why a page's words are not in its text layer."""

    PICTURE = auto()
    INK = auto()
    UNMAPPED = auto()
    """Typeset in a font that does not say which letters its shapes are."""


def kind_of_scan(source: pdfium.PdfPage, page: PageLayout) -> NoTextReason | None:
    text = "".join(line.text for line in page.lines)
    if len(_UNMAPPED.findall(text)) > len(text) / 3:
        return NoTextReason.UNMAPPED
    if len(text) >= _LITTLE_TEXT:
        return None
    objects = list(source.get_objects())
    strokes = sum(each.type == raw.FPDF_PAGEOBJ_PATH for each in objects)
    has_ink = bool(list(annotations(source, raw.FPDF_ANNOT_INK)))
    if has_ink or strokes >= (_MANY_STROKES if text else _FEW_STROKES):
        return NoTextReason.INK
    covered = sum(_area(each) for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE)
    # Beside typed text, a smaller picture is an illustration.
    return (
        NoTextReason.PICTURE if covered > (0.5 if text else 0) * page.width * page.height else None
    )


def recognised(source: pdfium.PdfPage, typed: PageLayout, scan: NoTextReason) -> PageLayout:
    """The page with what OCR finds on it. Typed text is exact, and so is kept in preference."""
    image = source.render(scale=ocr.LONGEST_SIDE / max(source.get_size())).to_pil()
    page = ocr.recognise(image, source.get_width())
    if scan is NoTextReason.INK:
        page = replace(page, lines=[replace(line, is_legible=False) for line in page.lines])
    exact = [] if scan is NoTextReason.UNMAPPED else typed.lines
    added = [line for line in page.lines if not any(_coincide(line, each) for each in exact)]
    return replace(page, lines=[*exact, *added]) if added else replace(typed, lines=exact)


def _area(picture: pdfium.PdfObject) -> float:
    left, bottom, right, top = picture.get_bounds()
    return float((right - left) * (top - bottom))


def _coincide(one: PageLine, other: PageLine) -> bool:
    return one.shares_width_with(other) and abs(one.baseline - other.baseline) < 0.7 * other.size
