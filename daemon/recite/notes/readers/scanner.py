"""What line-based formats share: paragraphs, and lists that nest by their indentation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recite.core.document import Block, Span, Style
from recite.notes.decoding import with_plain_spaces
from recite.notes.readers.clean_text import CleanText
from recite.notes.readers.collector import BlockCollector
from recite.notes.readers.markup import Markup

Structure = tuple[re.Pattern[str], Callable[[re.Match[str]], None]]
"""What to look for at the start of a line, and what to do about it."""

_LINE = re.compile(
    r"(?P<indent>[ \t]*+)(?P<bullet>(?:[-*+•–◦▪]|\(?(?:\d{1,3}|[a-z#])\)|(?:\d{1,3}|#)\.)[ \t]++"
    r"(?:\[[ xX-]\][ \t]++)?)?(?P<rest>.*)\n?"
)


@dataclass
class _Paragraph:
    place: Span
    depth: int
    term: Span | None = None


class Scanner:
    """Reads a text line by line. Whatever is none of its format's structures is prose."""

    def __init__(self, text: str, markup: Markup) -> None:
        self.text = with_plain_spaces(text)
        self.found = BlockCollector(self.text)
        self.at = 0
        """Where the scan goes on. A structure that is longer than its match may move it."""
        self.indent = 0
        """That of the last paragraph's text."""
        self._markup = markup
        self._bullets: list[int] = []
        self._open: _Paragraph | None = None

    @property
    def depth(self) -> int:
        return len(self._bullets)

    def scan(self, structures: Sequence[Structure]) -> list[Block]:
        while self.at < len(self.text):
            for pattern, handle in structures:
                if found := pattern.match(self.text, self.at):
                    self._close()
                    self.at = found.end()
                    handle(found)
                    break
            else:
                self._running_line()
        self._close()
        return self.found.blocks

    def heading(self, level: int, source: str) -> None:
        self._bullets.clear()
        self.found.outline.enter(level, self._markup.plain(source))

    def item(self, indent: int, place: Span, term: Span | None = None) -> None:
        """Open a list item, which the following lines may continue."""
        self.leave_lists(indent)
        self._bullets.append(indent)
        self._open = _Paragraph(place, self.depth, term)

    def definition(self, found: re.Match[str]) -> None:
        """Open an item that reads "term: meaning", from the groups of those names."""
        self.item(width(found["indent"]), Span(*found.span("meaning")), Span(*found.span("term")))

    def leave_lists(self, indent: int) -> None:
        while self._bullets and self._bullets[-1] >= indent:
            self._bullets.pop()

    def _running_line(self) -> None:
        line = _LINE.match(self.text, self.at)
        assert line
        self.at = line.end()
        indent, rest = width(line["indent"]), Span(*line.span("rest"))
        if not line["rest"].strip():
            self._close()
        elif line["bullet"]:
            self._close()
            self.item(indent, rest)
            self.indent = indent + len(line["bullet"])
        elif self._open and not self._is_outdented(indent, line["rest"]):
            self._open.place = Span(self._open.place.start, rest.end)
        else:
            self._close()
            self.leave_lists(indent)
            self._open, self.indent = _Paragraph(rest, self.depth), indent

    def _is_outdented(self, indent: int, line: str) -> bool:
        """Whether a line has left the open item, rather than being wrapped without an indent."""
        return bool(self._bullets) and indent <= self._bullets[-1] and not line[0].islower()

    def _close(self) -> None:
        if not self._open:
            return
        paragraph, self._open = self._open, None
        clean, place = CleanText(self.text), paragraph.place
        if term := paragraph.term:
            self._markup.write(term, clean)
            clean.mark(Style.STRONG, since=0)
            clean.put(": ", Span(term.end, place.start))
        self._markup.write(place, clean)
        self.found.prose(clean.sentences(Span((term or place).start, place.end)), paragraph.depth)


def width(indent: str) -> int:
    return len(indent.expandtabs())


def ignore(found: re.Match[str]) -> None:
    """For a structure that holds nothing to read."""


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.MULTILINE | re.IGNORECASE | re.VERBOSE)
