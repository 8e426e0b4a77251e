"""The reader of term lists: CSV, TSV, and the text files that Anki and Quizlet export."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from recite.core.document import (
    Block,
    BlockKind,
    CardPart,
    CardRole,
    Lines,
    Sentence,
    Span,
    Style,
    StyledSpan,
    tidy,
)
from recite.core.errors import NoteError
from recite.notes.cards.clozes import has_cloze, with_gaps
from recite.notes.readers.abridged import AbridgedText
from recite.notes.readers.anki_fields import field_text, looks_like_html
from recite.notes.readers.column_names import (
    MEANING_COLUMN,
    TERM_COLUMN,
    is_header,
    term_and_meaning,
)
from recite.notes.readers.struck import struck_by_tildes

# Among those that fit equally well, the one that prose uses least is the likeliest.
_DELIMITERS = "\t;|,"
# Excel's hint, Anki's settings and comments.
_PREAMBLE = re.compile(r"(?:(?:sep=.|#[a-z ]+:.*|# .*)\n)*")
_ANKI_COLUMN = re.compile(r"^#(?:guid|notetype|deck|tags) column:(\d\d?)\b", re.MULTILINE)
_ANKI_SETTING = re.compile(
    r"^#(separator|html|columns|(?:guid|notetype|deck|tags) column|notetype|deck):(.*)",
    re.MULTILINE | re.IGNORECASE,
)
_ANKI_FIELDS = ["front", "back"]
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# What stands before a tab in a list, a transcript or a timetable that was pasted as text.
_NO_TERM = re.compile(r"\W*|\(?(?:[\d.]{1,3}|[\d.]+[.)]|[a-z][.)]|[ivx]+[.)]|o)|.*:|\d\d?:\d\d.*")
_CARRIES_ON = re.compile(r"[a-z(•*-]|\d+[.)] ")
_LONGEST_TERM_WORDS = 8
_LONGEST_RUN_ON = 200
_LEAST_SHARE_OF_CARDS = 2 / 3
_TITLE_ROWS = 3
_WORD = re.compile(r"[^\W\d_]{2}|[一-鿿]")


class _Row(NamedTuple):
    place: Span
    cells: list[str]

    @property
    def is_pair(self) -> bool:
        return len(self.cells) == 2 and any(map(_WORD.search, self.cells))

    @property
    def is_card(self) -> bool:
        return self.is_pair or has_cloze(self.cells[0])


def read(text: str, delimiters: str = _DELIMITERS) -> list[Block]:
    settings = _anki_settings(text)
    if settings:
        named = settings.get("separator", "")
        declared = _SEPARATORS.get(named.lower(), named[:1])
        # A spreadsheet saves the header as it was, whichever separator it then uses.
        is_in_use = declared and declared in text[len(_preamble(text)) :]
        delimiters = declared if is_in_use else _DELIMITERS
    tables = {delimiter: _rows(text, delimiter) for delimiter in delimiters}
    delimiter = max(tables, key=lambda each: _share_of_pairs(tables[each]))
    rows = _with_run_on_lines(tables[delimiter], text) if delimiter == "\t" else tables[delimiter]
    if rows and not settings and _share_of_pairs(rows) <= 1 / 2:
        raise NoteError(
            "It is not a term list: most rows do not have two columns, a term and its meaning.",
            "Head those two columns Term and Definition, or name it in .reciteignore.",
        )
    rows = _anki_notes(rows) if settings else _below_header(_below_title(rows))
    is_html = settings.get("html", "").lower() == "true" or (
        "html" not in settings and delimiter == "\t" and looks_like_html(text)
    )
    sentences = (_sentence(row, delimiter, is_html) for row in rows)
    return [Block(BlockKind.ITEM, (), (each,), depth=1) for each in sentences if each.text]


def is_an_export(text: str) -> bool:
    """Whether a text file is a term list from Anki or Quizlet, and not prose that has tabs."""
    if _anki_settings(text).keys() & {"separator", "html", "columns"}:
        return True
    if "\t" not in text:
        return False
    try:
        rows = _with_run_on_lines(_rows(text, "\t"), text)
    except NoteError:
        return False
    terms = [row.cells[0] for row in rows if _reads_as_a_card(row, text)]
    is_varied = 2 * len(set(terms)) > max(len(terms), 2)  # unlike the speakers in a transcript
    is_mostly_cards = len(terms) >= _LEAST_SHARE_OF_CARDS * len(_below_title(rows))
    return is_varied and is_mostly_cards and _share_of_pairs(rows) > 1 / 2


def _reads_as_a_card(row: _Row, text: str) -> bool:
    term, start = row.cells[0], row.place.start
    is_indented = text[start - 1 : start] == "\t"
    is_long = all(len(cell.split()) > _LONGEST_TERM_WORDS for cell in row.cells)
    is_prose = (is_long or term.endswith(",")) and not re.search(r"[?？]|__|\{\{", term)
    return row.is_card and not (is_indented or is_prose or _NO_TERM.fullmatch(term))


def _preamble(text: str) -> str:
    return found[0] if (found := _PREAMBLE.match(text)) else ""


def _anki_settings(text: str) -> dict[str, str]:
    found = _ANKI_SETTING.findall(_preamble(text))
    return {name.lower(): value.strip().rstrip(",;") or value for name, value in found}


def _rows(text: str, delimiter: str) -> list[_Row]:
    # Some exports quote nothing, so that a quotation mark is only a character.
    for quote in ('"', None):
        with suppress(csv.Error):
            return _filled(_narrowed(list(_parsed(text, delimiter, quote))))
    raise NoteError("It is not a term list: a cell is too long.", "Keep it as a text file.")


def _parsed(text: str, delimiter: str, quote: str | None) -> Iterator[_Row]:
    preamble = _preamble(text)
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
        if sum(map(bool, names)) > 2 and (chosen := term_and_meaning(names)):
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


def _with_run_on_lines(rows: list[_Row], text: str) -> list[_Row]:
    """Quizlet does not quote a meaning that has several lines."""
    kept: list[_Row] = []
    for row in rows:
        gap = text[kept[-1].place.end : row.place.start] if kept else ""
        is_loose = gap == "\n" and "\t" not in text[row.place.start : row.place.end + 1]
        if is_loose and kept[-1].is_pair and _runs_on(kept[-1].cells[1], row.cells[0]):
            place, (term, meaning) = kept.pop()
            kept.append(_Row(Span(place.start, row.place.end), [term, f"{meaning} {row.cells[0]}"]))
        else:
            kept.append(row)
    return kept


def _runs_on(meaning: str, line: str) -> bool:
    is_open = meaning.endswith((",", ":", ";")) or _CARRIES_ON.match(line)
    return bool(is_open) and len(meaning) < _LONGEST_RUN_ON and not has_cloze(line)


def _share_of_pairs(rows: list[_Row]) -> float:
    below_title = _below_title(rows)
    if len(rows) - len(below_title) > _TITLE_ROWS or not below_title:
        return 0
    return sum(row.is_card for row in below_title) / len(below_title)


def _below_title(rows: list[_Row]) -> list[_Row]:
    return list(dropwhile(lambda row: len(row.cells) < 2 and not row.is_card, rows))


def _below_header(rows: list[_Row]) -> list[_Row]:
    """With the term first."""
    if (
        not rows
        or has_cloze(rows[0].cells[0])
        or not is_header(rows[0].cells, [row.cells for row in rows[1:]])
    ):
        return rows
    first, second, *_ = rows[0].cells
    if MEANING_COLUMN.fullmatch(first) and TERM_COLUMN.fullmatch(second):
        return [_Row(place, cells[::-1]) for place, cells in rows[1:]]
    return rows[1:]


def _anki_notes(rows: list[_Row]) -> list[_Row]:
    """A note may have further fields, such as an example or a source, which are not its answer."""
    if rows and [cell.lower() for cell in rows[0].cells[:2]] == _ANKI_FIELDS:
        rows = rows[1:]
    return [_Row(place, cells[:2]) for place, cells in rows]


def _sentence(row: _Row, delimiter: str, is_html: bool) -> Sentence:
    """Further cells are the rest of a meaning that was typed without quotation marks."""
    term, *rest = (_shown(cell, is_html) for cell in row.cells)
    meaning = tidy(f"{delimiter} ".join(filter(None, rest)))
    if has_cloze(term):  # its other field is a remark, to be found but not asked
        cloze = with_gaps(Sentence(row.place, term))
        return replace(cloze, text=f"{cloze.text} {meaning}".strip())
    if not (term and meaning):
        return Sentence(row.place, term or meaning)
    text, front = f"{term}: {meaning}", Span(0, len(term))
    sides = (
        CardPart(CardRole.FRONT, front),
        CardPart(CardRole.BACK, Span(len(term) + len(": "), len(text))),
    )
    needs_its_picture = is_html and "<img" in row.cells[0]
    marks = () if needs_its_picture else (StyledSpan(Style.STRONG, front),)
    return Sentence(row.place, text, marks, () if needs_its_picture else sides)


def _shown(cell: str, is_html: bool) -> str:
    unstruck = AbridgedText(cell, without=struck_by_tildes(cell)).text
    return tidy(field_text(unstruck) if is_html else unstruck).strip()
