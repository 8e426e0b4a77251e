"""A menu drawn by hand, for a tray that draws none."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont

from recite_tray.menu import Menu

_FONTS = "DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf"
_PAPER, _INK, _RULE, _ACCENT = "#fbfaf7", "#23262e", "#c9c6bd", "#1c7067"


@dataclass(frozen=True)
class MenuPicture:
    menu: Menu
    text_size: int

    @cached_property
    def size(self) -> tuple[int, int]:
        widest = max(_font(self.text_size).getlength(entry.label) for entry in self.menu if entry)
        return round(widest) + 3 * self.text_size, self._edges[-1] + self._edges[0]

    def row_at(self, x: int, y: int) -> int | None:
        """The entry under a point, if there is one."""
        for row, entry in enumerate(self.menu):
            if entry and 0 <= x < self.size[0] and self._edges[row] <= y < self._edges[row + 1]:
                return row
        return None

    def draw(self, chosen: int | None) -> Image.Image:
        image = Image.new("RGB", self.size, _PAPER)
        pen, (width, height) = ImageDraw.Draw(image), self.size
        for row, entry in enumerate(self.menu):
            top, bottom = self._edges[row : row + 2]
            middle = (top + bottom) // 2
            if entry is None:
                pen.line((0, middle, width, middle), _RULE)
                continue
            if row == chosen:
                pen.rectangle((0, top, width, bottom - 1), _ACCENT)
            ink = _PAPER if row == chosen else _INK
            pen.text((self.text_size, middle), entry.label, ink, _font(self.text_size), "lm")
        pen.rectangle((0, 0, width - 1, height - 1), outline=_RULE)
        return image

    @cached_property
    def _edges(self) -> list[int]:
        """The top of each row, and then the bottom of the last."""
        heights = (2 * self.text_size if entry else self.text_size // 2 for entry in self.menu)
        return list(accumulate(heights, initial=self.text_size // 3))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font comes last, since it has only Latin letters."""
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
