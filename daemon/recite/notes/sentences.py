"""Where one sentence ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from recite.core.document import Sentence, Span, Style, StyledSpan, tidy
from recite.notes.cards.syntax import parts_cards
from recite.notes.stops import ends_sentence

# Text that runs on without punctuation is still cut, so that a quote stays readable.
_LONGEST = 600
# A line this long was probably ended by wrapping, not by the student.
_WRAPPED = 55

_END = re.compile(
    r"""
    [.!?…。！？\n]  # first and alone, since a search skips quickly to a set of characters
    (?: (?<=[.!?…])(?<![.!?…].) [.!?…]*+ ["'”“’»«)\]]*+ (?:\[\w{1,3}\])*+ (?=\s)  # as in .[12]
      | (?:(?<=[。！？])|(?<=[一-鿿][!?])) [。！？]*+ [”’」』）]*+
      | (?<=\n)
    )
    """,
    re.VERBOSE,
)
_UNBROKEN = {Style.CODE, Style.MATHS}
_GAPS = ("\n", "; ", "；", ", ", "，", " ")
_LABELLED = re.compile(r"[^\s:][^:.,\n]{0,40}(?:::?| [=–—-])\s")


def split(text: str, marks: Sequence[StyledSpan] = ()) -> list[Span]:
    """Pieces that together cover the clean text of a block."""
    unbroken = {at for style, span in marks if style in _UNBROKEN for at in range(*span)}
    terms = {mark.span.start for mark in marks if mark.style in {Style.STRONG, Style.CODE}}
    cuts = [0]
    for found in _END.finditer(text):
        if found.start() in unbroken:
            continue
        if found[0] == "\n":
            ends = line_stands_alone(text, found.start(), found.end() in terms)
        else:
            ends = ends_sentence(text, cuts[-1], found.end())
        if ends:
            cuts.append(found.end())
    return [piece for pair in pairwise([*cuts, len(text)]) for piece in _capped(text, *pair)]


def marked_pieces(
    text: str, marks: Sequence[StyledSpan]
) -> Iterator[tuple[Span, list[StyledSpan]]]:
    """The pieces of `split`, each with the marks that reach into it."""
    waiting = sorted(marks, key=lambda mark: -mark.span.start)
    reaching: list[StyledSpan] = []
    for piece in split(text, marks):
        reaching = [mark for mark in reaching if mark.span.end > piece.start]
        while waiting and waiting[-1].span.start < piece.end:
            reaching.append(waiting.pop())
        yield piece, reaching


def sentence(
    place: Span, text: str, piece: Span, marks: Sequence[StyledSpan] = ()
) -> Sentence | None:
    """One piece of a block's clean text as a sentence, unless it has nothing to read."""
    piece = piece.trimmed(text)
    written = piece.of(text)
    if not any(map(str.isalnum, written)):
        return None
    shown = tidy(written)
    if not marks:
        return Sentence(place, shown)

    def moved(offset: int) -> int:
        before = text[piece.start : min(offset, piece.end)]
        return len(before if shown == written else tidy(before))

    inside = (mark for mark in marks if mark.span.overlaps(piece))
    return Sentence(
        place,
        shown,
        tuple(
            StyledSpan(style, Span(moved(span.start), moved(span.end))) for style, span in inside
        ),
    )


def within(text: str, marks: Sequence[StyledSpan] = ()) -> tuple[Sentence, ...]:
    """The sentences of text that has no markup to remove."""
    pieces = marked_pieces(text, marks)
    return tuple(filter(None, (sentence(x.trimmed(text), text, x, inside) for x, inside in pieces)))


def row(place: Span, header: Sequence[str], cells: Sequence[str]) -> tuple[Sentence, ...]:
    """A table row as one fact, each cell with the name of its column."""
    text, marks = "", []
    for name, cell in zip_longest(map(tidy, header), map(tidy, cells), fillvalue=""):
        for style, piece, joint in ((Style.COLUMN, name, ": "), (Style.CELL, cell, "; ")):
            if piece and cell:
                marks.append(StyledSpan(style, Span(len(text), len(text) + len(piece))))
                text += piece + joint
    found = sentence(place, text, Span(0, len(text.removesuffix("; "))), marks)
    return (found,) if found else ()


def verbatim(text: str, span: Span) -> tuple[Sentence, ...]:
    """Code or a displayed formula, which has no sentences and is cut only where it is long."""
    places = (piece.trimmed(text) for piece in _capped(text, *span))
    return tuple(filter(None, (sentence(place, text, place) for place in places)))


def line_stands_alone(text: str, feed: int, term_follows: bool = False) -> bool:
    """Whether a line feed parts two jottings, rather than wrapping one sentence."""
    line = text[text.rfind("\n", 0, feed) + 1 : feed].strip()
    following = text[feed + 1 : feed + 60].lstrip()
    if parts_cards(line, text[feed + 1 : feed + _LONGEST].partition("\n")[0].lstrip()):
        return True
    if _LABELLED.match(following) and (term_follows or _LABELLED.match(line)):
        return True
    if line.endswith(","):
        return False
    return len(line) < _WRAPPED and not (following[:1].islower() and len(line) > _WRAPPED / 2)


def _capped(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST:
        reach = start + _LONGEST
        gaps = (text.rfind(gap, start + _LONGEST // 2, reach) for gap in _GAPS)
        cut = next((gap + 1 for gap in gaps if gap >= 0), reach)
        yield Span(start, cut)
        start = cut
    yield Span(start, end)


def as_prose(*lines: str) -> str:
    """Headings and bullets have no full stops, without which a model runs them together."""
    return " ".join(line if line.endswith(tuple(".!?:;,。！？")) else f"{line}." for line in lines)
