"""The Markdown reader."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from recite.core.caches import until_idle
from recite.core.document import Block, BlockKind, Lines, Outline, Sentence, Span
from recite.notes.cards.syntax import CARD_TAG
from recite.notes.decoding import with_plain_spaces
from recite.notes.readers.abridged import AbridgedText
from recite.notes.readers.collector import DEEPEST, BlockCollector, nested_too_deeply
from recite.notes.readers.markdown_front_matter import front_matter, is_drawing, title_in
from recite.notes.readers.markdown_hidden import hidden_parts
from recite.notes.readers.markdown_inline import cleaned, positions_plugin
from recite.notes.readers.markdown_properties import property_parts
from recite.notes.readers.markdown_rules import students_rules_plugin
from recite.notes.readers.struck import struck_blocks

# A level of a list is two to the parser, which silently drops whatever lies past its limit.
_DEEPEST_TOKEN = 2 * DEEPEST + 4
_LONGEST_UNDERLINED_HEADING = 100
_PARAGRAPHS_KEPT = 2000

_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": _DEEPEST_TOKEN + 2})
    .enable(["table", "strikethrough"])
    .disable("html_block")  # students put Markdown inside <details> and <aside>
    .use(dollarmath_plugin, allow_space=False, allow_blank_lines=False, double_inline=True)
    .use(students_rules_plugin)
    .use(positions_plugin)
)
_PARSER.parse("*Compile* the rules now: the lazy way is not safe between threads.")
_PARSER.disable("inline")  # `cleaned` does that, to one block at a time


def read(text: str, outline: Outline | None = None) -> list[Block]:
    """Given an outline, the text carries on under its headings, and adds to them."""
    text = with_plain_spaces(text)
    matter = front_matter(text)
    if is_drawing(matter):
        return []
    shown = AbridgedText(text, without=[Span(0, len(matter)), *_unread(text, len(matter))])
    found = BlockCollector(shown.text, outline)
    if title := title_in(matter):
        found.outline.enter(0, title)
    _Reader(shown.text, found).read()
    return shown.restored(found.blocks)


def _unread(text: str, start: int) -> Iterator[Span]:
    """A card's tag stays until the card has been found."""
    for part in hidden_parts(text, start):
        if not (text.startswith("#", part.start) and CARD_TAG.search(part.of(text))):
            yield part
    yield from property_parts(text, start)
    yield from struck_blocks(text)


@until_idle
@lru_cache(maxsize=_PARAGRAPHS_KEPT)
def _sentences_in(source: str, links: frozenset[str]) -> tuple[Sentence, ...]:
    """Kept, because a save leaves most paragraphs as they were."""
    return tuple(cleaned(source, _PARSER, links).sentences(Span(0, len(source))))


class _Reader:
    def __init__(self, text: str, found: BlockCollector) -> None:
        self._text = text
        self._lines = Lines(text)
        self._found = found
        defined: dict[str, dict[str, object]] = {}
        self._tokens = iter(_PARSER.parse(text, defined))
        self._links = frozenset(defined.get("references", ()))
        self._depth = 0
        self._header: list[str] = []

    def read(self) -> None:
        for token in self._tokens:
            if token.level > _DEEPEST_TOKEN:
                raise nested_too_deeply()
            match token.type:
                case "list_item_open" | "list_item_close":
                    self._depth += token.nesting
                case "heading_open":
                    self._heading(token, next(self._tokens))
                case "inline":
                    self._found.prose(self._sentences(token), self._depth)
                case "thead_open":
                    self._header = self._cells()
                case "tr_open":
                    self._found.row(self._place(token), self._header, self._cells(), self._depth)
                case "fence" | "code_block" | "math_block" | "math_block_label":
                    is_maths = token.tag == "math" or token.info == "math"
                    kind = BlockKind.MATHS if is_maths else BlockKind.CODE
                    language = next(iter(token.info.split()), "")
                    self._found.verbatim(kind, self._place(token), self._depth, language)

    def _heading(self, opening: Token, inline: Token) -> None:
        text = cleaned(inline.content, _PARSER, self._links).text
        is_prose = len(text) > _LONGEST_UNDERLINED_HEADING or "\n" in text or text.endswith(".")
        if CARD_TAG.search(text):  # a card's front, which must be a sentence to be cited
            self._found.outline.enter(int(opening.tag[1:]), "")
            self._found.prose(self._sentences(inline), self._depth)
        elif opening.markup in {"-", "="} and is_prose:  # the line under it was meant as a rule
            self._found.prose(self._sentences(inline), self._depth)
        else:
            self._found.outline.enter(int(opening.tag[1:]), text)

    def _cells(self) -> list[str]:
        row = takewhile(lambda token: token.type != "tr_close", self._tokens)
        sources = (token.content for token in row if token.type == "inline")
        return [cleaned(source, _PARSER, self._links).text.strip() for source in sources]

    def _place(self, token: Token) -> Span:
        assert token.map
        first, last = token.map[0] + 1, token.map[1]
        if token.type != "fence":
            return self._lines.span(first, last)
        inside = len(token.content.removesuffix("\n").split("\n"))
        return self._lines.span(first + 1, first + inside) if token.content else Span(0, 0)

    def _sentences(self, inline: Token) -> Iterator[Sentence]:
        in_note = self._placer(inline)
        for sentence in _sentences_in(inline.content, self._links):
            start, end = sentence.span
            place = Span(in_note(start), in_note(end - 1) + 1)
            yield Sentence(place, sentence.text, sentence.marks)

    def _placer(self, inline: Token) -> Callable[[int], int]:
        """A paragraph's source has lost its indents, bullets and `>`, but no line its end."""
        starts, shifts, start = [], [], 0
        for number, line in enumerate(inline.content.split("\n"), self._first_line(inline)):
            end_in_note = self._lines.span(number, number).trimmed(self._text).end
            starts.append(start)
            shifts.append(end_in_note - start - len(line.rstrip()))
            start += len(line) + 1
        return lambda offset: offset + shifts[bisect_right(starts, offset) - 1]

    def _first_line(self, inline: Token) -> int:
        """The parser may have stripped whole lines that held only, say, a form feed."""
        assert inline.map
        opening = inline.content.partition("\n")[0].rstrip()
        numbers = range(inline.map[0] + 1, inline.map[1] + 1)
        lines = ((n, self._lines.span(n, n).of(self._text).rstrip()) for n in numbers)
        return next((number for number, line in lines if line.endswith(opening)), numbers[0])
