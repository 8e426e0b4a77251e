"""The reader of CSV and TSV files that list terms beside their meanings."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from recite.errors import NoteError
from recite.notes.document import Block, Kind, Lines, Mark, Sentence, Span, Style, tidy

# Among those that fit equally well, the one that prose uses least is the likeliest.
_DELIMITERS = "\t;|,"
# Excel's hint, Anki's settings and comments.
_PREAMBLE = re.compile(r"(?:(?:sep=.|#[a-z ]+:.*|# .*)\n)*")
_ANKI_COLUMN = re.compile(r"^#(?:guid|notetype|deck|tags) column:(\d\d?)\b", re.MULTILINE)
_TERM_COLUMN = re.compile(
    r"(?:key ?)?(?:term|word|concept|front|question|name|vocab\w*)s?"
    r"|begriffe?|wort|frage|术语|词语",
    re.IGNORECASE,
)
# Any table of data may have a name and a description.
_SURELY_TERMS = re.compile(f"(?!name)(?:{_TERM_COLUMN.pattern})", re.IGNORECASE)
_MEANING_COLUMN = re.compile(
    r"(?:definition|meaning|back|answer|description|explanation|translation)s?|bedeutung|antwort"
    r"|erklärung|übersetzung|english|german|french|spanish|deutsch|englisch|定义|释义|解释",
    re.IGNORECASE,
)
_TITLE_ROWS = 3
_WORD = re.compile(r"[^\W\d_]{2}")


class _Row(NamedTuple):
    place: Span
    cells: list[str]

    @property
    def is_pair(self) -> bool:
        return len(self.cells) == 2 and any(map(_WORD.search, self.cells))


def read(text: str) -> list[Block]:
    tables = {delimiter: _rows(text, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(tables, key=lambda each: _share_of_pairs(tables[each]))
    rows = tables[delimiter]
    if rows and _share_of_pairs(rows) <= 1 / 2:
        raise NoteError(
            "It is not a term list: most rows do not have two columns, a term and its meaning.",
            "Head those two columns Term and Definition, or name it in .reciteignore.",
        )
    entries = _below_header(_below_title(rows))
    return [Block(Kind.ITEM, (), (_sentence(row, delimiter),), depth=1) for row in entries]


def _rows(text: str, delimiter: str) -> list[_Row]:
    # Some exports quote nothing, so that a quotation mark is only a character.
    for quote in ('"', None):
        with suppress(csv.Error):
            return _filled(_narrowed(list(_parsed(text, delimiter, quote))))
    raise NoteError("It is not a term list: a cell is too long.", "Keep it as a text file.")


def _parsed(text: str, delimiter: str, quote: str | None) -> Iterator[_Row]:
    preamble = found[0] if (found := _PREAMBLE.match(text)) else ""
    lines, done = Lines(text), preamble.count("\n")
    unread = set(map(int, _ANKI_COLUMN.findall(preamble)))
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True
    )
    for cells in reader:
        kept = [tidy(cell).strip() for number, cell in enumerate(cells, 1) if number not in unread]
        if any(kept) and reader.line_num > done:
            yield _Row(lines.span(done + 1, reader.line_num).trimmed(text), kept)
        done = max(done, reader.line_num)


def _narrowed(rows: list[_Row]) -> list[_Row]:
    """Of a wider table, only the two columns that its header calls terms and meanings."""
    for at, (_, names) in enumerate(rows[: _TITLE_ROWS + 1]):
        terms, meanings = (
            [column for column, name in enumerate(names) if kind.fullmatch(name)]
            for kind in (_SURELY_TERMS, _MEANING_COLUMN)
        )
        if terms and meanings and sum(map(bool, names)) > 2:
            chosen = terms[0], meanings[0]
            return [
                _Row(place, [cells[column] for column in chosen if column < len(cells)])
                for place, cells in rows[at:]
            ]
    return rows


def _filled(rows: list[_Row]) -> list[_Row]:
    return [
        _Row(place, list(filter(None, cells)))
        for place, cells in rows
        if any(map(str.isalnum, "".join(cells)))
    ]


def _share_of_pairs(rows: list[_Row]) -> float:
    below_title = _below_title(rows)
    if len(rows) - len(below_title) > _TITLE_ROWS or not below_title:
        return 0
    return sum(row.is_pair for row in below_title) / len(below_title)


def _below_title(rows: list[_Row]) -> list[_Row]:
    return list(dropwhile(lambda row: len(row.cells) < 2, rows))


def _below_header(rows: list[_Row]) -> list[_Row]:
    """With the term first. A header is known by its words, as it has the shape of any row."""
    first, second, *_ = rows[0].cells if rows else ("", "")
    if _MEANING_COLUMN.fullmatch(first) and _TERM_COLUMN.fullmatch(second):
        return [_Row(place, cells[::-1]) for place, cells in rows[1:]]
    return rows[1:] if _MEANING_COLUMN.fullmatch(second) else rows


def _sentence(row: _Row, delimiter: str) -> Sentence:
    """Further cells are the rest of a meaning that was typed without quotation marks."""
    term, *rest = row.cells
    if not rest:
        return Sentence(row.place, term)
    meaning = tidy(f"{delimiter} ".join(rest))
    return Sentence(row.place, f"{term}: {meaning}", (Mark(Style.STRONG, Span(0, len(term))),))
