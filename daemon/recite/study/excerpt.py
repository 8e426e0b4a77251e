"""A note's numbered lines with the cited span picked out."""

from dataclasses import dataclass

from recite.notes.note import Fact


@dataclass(frozen=True)
class Line:
    """Cut into three here, because a browser counts characters differently."""

    number: int
    before: str
    cited: str
    after: str


def excerpt(fact: Fact, context: int) -> list[Line]:
    """The cited lines, and up to `context` more on each side."""
    note, citation = fact.note, fact.citation
    first = max(1, citation.line_start - context)
    last = min(note.lines.number_at(len(note.text.rstrip())), citation.line_end + context)
    lines = []
    for number in range(first, last + 1):
        start, end = note.lines.span(number, number)
        opens, closes = (min(max(offset, start), end) for offset in fact.span)
        parts = note.text[start:opens], note.text[opens:closes], note.text[closes:end]
        lines.append(Line(number, *parts))
    return lines
