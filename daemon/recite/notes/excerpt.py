"""A note's numbered lines with the cited span picked out."""

import re

from recite.core.citation import Citation
from recite.core.document import Span
from recite.core.note import Fact, Note
from recite.core.schemas.answers import CitedLines, ExcerptLine


def source_of(fact: Fact, context: int) -> CitedLines:
    """The cited lines, and up to `context` more on each side, from the same page."""
    note = fact.note
    start, end = note.page_span(note.page_at(fact.span.start) or 1)
    number_at = note.lines.number_at
    first = max(number_at(start), number_at(fact.span.start) - context)
    last = min(number_at(end - 1), number_at(fact.span.end - 1) + context)
    lines = []
    for number in range(first, last + 1):
        start, end = note.lines.span(number, number)
        opens, closes = (min(max(offset, start), end) for offset in fact.span)
        parts = note.text[start:opens], note.text[opens:closes], note.text[closes:end]
        lines.append(ExcerptLine(number if note.has_lines else None, *parts))
    return CitedLines(fact.citation, lines)


def span_of(citation: Citation, note: Note) -> Span | None:
    """Where the quote stands now. Of several such places, the nearest to where it stood."""

    def distance(span: Span) -> int:
        if citation.line_start:
            return abs(note.lines.number_at(span.start) - citation.line_start)
        return abs((note.page_at(span.start) or 0) - (citation.page or 0))

    places = (Span(*found.span()) for found in re.finditer(re.escape(citation.quote), note.text))
    return min(places, key=distance, default=None) if citation.quote else None
