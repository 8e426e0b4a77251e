"""Text where it stands on a page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from recite.notes.readers.runs import TextRun, plain, spaced


@dataclass(frozen=True)
class PageLine:
    """Text on one baseline with no wide gap in it, unless it has `cells`."""

    runs: tuple[TextRun, ...]
    left: float
    right: float
    baseline: float
    """Measured from the top of the page."""
    size: float
    is_legible: bool = True
    cells: tuple["PageLine", ...] = ()
    """The lines that were joined across wide gaps to make this one."""

    @cached_property
    def text(self) -> str:
        return plain(self.runs)

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size

    def shares_width_with(self, other: "PageLine") -> bool:
        return self.left < other.right and other.left < self.right

    def is_sized_like(self, other: "PageLine", tolerance: float = 0.08) -> bool:
        return abs(self.size - other.size) <= tolerance * self.size


@dataclass(frozen=True)
class PageLayout:
    """A page's size, and the lines on it."""

    width: float
    height: float
    lines: Sequence[PageLine] = ()
    """In the order in which the file has them."""
    bookmarks: dict[str, int] = field(default_factory=dict)
    """The titles that the file's outline places on this page, and their levels."""
    is_scanned: bool = False


def usual_size(lines: Iterable[PageLine]) -> float:
    """The size in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def bands(lines: Iterable[PageLine]) -> list[list[PageLine]]:
    """The lines from top to bottom, those that stand side by side together."""
    found: list[list[PageLine]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        first = found[-1][0] if found else None
        if first and line.baseline - first.baseline < 0.5 * min(first.size, line.size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(band, key=lambda line: line.left) for band in found]


def joined(band: Sequence[PageLine]) -> PageLine:
    if len(band) == 1:
        return band[0]
    longest = max(band, key=lambda line: len(line.text))
    return PageLine(
        tuple(spaced(line.runs for line in band)),
        band[0].left,
        max(line.right for line in band),
        longest.baseline,
        longest.size,
        all(line.is_legible for line in band),
        tuple(band),
    )
