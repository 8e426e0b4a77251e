"""The rows of reStructuredText's two kinds of drawn table."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from recite.core.document import Span

_LINE = re.compile(r".+")
_BORDER = re.compile(r"[-=+ \t]+")


class DrawnRow(NamedTuple):
    """A row's place, and the source of each of its cells."""

    place: Span
    cells: list[str]


def grid_rows(text: str, table: Span) -> Iterator[DrawnRow]:
    for is_border, run in groupby(_LINE.finditer(text, *table), key=_is_border):
        if not is_border:
            lines = list(run)
            yield _row(lines, [line[0].strip().split("|")[1:-1] for line in lines])


def simple_rows(text: str, table: Span) -> Iterator[DrawnRow]:
    """The top border shows where columns start. A line with no first cell continues a row."""
    border, *lines = _LINE.finditer(text, *table)
    starts = [column.start() for column in re.finditer("=+", border[0])]
    rows: list[list[re.Match[str]]] = []
    for line in lines:
        if _is_border(line):
            continue
        if not rows or line[0][: starts[1]].strip():
            rows.append([])
        rows[-1].append(line)
    for row in rows:
        yield _row(row, [[line[0][a:b] for a, b in pairwise([*starts, None])] for line in row])


def has_header(table: str) -> bool:
    """A border of equals signs lies between its first line and its last."""
    return any(line.lstrip().startswith(("+=", "==")) for line in table.strip().split("\n")[1:-1])


def _is_border(line: re.Match[str]) -> bool:
    return _BORDER.fullmatch(line[0]) is not None


def _row(lines: list[re.Match[str]], cells_by_line: list[list[str]]) -> DrawnRow:
    columns = zip_longest(*cells_by_line, fillvalue="")
    return DrawnRow(Span(lines[0].start(), lines[-1].end()), [" ".join(each) for each in columns])
