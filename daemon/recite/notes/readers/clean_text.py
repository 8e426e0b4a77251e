"""Clean text that remembers where in the source each of its characters came from."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from recite.core.document import Sentence, Span, Style, StyledSpan
from recite.notes import sentences

_CLOSING_MARKUP = frozenset("*_~=}")


class CleanText:
    """Text without markup, built from left to right out of copies and stand-ins."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.marks: list[StyledSpan] = []
        self._characters: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []

    def __len__(self) -> int:
        return len(self._starts)

    @property
    def text(self) -> str:
        return "".join(self._characters)

    def copy(self, span: Span) -> None:
        self._characters += span.of(self.source)
        self._starts += range(span.start, span.end)
        self._ends += range(span.start + 1, span.end + 1)

    def put(self, text: str, instead_of: Span, style: Style | None = None) -> None:
        self._characters += text
        self._starts += [instead_of.start] * len(text)
        self._ends += [instead_of.end] * len(text)
        self.mark(style, since=len(self) - len(text))

    def copy_around(self, markup: re.Pattern[str], span: Span) -> Iterator[re.Match[str]]:
        """Copy a stretch of the source, and stop at each match for the caller to stand in."""
        at = span.start
        for found in markup.finditer(self.source, *span):
            self.copy(Span(at, found.start()))
            yield found
            at = found.end()
        self.copy(Span(at, span.end))

    def cut(self, since: int) -> str:
        """Take back all that was added from an offset on."""
        since, taken = min(since, len(self)), "".join(self._characters[since:])
        del self._characters[since:], self._starts[since:], self._ends[since:]
        reaching = bisect_left(self.marks, since + 1, key=lambda mark: mark.span.end)
        self.marks[reaching:] = [
            StyledSpan(style, Span(start, since))
            for style, (start, _) in self.marks[reaching:]
            if start < since
        ]
        return taken

    def ending(self, length: int) -> str:
        """The last few characters."""
        return "".join(self._characters[-length:])

    def reach(self, end: int) -> None:
        """Let the last character stand for the source up to an offset."""
        self._ends[-1] = end

    def mark(self, style: Style | None, since: int) -> None:
        if style and since < len(self):
            self.marks.append(StyledSpan(style, Span(since, len(self))))

    def sentences(self, place: Span) -> Iterator[Sentence]:
        """Its sentences, each placed with its own markup. The whole stands at `place`."""
        text, reached = self.text, place.start
        for piece, marks in sentences.marked_pieces(text, self.marks):
            first, last = piece.trimmed(text)
            if first == last:
                continue
            start = self._opening(text, first) if first else place.start
            end = self._closing(text, last) if last < len(text) else place.end
            span = Span(max(start, reached), end).trimmed(self.source)
            if span.start < span.end and (found := sentences.sentence(span, text, piece, marks)):
                reached = span.end
                yield found

    def _opening(self, text: str, first: int) -> int:
        if text[first - 1].isspace():
            return min(self._ends[first - 1], self._starts[first])
        return self._closing(text, first)

    def _closing(self, text: str, last: int) -> int:
        end, following = self._ends[last - 1], self._starts[last]
        if text[last].isspace():
            return max(end, following)
        # Without a space to part them, markup between two sentences may belong to either.
        while end < following and self.source[end] in _CLOSING_MARKUP and self._ends_a_mark(last):
            end += 1
        return end

    def _ends_a_mark(self, offset: int) -> bool:
        at = bisect_left(self.marks, offset, key=lambda mark: mark.span.end)
        return at < len(self.marks) and self.marks[at].span.end == offset
