"""Passages: the pieces of a note that are embedded, searched and shown to a writer.

Whether a passage starts somewhere depends only on the text right there, never on how full the
passage before it is. An edit therefore cannot push later boundaries along, and everything but
the edited passage keeps its key and its vector.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from recite.notes.document import Block, Kind, Sentence, Span, fingerprint

# About the 256 tokens that the embedder reads, less room for the headings.
_LONGEST = 900


@dataclass(frozen=True)
class Passage:
    blocks: tuple[Block, ...]

    @property
    def headings(self) -> tuple[str, ...]:
        return self.blocks[0].headings

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for block in self.blocks for sentence in block.sentences)

    @property
    def prose(self) -> list[Sentence]:
        """Its sentences without the code, formulas and table rows."""
        return [sentence for block in self.blocks if block.is_prose for sentence in block.sentences]

    @property
    def span(self) -> Span:
        return Span(self.sentences[0].span.start, self.sentences[-1].span.end)

    @cached_property
    def text(self) -> str:
        """What is embedded and searched. The file's name is left out, so a rename costs nothing."""
        lines = (" ".join(each.text for each in block.sentences) for block in self.blocks)
        return "\n".join([" › ".join(self.headings), *lines]).strip()

    @cached_property
    def key(self) -> str:
        return fingerprint(self.text)


def passages(blocks: Sequence[Block]) -> tuple[Passage, ...]:
    return tuple(
        _assemble(part)
        for group in _groups(blocks)
        for part in _within_limit([_Unit(b, each) for b in group for each in b.sentences])
    )


class _Unit(NamedTuple):
    block: Block
    sentence: Sentence


def _groups(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    for block in blocks:
        if group and not _continues(group[-1], block):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _continues(previous: Block, block: Block) -> bool:
    """A paragraph stands alone, with the list, table, code or formula that it leads into."""
    if previous.headings != block.headings or block.kind is Kind.PARAGRAPH:
        return False
    if previous.kind is Kind.PARAGRAPH and block.kind in {Kind.ITEM, Kind.ROW}:
        return previous.sentences[-1].text.endswith((":", "："))
    return True


def _within_limit(units: list[_Unit]) -> Iterator[list[_Unit]]:
    pending = [units]
    while pending:
        run = pending.pop()
        if len(run) == 1 or sum(len(unit.sentence.text) for unit in run) <= _LONGEST:
            yield run
        else:
            # Identical sentences tie, and are then cut in the middle.
            cut = min(range(1, len(run)), key=lambda i: (_bond(run[i]), abs(2 * i - len(run))))
            pending += [run[cut:], run[:cut]]


def _bond(unit: _Unit) -> tuple[bool, int, str]:
    """How firmly a sentence holds to the one before. The hash picks among equals, stably."""
    within_block = unit.sentence is not unit.block.sentences[0]
    return within_block, unit.block.depth, fingerprint(unit.sentence.text[:24])


def _assemble(units: list[_Unit]) -> Passage:
    runs: list[tuple[Block, list[Sentence]]] = []
    for block, sentence in units:
        if not runs or runs[-1][0] is not block:
            runs.append((block, []))
        runs[-1][1].append(sentence)
    return Passage(tuple(replace(block, sentences=tuple(kept)) for block, kept in runs))
