"""The icon: a coloured tile, which stands out on light and dark panels alike.

Each state has a sign of its own as well as a colour, for students who cannot tell colours apart.
"""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

from recite.core.schemas.desktop import IconState

_GRID = 32  # the signs are laid out on this many units a side
_UNIT = 8  # and drawn large, because Pillow smooths edges only when it shrinks them

_GREEN = "#22857a"
_AMBER = "#f7b32b"
_GREY = "#737b8a"
_RED = "#d9433b"
_HIGHLIGHTER = "#ffd75e"
_WHITE = "#ffffff"
_INK = "#262016"


class _Pen:
    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)

    def bar(self, colour: str, *box: float, radius: float = 2) -> None:
        self._draw.rounded_rectangle(_pixels(box), radius * _UNIT, fill=colour)

    def dot(self, colour: str, x: float, y: float, radius: float) -> None:
        self._draw.ellipse(_pixels((x - radius, y - radius, x + radius, y + radius)), fill=colour)

    def arc(self, colour: str, *box: float, start: float, end: float) -> None:
        self._draw.arc(_pixels(box), start, end, fill=colour, width=3 * _UNIT)


def _highlighted_note(pen: _Pen) -> None:
    pen.bar(_WHITE, 7, 8, 25, 11, radius=1.5)
    pen.bar(_HIGHLIGHTER, 7, 13.5, 25, 18.5, radius=1.5)
    pen.bar(_WHITE, 7, 21, 19, 24, radius=1.5)


def _ellipsis(pen: _Pen) -> None:
    for x in (8.5, 16, 23.5):
        pen.dot(_WHITE, x, 16, 2.6)


def _question_mark(pen: _Pen) -> None:
    pen.arc(_INK, 10, 6, 22, 18, start=180, end=90)
    pen.dot(_INK, 11.5, 12, 1.5)
    pen.bar(_INK, 14.5, 15, 17.5, 20.5, radius=1.5)
    pen.dot(_INK, 16, 24.25, 2)


def _pause_sign(pen: _Pen) -> None:
    pen.bar(_WHITE, 10, 8, 14, 24, radius=1.5)
    pen.bar(_WHITE, 18, 8, 22, 24, radius=1.5)


def _exclamation_mark(pen: _Pen) -> None:
    pen.bar(_WHITE, 14, 6, 18, 19)
    pen.dot(_WHITE, 16, 24, 2.4)


_LOOKS: dict[IconState, tuple[str, Callable[[_Pen], None]]] = {
    IconState.IDLE: (_GREEN, _highlighted_note),
    IconState.WORKING: (_GREEN, _ellipsis),
    IconState.DUE: (_AMBER, _question_mark),
    IconState.PAUSED: (_GREY, _pause_sign),
    IconState.PROBLEM: (_RED, _exclamation_mark),
}


@cache
def icon(state: IconState, size: int = 64) -> Image.Image:
    colour, sign = _LOOKS[state]
    image = Image.new("RGBA", (_GRID * _UNIT, _GRID * _UNIT))
    pen = _Pen(image)
    pen.bar(colour, 1, 1, 31, 31, radius=7)
    sign(pen)
    return image.resize((size, size), Image.Resampling.BOX)


def _pixels(box: tuple[float, ...]) -> list[int]:
    """A box in Pillow's terms, where the right and bottom edges are inside it."""
    left, top, right, bottom = (round(edge * _UNIT) for edge in box)
    return [left, top, right - 1, bottom - 1]
