"""Tables, told by cells that line up. Their rules, if they have any, are not looked at."""

from collections.abc import Sequence

from recite.notes.readers.builder import Row
from recite.notes.readers.layout.page import PageLine
from recite.notes.readers.runs import TextRun, all_code


def table_at(lines: Sequence[PageLine], start: int) -> tuple[list[Row], int] | None:
    """The rows of the table that begins at this line, if one does, and the line after it."""
    columns = lines[start].cells
    if not columns or all_code(lines[start].runs):
        return None
    rows: list[Row] = []
    end = start
    while end < len(lines) and (cells := _under(columns, lines[end])):
        line = lines[end]
        drop = (line.baseline - lines[end - 1].baseline) / line.size if rows else 0
        is_row = cells[0] and any(cells[1:])
        if is_row and 0 <= drop < 4 and not (rows and _carries_on(cells, drop)):
            rows.append(cells)
        elif rows and 0 < drop < 1.5 and (not cells[0] or _carries_on(cells, drop)):
            rows[-1] = [[*a, TextRun(" "), *b] for a, b in zip(rows[-1], cells, strict=True)]
        else:
            break
        end += 1
    return (rows, end) if len(rows) > 1 else None


def _under(columns: Sequence[PageLine], line: PageLine) -> Row | None:
    """The line's cells by column, unless it does not keep to the columns."""
    cells: Row = [[] for _ in columns]
    for cell in line.cells or [line]:
        above = [index for index, column in enumerate(columns) if column.shares_width_with(cell)]
        if len(above) > 1 or not cell.is_legible:
            return None
        # A short header need not reach over all that is under it.
        index = above[0] if above else max(0, sum(x.left < cell.left for x in columns) - 1)
        cells[index] += [*cell.runs, TextRun(" ")]
    return cells


def _carries_on(cells: Row, drop: float) -> bool:
    """Whether the line holds only the wrapped ends of some cells."""
    return drop < 1.5 and not all(cells) and all(c[0].text[:1].islower() for c in cells if c)
