"""Drawing one page of a PDF. Only a child process imports this."""

import base64
import io
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from unicodedata import normalize

import pypdfium2 as pdfium
from rapidfuzz.fuzz import partial_ratio_alignment

from recite.notes.pdf_page import Box, PagePicture

Rectangle = tuple[float, float, float, float]

_LONGEST_SIDE = 1800
# Extraction mends ligatures, accents and reading order, so a quote may differ a little from print.
_LEAST_LIKENESS = 75


def draw(file: Path, page: int, quote: str) -> PagePicture:
    with closing(pdfium.PdfDocument(file)) as pdf:
        source = pdf[page - 1]
        bitmap = source.render(scale=_LONGEST_SIDE / max(source.get_size()))
        to_pixels = bitmap.get_posconv(source).to_bitmap
        boxes = [
            _box(rectangle, to_pixels, bitmap.width, bitmap.height)
            for rectangle in _rectangles(source, quote)
        ]
        encoded = io.BytesIO()
        bitmap.to_pil().convert("RGB").save(encoded, "JPEG", quality=85)
    image = f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
    return PagePicture(image, boxes)


def _rectangles(page: pdfium.PdfPage, quote: str) -> list[Rectangle]:
    """PDFium may reverse the lines of a rotated page, so such a page is also read upright."""
    readings = [page.get_textpage()]
    if rotation := page.get_rotation():
        page.set_rotation(0)
        readings.append(page.get_textpage())
        page.set_rotation(rotation)
    return max(_best_match(text, quote) for text in readings)[1]


def _best_match(text: pdfium.PdfTextPage, quote: str) -> tuple[float, list[Rectangle]]:
    printed = [
        (letter, index)
        for index in range(text.count_chars())
        if (code := pdfium.raw.FPDFText_GetUnicode(text, index)) <= sys.maxunicode
        for letter in _letters(chr(code))
    ]
    letters = "".join(letter for letter, _ in printed)
    found = partial_ratio_alignment(_letters(quote), letters, score_cutoff=_LEAST_LIKENESS)
    if not found or found.dest_start == found.dest_end:
        return 0, []
    first, last = printed[found.dest_start][1], printed[found.dest_end - 1][1]
    return found.score, list(map(text.get_rect, range(text.count_rects(first, last - first + 1))))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))


def _box(
    rectangle: Rectangle,
    to_pixels: Callable[[float, float], tuple[int, int]],
    width: int,
    height: int,
) -> Box:
    """Any corner may end up at the top left, since a page can be rotated."""
    corners = to_pixels(*rectangle[:2]), to_pixels(*rectangle[2:])
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    return Box(left / width, top / height, (right - left) / width, (bottom - top) / height)
