"""Tables in formats that do not always say which row is the header."""

from collections.abc import Sequence

from recite.core.document import tidy
from recite.notes.builder import DocumentBuilder
from recite.notes.readers.runs import TextRun, all_bold, all_legible, plain

Row = Sequence[Sequence[TextRun]]

# A column is named in a few words.
_LONGEST_NAME = 40


def add_table(builder: DocumentBuilder, rows: Sequence[Row], *, has_header: bool = False) -> None:
    texts = [[tidy(plain(cell)).strip() for cell in row] for row in rows]
    header = texts.pop(0) if len(rows) > 1 and (has_header or _is_header(rows[0])) else []
    is_header_legible = not header or all(map(all_legible, rows[0]))
    for cells, row in zip(texts, rows[1:] if header else rows, strict=True):
        if any(cells):
            builder.row(header, cells, is_legible=is_header_legible and all(map(all_legible, row)))


def _is_header(row: Row) -> bool:
    """Two plain columns are as often a list of terms, whose first is no name for the others."""
    texts = [plain(cell).strip() for cell in row]
    are_names = all(0 < len(text) <= _LONGEST_NAME and not text[0].isdigit() for text in texts[1:])
    return all_bold(run for cell in row for run in cell) or (len(row) > 2 and are_names)
