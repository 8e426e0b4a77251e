"""The text layer of a PDF page, as lines. PDFium gives characters, with a place and a font."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from statistics import median_high
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from recite.notes.readers import runs
from recite.notes.readers.layout.page import PageLayout, PageLine
from recite.notes.readers.pdf_strikes import Stroke, strokes_on
from recite.notes.readers.runs import TextRun
from recite.notes.readers.shifted import Shift
from recite.notes.readers.symbols import from_glyphs

# Ems. Wider than a space in justified text, and narrower than a gutter or a gap between cells.
_WIDE_GAP = 1.2
# Between two text objects, since a justified line is nearly always one.
_CELL_GAP = 0.9
# After a bullet or a number, or within a line of code.
_TAB = 4
# Ems above the baseline. An underline is lower, and the bar of a mean or a root is higher.
_DRAWN_HEIGHTS = 0.15, 0.45
_MARKED_HEIGHTS = 0, 0.7
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|cmb10|sfbx", re.IGNORECASE)
_LABEL = re.compile(r"\W|o|\(?(?:[\d.]{1,8}|[a-z]|[ivx]{2,4})[.)]|\d(?:\.\d+)+")
# TeX's older fonts print an accent and its letter as two characters.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303"}
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([aeiouAEIOU])")
# PDFium's code for a hyphen at the end of a line, and the soft hyphen, which is printed there.
_HYPHENS = {0x02, 0xAD}
_SPACES = set(b" \t\r\n\xa0")
_DIGITS = set(b"0123456789")


class _Font(NamedTuple):
    name: str
    size: float
    degrees: int
    is_bold: bool
    is_code: bool


class _Source(NamedTuple):
    address: bytes
    """Of the text object, which has one font."""
    is_superior: bool
    """A digit that its font draws small and high, which neither size nor baseline shows."""
    is_struck: bool


class _Word(NamedTuple):
    """Characters in one font with no space among them. Places are as if the text were upright."""

    text: str
    font: _Font
    source: _Source
    indices: Sequence[int]
    follows_space: bool
    left: float
    right: float
    baseline: float


def read_page(page: pdfium.PdfPage) -> PageLayout:
    """Text at an angle to the rest is left out: watermarks, stamps and the labels of axes."""
    with closing(page.get_textpage()) as layer:
        words = list(_words(layer.raw))
        directions = Counter(word.font.degrees for word in words)
        degrees = max(directions, key=directions.__getitem__, default=page.get_rotation())
        if struck := set(_struck(layer.raw, words, strokes_on(page), degrees)):
            words = list(_words(layer.raw, struck))
    left, bottom, right, top = page.get_bbox()
    xs, ys = zip(_upright(left, bottom, degrees), _upright(right, top, degrees), strict=True)
    upright = [word for word in words if word.font.degrees == degrees]
    lines = [_line(group, min(xs), min(ys)) for group in _grouped(upright)]
    return PageLayout(max(xs) - min(xs), max(ys) - min(ys), [x for x in lines if x.text.strip()])


def _words(layer: Any, struck: Container[int] = ()) -> Iterator[_Word]:
    codes = [raw.FPDFText_GetUnicode(layer, i) for i in range(raw.FPDFText_CountChars(layer))]

    def source_of(index: int) -> _Source | None:
        if codes[index] in _SPACES:
            return None
        is_superior = codes[index] in _DIGITS and _floats(layer, index)
        address = bytes(raw.FPDFText_GetTextObject(layer, index))
        return _Source(address, is_superior, index in struck)

    fonts: dict[bytes, _Font] = {}
    follows_space = False
    for source, group in groupby(range(len(codes)), key=source_of):
        indices = list(group)
        if source is None:
            follows_space = codes[indices[0]] not in set(b"\r\n")
            continue
        if not (font := fonts.get(source.address)):
            font = fonts[source.address] = _font(layer, indices[0])
        text = "".join(_character(codes[index]) for index in indices)
        # Beyond the basic plane, PDFium gives a character as two surrogates.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if font.size > 0:
            place = _place(layer, indices, font.degrees)
            yield _Word(from_glyphs(text, font.name), font, source, indices, follows_space, *place)
        follows_space = False


def _struck(
    layer: Any, words: Sequence[_Word], strokes: Iterator[Stroke], degrees: int
) -> Iterator[int]:
    """The characters that a stroke passes through at about half the height of a small letter."""
    upright = sorted((x for x in words if x.font.degrees == degrees), key=lambda x: x.baseline)
    baselines = [word.baseline for word in upright]
    largest = max((word.font.size for word in upright), default=0)
    for stroke in strokes:
        xs, ys = zip(*(_upright(x, y, degrees) for x, y in stroke.corners), strict=True)
        left, right, middle = min(xs), max(xs), (min(ys) + max(ys)) / 2
        near = upright[bisect_left(baselines, middle) : bisect_right(baselines, middle + largest)]
        low, high = _MARKED_HEIGHTS if stroke.is_annotation else _DRAWN_HEIGHTS
        crossed = [
            word
            for word in near
            if word.left < right
            and left < word.right
            and low <= (word.baseline - middle) / word.font.size <= high
        ]
        if not crossed or not (
            stroke.is_annotation or _fits(crossed, left, right, max(ys) - min(ys))
        ):
            continue
        for index in (index for word in crossed for index in word.indices):
            start, end, _ = _place(layer, [index], degrees)
            if left <= (start + end) / 2 <= right:
                yield index


def _fits(words: Sequence[_Word], left: float, right: float, thickness: float) -> bool:
    """Whether a line was drawn for these words. That of a chart or of ruled paper runs on."""
    em = max(word.font.size for word in words)
    overhang = max(min(x.left for x in words) - left, right - max(x.right for x in words))
    return thickness < min(0.25 * em, right - left) and overhang < 0.7 * em


def _character(code: int) -> str:
    return "-" if code in _HYPHENS else chr(code) if code <= 0x10FFFF else runs.LOST


def _floats(layer: Any, index: int) -> bool:
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    raw.FPDFText_GetCharBox(layer, index, left, right, bottom, top)
    raw.FPDFText_GetCharOrigin(layer, index, x, y)
    return bottom.value - y.value > (top.value - bottom.value) / 2 > 0


def _font(layer: Any, index: int) -> _Font:
    matrix, buffer = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(layer, index, matrix)
    raw.FPDFText_GetFontInfo(layer, index, buffer, len(buffer), None)
    name = buffer.value.decode("latin-1")
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    # To the nearest ten, since the text layer of a scan follows the tilt of each line.
    degrees = int(round(math.degrees(math.atan2(matrix.b, matrix.a)), -1)) % 360
    size = abs(raw.FPDFText_GetFontSize(layer, index)) * height
    return _Font(name, size, degrees, bool(_BOLD.search(name)), runs.is_monospaced(name))


def _place(layer: Any, indices: Sequence[int], degrees: int) -> tuple[float, float, float]:
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    edges = []
    for index in {indices[0], indices[-1]}:
        raw.FPDFText_GetLooseCharBox(layer, index, box)
        edges += [_upright(box.left, box.top, degrees), _upright(box.right, box.bottom, degrees)]
    raw.FPDFText_GetCharOrigin(layer, indices[0], x, y)
    return min(edges)[0], max(edges)[0], _upright(x.value, y.value, degrees)[1]


def _upright(x: float, y: float, degrees: int) -> tuple[float, float]:
    """Along the text and down from it. PDF's own y axis points up."""
    if not degrees:
        return x, -y
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, x * sin - y * cos


