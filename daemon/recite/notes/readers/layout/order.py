"""Reading order: down each column in turn, but across the rows of a table."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from recite.notes.readers.layout.page import PageLine, bands, joined

# Characters in a line. A newspaper's column has about thirty, and most table cells far fewer.
_NARROWEST_COLUMN = 24
_EDGES_TRIED = 8


def reading_order(lines: Sequence[PageLine]) -> list[PageLine]:
    """`lines` come in the file's order, which is evidence, but is not to be relied on."""
    # Half an em out, since the lines of a scan do not start at quite the same place.
    edges = Counter(round(line.left - line.size / 2) for line in lines)
    cuts = (_cut(lines, gutter) for gutter, _ in edges.most_common(_EDGES_TRIED))
    gain, parts = max(cuts, key=lambda cut: cut[0], default=(0, []))
    if not gain:
        return [joined(band) for band in bands(lines)]
    return [line for part in parts for line in reading_order(part)]


def _cut(lines: Sequence[PageLine], gutter: float) -> tuple[int, list[list[PageLine]]]:
    """The parts that a gutter makes, and how many lines it finds standing side by side."""

    def crosses(band: list[PageLine]) -> bool:
        return any(line.left < gutter < line.right for line in band)

    rank = {id(line): index for index, line in enumerate(lines)}
    gain = 0
    parts: list[list[PageLine]] = [[]]
    for is_crossed, group in groupby(bands(lines), key=crosses):
        section = sorted((line for band in group for line in band), key=lambda x: rank[id(x)])
        left = [line for line in section if line.left < gutter]
        right = [line for line in section if line.left >= gutter]
        if not is_crossed and _are_columns(section, left, right):
            gain += min(len(left), len(right))
            parts += [left, right, []]
        else:
            parts[-1] += section
    return gain, parts


def _are_columns(section: list[PageLine], left: list[PageLine], right: list[PageLine]) -> bool:
    if min(len(left), len(right)) < 2 or not _stand_side_by_side(left, right):
        return False
    on_left = set(map(id, left))
    switches = sum((id(a) in on_left) != (id(b) in on_left) for a, b in pairwise(section))
    return switches == 1 or (_is_running_text(left) and _is_running_text(right))


def _stand_side_by_side(left: list[PageLine], right: list[PageLine]) -> bool:
    top = max(min(line.top for line in side) for side in (left, right))
    return top < min(max(line.baseline for line in side) for side in (left, right))


def _is_running_text(lines: list[PageLine]) -> bool:
    return len(lines) > 2 and median(len(line.text) for line in lines) >= _NARROWEST_COLUMN
