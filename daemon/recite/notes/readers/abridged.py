"""A text with parts left out, and the way from what is left back to the whole."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from recite.core.document import Block, Sentence, Span


class AbridgedText:
    """A text without some of its parts. A parser that is given `text` cannot index those."""

    def __init__(self, whole: str, without: Iterable[Span]) -> None:
        pieces = []
        self._starts: list[int] = []
        self._origins: list[int] = []
        length = at = 0
        for gap in [*sorted(without), Span(len(whole), len(whole))]:
            if at < gap.start:
                pieces.append(whole[at : gap.start])
                self._starts.append(length)
                self._origins.append(at)
                length += gap.start - at
            at = max(at, gap.end)
        self.text = "".join(pieces)
        self._is_whole = len(self.text) == len(whole)

    def restored(self, blocks: Iterable[Block]) -> list[Block]:
        """Blocks read from what is left, with their spans in the whole."""
        if self._is_whole:
            return list(blocks)
        return [
            replace(each, sentences=tuple(map(self._placed, each.sentences))) for each in blocks
        ]

    def _placed(self, sentence: Sentence) -> Sentence:
        start, end = sentence.span
        return replace(sentence, span=Span(self._origin(start), self._origin(end - 1) + 1))

    def _origin(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._origins[piece] + offset - self._starts[piece]