def _grouped(words: Sequence[_Word]) -> Iterator[list[_Word]]:
    line: list[_Word] = []
    for word in words:
        if any(_overprints(word, earlier) for earlier in line[-2:]):
            continue
        if line and not _adjoins(line, word):
            yield line
            line = []
        line.append(word)
    if line:
        yield line


def _overprints(word: _Word, earlier: _Word) -> bool:
    """Shadows, imitation bold and repeated stamps draw the same text twice."""
    offset = abs(word.left - earlier.left) + abs(word.baseline - earlier.baseline)
    return word.text == earlier.text and offset < 0.15 * word.font.size


def _adjoins(line: Sequence[_Word], word: _Word) -> bool:
    last = line[-1]
    em = max(last.font.size, word.font.size)
    gap = max(word.left - last.right, last.left - word.right)  # either way, for Arabic and Hebrew
    is_label = len(line) <= 2 and _LABEL.fullmatch("".join(each.text for each in line))
    reach = _WIDE_GAP if last.source.address == word.source.address else _CELL_GAP
    if is_label or (last.font.is_code and word.font.is_code):
        reach = _TAB
    return abs(word.baseline - last.baseline) < 0.7 * em and gap < reach * em


def _line(words: Sequence[_Word], left: float, top: float) -> PageLine:
    size = median_high(word.font.size for word in words for _ in word.text)
    main = next(word for word in words if word.font.size == size)
    pieces: list[TextRun] = []
    for last, word in zip([None, *words], words, strict=False):
        gap = (word.left - last.right) / size if last else 0
        shift = _shift(word, main, is_attached=last is not None and gap <= 0.2)
        is_spaced = last and (gap > 0.2 or (word.follows_space and not shift))
        run = TextRun(word.text, word.font.is_bold, word.font.is_code, word.source.is_struck)
        if is_spaced:
            # The space within a power such as "n + 1" is part of it.
            shifts = pieces[-1].shifts if pieces[-1].shifts == (shift,) else ()
            is_struck = run.is_struck and pieces[-1].is_struck
            pieces.append(run._replace(text=" ", shifts=shifts, is_struck=is_struck))
        pieces.append(run._replace(shifts=(shift,) if shift else ()))
    styles = groupby(runs.as_read(pieces), key=lambda run: (run.is_bold, run.is_code))
    merged = (TextRun(_mended(runs.plain(group)), *style) for style, group in styles)
    return PageLine(
        tuple(run for run in merged if run.text),
        min(word.left for word in words) - left,
        max(word.right for word in words) - left,
        main.baseline - top,
        size,
    )


def _shift(word: _Word, main: _Word, *, is_attached: bool) -> Shift | None:
    """Subscripts hardly drop, and the words of a scan drop as far, but those stand apart."""
    height = (main.baseline - word.baseline) / main.font.size
    is_small = word.font.size < 0.9 * main.font.size
    if word.source.is_superior or (is_small and height > 0.2):
        return Shift.RAISED
    return Shift.LOWERED if is_small and is_attached and height < -0.05 else None


def _mended(text: str) -> str:
    accented = _ACCENTED.sub(lambda found: found[2] + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", runs.clean(accented))
