"""Where one sentence ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from recite.notes.document import Mark, Sentence, Span, Style, tidy

# Text that runs on without punctuation is still cut, so that a quote stays readable.
_LONGEST = 600
# A line this long was probably ended by wrapping, not by the student.
_WRAPPED = 55

_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+(?=\s)|[。！？]++[”’」』）]*+|\n""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:vs|cf|approx|ca|fig|eq|dr|prof|mr|mrs|ms|st|al|bzw|vgl|sog|ggf|evtl|bspw|nr)"
    r"|\b[^\W\d]\. ?[^\W\d]|\bz|^\W*\d+)\.$",
    re.IGNORECASE,
)
_INITIAL = re.compile(r"(?:^|\b[A-Z][a-z]+ |\bby )[A-Z]\.$")
_LABELLED = re.compile(r"[^\s:][^:.,\n]{0,40}(?::| [=–—-])\s")


def split(text: str, marks: Sequence[Mark] = ()) -> list[Span]:
    """Pieces that together cover the clean text of a block."""
    unbroken = [mark.span for mark in marks if mark.style in {Style.CODE, Style.MATHS}]
    terms = {mark.span.start for mark in marks if mark.style in {Style.STRONG, Style.CODE}}
    cuts = [0]
    for found in _END.finditer(text):
        if any(span.overlaps(Span(*found.span())) for span in unbroken):
            continue
        if found[0] == "\n":
            ends = _line_stands_alone(text, found.start(), found.end() in terms)
        else:
            ends = _stop_ends_sentence(text, cuts[-1], found.end())
        if ends:
            cuts.append(found.end())
    spans = (Span(*pair) for pair in pairwise([*cuts, len(text)]))
    return [piece for span in spans for piece in _capped(text, span)]


def sentence(place: Span, text: str, piece: Span, marks: Sequence[Mark] = ()) -> Sentence | None:
    """One piece of a block's clean text as a sentence, unless it has nothing to read."""
    piece = piece.trimmed(text)
    if not any(character.isalnum() for character in piece.of(text)):
        return None

    def moved(offset: int) -> int:
        return len(tidy(text[piece.start : min(offset, piece.end)]))

    inside = (mark for mark in marks if mark.span.overlaps(piece))
    return Sentence(
        place,
        tidy(piece.of(text)),
        tuple(Mark(style, Span(moved(span.start), moved(span.end))) for style, span in inside),
    )


def within(text: str, start: int, marks: Sequence[Mark] = ()) -> tuple[Sentence, ...]:
    """The sentences of text that has no markup to remove, and stands at `start` in its note."""
    places = (piece.trimmed(text) for piece in split(text, marks))
    found = filter(None, (sentence(place, text, place, marks) for place in places))
    return tuple(each.shifted(start) for each in found)


def row(place: Span, header: Sequence[str], cells: Sequence[str]) -> tuple[Sentence, ...]:
    """A table row as one fact, each cell with the name of its column."""
    named = zip_longest(header, cells, fillvalue="")
    text = "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)
    found = sentence(place, text, Span(0, len(text)))
    return (found,) if found else ()


def verbatim(text: str, span: Span) -> tuple[Sentence, ...]:
    """Code or a displayed formula, which has no sentences and is cut only where it is long."""
    places = (piece.trimmed(text) for piece in _capped(text, span))
    return tuple(filter(None, (sentence(place, text, place) for place in places)))


def _stop_ends_sentence(text: str, start: int, end: int) -> bool:
    before = text[max(start, end - 30) : end].lstrip()
    word = next(iter(text[end : end + 40].split()), "")
    carries_on = word.islower() and word[0].isalpha() and not before.endswith(".")
    lower_after_etc = word[:1].islower() and before.endswith(("etc.", "...", "usw."))
    return not (
        carries_on or lower_after_etc or _ABBREVIATION.search(before) or _INITIAL.search(before)
    )


def _line_stands_alone(text: str, feed: int, term_follows: bool) -> bool:
    """Whether a line feed parts two jottings, rather than wrapping one sentence."""
    line = text[text.rfind("\n", 0, feed) + 1 : feed].strip()
    following = text[feed + 1 : feed + 60].lstrip()
    if _LABELLED.match(following) and (term_follows or _LABELLED.match(line)):
        return True
    if line.endswith(","):
        return False
    return len(line) < _WRAPPED and not (following[:1].islower() and len(line) > _WRAPPED / 2)


def _capped(text: str, span: Span) -> Iterator[Span]:
    start = span.start
    while span.end - start > _LONGEST:
        reach = start + _LONGEST
        gaps = (text.rfind(gap, start + _LONGEST // 2, reach) for gap in ("\n", "; ", ", ", " "))
        cut = next((gap + 1 for gap in gaps if gap >= 0), reach)
        yield Span(start, cut)
        start = cut
    yield Span(start, span.end)
