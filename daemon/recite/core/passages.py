"""Passages: the pieces of a note that are embedded, searched and shown to a writer.

Whether a passage starts somewhere depends only on the text right there, never on how full the
passage before it is. An edit therefore cannot push later boundaries along, and everything but
the edited passage keeps its key and its vector. A heading or a parent bullet is the exception:
it is part of the text of every passage under it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from recite.core.document import Block, BlockKind, Sentence, Span, fingerprint

# About the 256 tokens that the embedder reads, less room for the headings.
_LONGEST = 900
# Parents must leave the embedder room for the passage itself.
_PARENTS_REPEATED = 3
_LONGEST_PARENT = 100
_LONGEST_LABEL = 60


class BlockContext(NamedTuple):
    """The lead-in and the parent bullets above a block, as clean text."""

    lead_in: str = ""
    parents: tuple[str, ...] = ()


@dataclass(frozen=True)
class Passage:
    """A paragraph, with the list, table or code that it leads into, or a part of a long one."""

    blocks: tuple[Block, ...]
    contexts: tuple[BlockContext, ...]
    """One for each block."""

    @property
    def headings(self) -> tuple[str, ...]:
        return self.blocks[0].headings

    @property
    def heading_path(self) -> str:
        return " › ".join(self.headings)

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
        lines = map(_text, self.blocks)
        parents = (each[:_LONGEST_PARENT] for each in self.contexts[0].parents[-_PARENTS_REPEATED:])
        return "\n".join([self.heading_path, *parents, *lines]).strip()

    @cached_property
    def key(self) -> str:
        return fingerprint(self.text)

    def block_of(self, sentence: Sentence) -> Block:
        return next(block for block in self.blocks if sentence in block.sentences)

    def context_of(self, sentence: Sentence) -> tuple[str, ...]:
        """The line that leads into its list or table, then its parent bullets, outermost first."""
        for block, (lead_in, parents) in zip(self.blocks, self.contexts, strict=True):
            if sentence in block.sentences:
                return (lead_in, *parents) if lead_in else parents
        return ()

    def lines_over(self, sentence: Sentence) -> tuple[str, ...]:
        """All that it stands under: the headings, and then its context."""
        return *self.headings, *self.context_of(sentence)


def passages(blocks: Sequence[Block]) -> tuple[Passage, ...]:
    return tuple(
        _assemble(part) for group in _groups(blocks) for part in _within_limit(list(_units(group)))
    )


class _Unit(NamedTuple):
    block: Block
    context: BlockContext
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
    if previous.headings != block.headings or block.kind is BlockKind.PARAGRAPH:
        return False
    if previous.kind is BlockKind.PARAGRAPH and block.kind in {BlockKind.ITEM, BlockKind.ROW}:
        return bool(_lead_in(previous))
    return True


def _lead_in(paragraph: Block) -> str:
    """Its last line, if that ends in a colon or is a bare label such as "Advantages"."""
    last = paragraph.sentences[-1].text
    is_label = len(paragraph.sentences) == 1 and len(last) <= _LONGEST_LABEL
    return last if last.endswith((":", "：")) or (is_label and last[-1] not in ".!。！") else ""


def _units(group: list[Block]) -> Iterator[_Unit]:
    lead_in = ""
    open_items: dict[int, str] = {}
    for previous, block in zip([None, *group], group, strict=False):
        if previous and previous.kind is BlockKind.PARAGRAPH:
            lead_in = _lead_in(previous)
        elif previous and previous.kind is not block.kind and not (previous.depth and block.depth):
            lead_in = ""
        # Code or a table belongs to the item at its own depth, whereas an item succeeds it.
        deepest = block.depth - (block.kind is BlockKind.ITEM)
        open_items = {depth: text for depth, text in open_items.items() if depth <= deepest}
        context = BlockContext(lead_in, tuple(open_items.values()))
        yield from (_Unit(block, context, sentence) for sentence in block.sentences)
        if block.kind is BlockKind.ITEM:
            open_items[block.depth] = _text(block)


def _within_limit(units: list[_Unit]) -> Iterator[list[_Unit]]:
    lengths = [0, *accumulate(len(unit.sentence.text) for unit in units)]
    bonds = [_bond(unit) for unit in units] if lengths[-1] > _LONGEST else []
    pending = [(0, len(units))]
    while pending:
        start, end = pending.pop()
        if end - start == 1 or lengths[end] - lengths[start] <= _LONGEST:
            yield units[start:end]
        else:
            # Identical sentences tie, and are then cut in the middle.
            *_, cut = min((bonds[i], abs(2 * i - start - end), i) for i in range(start + 1, end))
            pending += [(cut, end), (start, cut)]


def _bond(unit: _Unit) -> tuple[bool, int, str]:
    """How firmly a sentence holds to the one before. The hash picks among equals, stably."""
    within_block = unit.sentence is not unit.block.sentences[0]
    return within_block, unit.block.depth, fingerprint(unit.sentence.text[:24])


def _assemble(units: list[_Unit]) -> Passage:
    runs = [list(run) for _, run in groupby(units, key=lambda unit: id(unit.block))]
    return Passage(
        tuple(replace(run[0].block, sentences=tuple(u.sentence for u in run)) for run in runs),
        tuple(run[0].context for run in runs),
    )


def _text(block: Block) -> str:
    return " ".join(sentence.text for sentence in block.sentences)
