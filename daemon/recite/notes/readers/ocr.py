"""Text recognition with RapidOCR, from the models that come in its package."""

import cmath
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from PIL.Image import Image

from recite.notes import heartbeat
from recite.notes.readers.layout.page import PageLayout, PageLine
from recite.notes.readers.runs import TextRun, clean

# RapidOCR shrinks anything larger to this.
LONGEST_SIDE = 2000

# Lines of print scored 0.98 and up. Handwritten ones scored 0.5 to 0.95, and a few short ones
# more, misread or not. So a line must pass, and the page as a whole must too.
_LEGIBLE_LINE = 0.95
_LEGIBLE_PAGE = 0.96
# Below this a page is more likely upside down than badly written.
_GARBLED_PAGE = 0.8
# Boxes around lines of one size differ by up to a third, with their ascenders and descenders.
_SAME_SIZE = 1.4


@dataclass(frozen=True)
class _Found:
    """A line of text. Points are complex numbers, which makes turning them a product."""

    text: str
    score: float
    corners: tuple[complex, ...]
    """Clockwise from the top left."""

    @property
    def along(self) -> complex:
        return self.corners[1] - self.corners[0]

    @property
    def height(self) -> float:
        return abs(self.corners[3] - self.corners[0])


def recognise(image: Image, width: float) -> PageLayout:
    """The image's text, upright, on a page scaled so that the image has this width."""
    scale = width / image.width
    found = _read(image)
    if sum(len(each.text) * (1 if each.height > abs(each.along) else -1) for each in found) > 0:
        turns = [90, 270]
        found = []
    else:
        turns = [180] if found and _confidence(found) < _GARBLED_PAGE else []
    turned = [image.rotate(turn, expand=True) for turn in turns]
    readings = [(image, found), *((each, _read(each)) for each in turned)]
    image, found = max(readings, key=lambda reading: _confidence(reading[1]))
    return PageLayout(
        image.width * scale, image.height * scale, _lines(found, scale), is_scanned=True
    )


@cache
def _engine() -> Any:
    import rapidocr

    # Given no path, it would download a model that is missing or fails its checksum.
    models = Path(rapidocr.__file__).parent / "models"
    paths = {
        f"{task}.model_path": str(next(models.glob(f"*_{task.lower()}_*.onnx"), models / "missing"))
        for task in ("Det", "Rec")
    }
    # Its classifier turns single lines over, which would leave a page's lines in reverse order.
    settings = {"Global.use_cls": False, "Global.log_level": "error"}
    return rapidocr.RapidOCR(params=paths | settings)


def _read(image: Image) -> list[_Found]:
    result = _engine()(image)
    heartbeat.beat()
    if not getattr(result, "txts", None):
        return []
    return [
        _Found(text, score, tuple(complex(x, y) for x, y in box))
        for written, score, box in zip(result.txts, result.scores, result.boxes, strict=True)
        if (text := clean(written).strip())
    ]


def _confidence(found: list[_Found]) -> float:
    length = sum(len(each.text) for each in found)
    return sum(each.score * len(each.text) for each in found) / (length or 1)


def _lines(found: list[_Found], scale: float) -> list[PageLine]:
    if not found:
        return []
    tilt = cmath.phase(sum(each.along for each in found))
    straighten = cmath.rect(scale, -tilt)
    usual = median(each.height for each in found for _ in each.text)
    is_print = _confidence(found) >= _LEGIBLE_PAGE
    lines = []
    for each in found:
        corners = [corner * straighten for corner in each.corners]
        size = scale * (each.height if each.height > _SAME_SIZE * usual else usual) * 0.85
        baseline = (sum(corners) / 4).imag + 0.3 * size
        is_legible = is_print and each.score >= _LEGIBLE_LINE
        # Boxes are drawn with room to spare, which would close a narrow gutter.
        spare = min(size, abs(each.along) * scale) / 5
        left, right = corners[0].real + spare, corners[1].real - spare
        lines.append(PageLine((TextRun(each.text),), left, right, baseline, size, is_legible))
    return lines
