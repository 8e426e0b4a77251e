"""The Markdown reader."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from recite.notes import sentences
from recite.notes.document import Block, Kind, Lines, Outline, Sentence, Span
from recite.notes.readers.inline import clean, positions_plugin

_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": 100})
    .enable(["table", "strikethrough"])
    .disable("html_block")  # students put Markdown inside <details> and <aside>
    .use(dollarmath_plugin, allow_space=False, double_inline=True)
    .use(positions_plugin)
)
_PARSER.inline.ruler.getRules("")  # compile now: the lazy way is not safe between threads

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(?!\n)(?:.*\n)*?(?:\1|\.\.\.)[ \t]*(?=\n|\Z)")
_TITLE = re.compile(r"""^title[ \t]*[:=][ \t]*["']?(.+?)["']?[ \t]*$""", re.MULTILINE)
_VERBATIM = {"fence": Kind.CODE, "code_block": Kind.CODE, "math_block": Kind.MATHS}


def read(text: str) -> list[Block]:
    front_matter = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    title = found[1] if (found := _TITLE.search(front_matter)) else ""
    body = "\n" * front_matter.count("\n") + text[len(front_matter) :]
    return list(_Reader(text, title).blocks(SyntaxTreeNode(_PARSER.parse(body)), depth=0))


class _Reader:
    def __init__(self, text: str, title: str) -> None:
        self._text = text
        self._lines = Lines(text)
        self._outline = Outline()
        self._outline.enter(0, title)

    def blocks(self, parent: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        for node in parent.children:
            if node.type == "heading":
                self._outline.enter(int(node.tag[1:]), _plain(node))
            elif node.type == "paragraph":
                yield from self._block(Kind.ITEM if depth else Kind.PARAGRAPH, node, depth)
            elif node.type in _VERBATIM:
                yield from self._block(_VERBATIM[node.type], node, depth)
            elif node.type == "tr":
                if parent.type == "tbody":
                    yield from self._block(Kind.ROW, node, depth)
            else:
                yield from self.blocks(node, depth + (node.type == "list_item"))

    def _block(self, kind: Kind, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        assert node.map
        place = self._lines.span(node.map[0] + 1, node.map[1])
        if kind is Kind.ROW:
            found = self._row(node, place)
        elif kind in _VERBATIM.values():
            found = sentences.verbatim(self._text, place)
        else:
            found = tuple(self._prose(_inline(node), first_line=node.map[0] + 1))
        if found:
            yield Block(kind, self._outline.path, found, depth)

    def _prose(self, inline: Token, first_line: int) -> Iterator[Sentence]:
        source, shown = inline.content, clean(inline)
        in_note = self._placer(source, first_line)
        for piece in sentences.split(shown.text, shown.marks):
            start, end = Span(*map(shown.parting, piece)).trimmed(source)
            if start < end:
                place = Span(in_note(start), in_note(end - 1) + 1)
                if sentence := sentences.sentence(place, shown.text, piece, shown.marks):
                    yield sentence

    def _placer(self, source: str, first_line: int) -> Callable[[int], int]:
        """A paragraph's source has lost its indents, bullets and `>`, but no line its end."""
        starts, shifts, start = [], [], 0
        for number, line in enumerate(source.split("\n"), first_line):
            end_in_note = self._lines.span(number, number).trimmed(self._text).end
            starts.append(start)
            shifts.append(end_in_note - start - len(line.rstrip()))
            start += len(line) + 1
        return lambda offset: offset + shifts[bisect_right(starts, offset) - 1]

    def _row(self, row: SyntaxTreeNode, place: Span) -> tuple[Sentence, ...]:
        assert row.parent
        assert row.parent.parent
        header = row.parent.parent.children[0].children[0]
        names, cells = ([_plain(cell) for cell in each.children] for each in (header, row))
        return sentences.row(place.trimmed(self._text), names, cells)


def _inline(node: SyntaxTreeNode) -> Token:
    token = node.children[0].token
    assert token
    return token


def _plain(node: SyntaxTreeNode) -> str:
    return clean(_inline(node)).text.strip()
