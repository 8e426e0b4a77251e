"""A note as the window draws it: headings, clean sentences and figures, with no markup left."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from recite.core.document import Block, BlockKind, Sentence, Span
from recite.core.note import Note
from recite.core.schemas.display import Shown, ShownSentence, StyledText
from recite.notes.figures import FolderPictures, PictureReference, mentions_in

_NUMBERED = re.compile(r"(\d{1,3}[.)])[ \t]+$")
_LONGEST_NUMBER = 8
_FIGURES_REACH = 1
"""How many blocks that are not shown may stand between a figure and those that are."""
_VERBATIM = {BlockKind.CODE, BlockKind.MATHS}


@dataclass(frozen=True)
class Heading:
    """A heading's text and level."""

    text: str
    level: int


@dataclass(frozen=True)
class NoteElement:
    """A heading, block or figure, and where it stands in the note."""

    span: Span
    content: Block | Heading | PictureReference


def pieces_of(note: Note) -> list[NoteElement]:
    """Everything that is drawn, in order."""
    pieces = [NoteElement(Span(each.at, each.at), each) for each in mentions_in(note)]
    above: tuple[str, ...] = ()
    reached = 0
    for block in note.document.blocks:
        span = Span(block.sentences[0].span.start, block.sentences[-1].span.end)
        for level, text in enumerate(block.headings, 1):
            if block.headings[:level] != above[:level]:
                # Blocks know their headings only by text, which markup may have interrupted.
                reached = min(max(reached, note.text.find(text, reached, span.start)), span.start)
                pieces.append(NoteElement(Span(reached, reached), Heading(text, level)))
        pieces.append(NoteElement(span, block))
        above, reached = block.headings, span.end
    return sorted(pieces, key=lambda piece: piece.span.start)


def around(note: Note, cited: Span, context: int) -> list[NoteElement]:
    """The cited blocks, up to `context` more on each side, and the figures beside them all.

    Context stops at a heading, and at the edge of the page.
    """
    pieces, page = pieces_of(note), note.page_at(cited.start)
    within = [index for index, piece in enumerate(pieces) if piece.span.overlaps(cited)]
    if not within:
        return []

    def beside(neighbours: list[NoteElement]) -> Iterator[NoteElement]:
        left = context
        for piece in neighbours:
            left -= isinstance(piece.content, Block)
            is_apart = isinstance(piece.content, Heading) or note.page_at(piece.span.start) != page
            if is_apart or left < -_FIGURES_REACH:
                return
            if left >= 0 or isinstance(piece.content, PictureReference):
                yield piece

    start, end = within[0], within[-1] + 1
    before = list(beside(pieces[:start][::-1]))
    return [*reversed(before), *pieces[start:end], *beside(pieces[end:])]


def index_at(note: Note, pieces: Sequence[NoteElement], line: int, page: int, heading: str) -> int:
    """Of the heading, or else of the first piece that reaches the line and the page."""
    for index, piece in enumerate(pieces):
        if isinstance(piece.content, Heading) and piece.content.text == heading:
            return index

    def reaches(piece: NoteElement) -> bool:
        end = piece.span.end
        return note.lines.number_at(end) >= line and (note.page_at(end) or page) >= page

    return bisect_left(pieces, True, key=reaches)


def shown(note: Note, pieces: Sequence[NoteElement], cited: Span | None = None) -> list[Shown]:
    album = FolderPictures(note.folder)

    def one(piece: NoteElement) -> Shown:
        line, page = note.line_at(piece.span.start), note.page_at(piece.span.start)
        match piece.content:
            case Heading(text, level):
                title = ShownSentence([StyledText(text)], line, is_cited=False)
                return Shown("heading", line, page, [title], level)
            case PictureReference() as mention:
                return Shown("figure", line, page, figure=album.figure(mention, note.path))
            case Block() as block:
                sentences = list(_sentences(note, block, cited))
                number = _number_before(note.text, piece.span.start)
                return Shown(block.kind.name.lower(), line, page, sentences, block.depth, number)

    return [one(piece) for piece in pieces]


def _sentences(note: Note, block: Block, cited: Span | None) -> Iterator[ShownSentence]:
    reached = block.sentences[0].span.start
    for sentence in block.sentences:
        start, end = sentence.span
        # Clean text has lost the line ends and indents that code needs.
        runs = [StyledText(note.text[reached:end])] if block.kind in _VERBATIM else _runs(sentence)
        is_cited = cited is not None and sentence.span.overlaps(cited)
        yield ShownSentence(runs, note.line_at(start), is_cited)
        reached = end


def _runs(sentence: Sentence) -> list[StyledText]:
    text, marks = sentence.text, sentence.marks
    edges = sorted({0, len(text), *(edge for mark in marks for edge in mark.span)})
    styles: dict[int, dict[str, None]] = {edge: {} for edge in edges}
    for style, (start, end) in marks:
        for edge in edges[bisect_left(edges, start) : bisect_left(edges, end)]:
            styles[edge][style.name.lower()] = None
    return [StyledText(text[start:end], tuple(styles[start])) for start, end in pairwise(edges)]


def _number_before(text: str, offset: int) -> str | None:
    found = _NUMBERED.search(text[max(0, offset - _LONGEST_NUMBER) : offset])
    return found[1] if found else None
