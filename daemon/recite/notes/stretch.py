"""A stretch of a note's text, chosen by its lines, its page or a quote, a part at a time."""

from itertools import pairwise

from recite.core.document import Span
from recite.core.errors import RequestError
from recite.core.note import Note
from recite.core.schemas.agents import Stretch

_PART_CHARACTERS = 16_000
_LINES_ROUND_A_QUOTE = 3


def at_lines(note: Note, first: int, last: int) -> Span:
    if not note.has_lines:
        raise RequestError(f"{note.path} has no numbered lines.", "Ask for a page, or all of it.")
    if not 1 <= first <= min(last, len(note.lines)):
        raise RequestError(
            f"{note.path} has no lines {first}-{last}.",
            f"Choose from 1-{len(note.lines)}, the lower number first.",
        )
    return note.lines.span(first, last)


def on_page(note: Note, page: int) -> Span:
    starts = note.document.page_starts
    if not 1 <= page <= len(starts):
        remedy = f"Choose from 1-{len(starts)}." if starts else "Its format has no pages."
        raise RequestError(f"{note.path} has no page {page}.", remedy)
    return note.page_span(page)


def round_quote(note: Note, quote: str) -> Span:
    """For a format with neither lines nor pages."""
    if (start := note.text.find(quote)) < 0:
        raise RequestError(f"That quote is not in {note.path} now.", "Search for it again.")
    first, last = map(note.lines.number_at, (start, start + len(quote)))
    return note.lines.span(max(1, first - _LINES_ROUND_A_QUOTE), last + _LINES_ROUND_A_QUOTE)


def stretch(note: Note, span: Span, part: int) -> Stretch:
    parts = _parts(note.text, span)
    if not 1 <= part <= len(parts):
        raise RequestError(f"There is no part {part} of that.", f"Choose from 1-{len(parts)}.")
    start, end = chosen = parts[part - 1]
    return Stretch(
        folder=note.folder.name,
        path=note.path,
        line_start=note.line_at(start),
        line_end=note.line_at(max(start, end - 1)),
        page=note.page_at(start),
        text=chosen.of(note.text),
        part=part,
        parts=len(parts),
    )


def _parts(text: str, span: Span) -> list[Span]:
    """Cut between lines, unless one line is longer than a part."""
    cuts = [span.start]
    while (limit := cuts[-1] + _PART_CHARACTERS) < span.end:
        cuts.append(text.rfind("\n", cuts[-1], limit) + 1 or limit)
    return [Span(*each) for each in pairwise([*cuts, span.end])]
