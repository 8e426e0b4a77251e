"""The Python in a note, laid out as it was written."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from recite.notes.document import Block, Kind, Sentence, Span
from recite.notes.note import Fact, Note
from recite.system.code_runner.inspection import reaches
from recite.system.code_runner.steps import Step, parsed, steps_in

# A block that names no language is taken for Python if it parses as Python.
_PYTHON = re.compile(r"(?:\{?(?:i?python3?|py3?|pycon|doctest|run-python)\}?)?", re.IGNORECASE)
# A Markdown quotation, or Org's fixed width.
_MARGIN = re.compile(r"[ \t]*(?:>(?!>)|:) ?")


@dataclass(frozen=True)
class Listing:
    note: Note
    position: int
    """Among the note's blocks."""
    text: str
    steps: list[Step]

    @property
    def block(self) -> Block:
        return self.note.document.blocks[self.position]

    @property
    def is_script(self) -> bool:
        return not self.steps[-1].is_typed

    def fact(self, through: "Listing | None" = None) -> Fact:
        """Its lines, and all that follows up to the end of another."""
        blocks = self.note.document.blocks[self.position : (through or self).position + 1]
        first, *rest = (sentence for block in blocks for sentence in block.sentences)
        start = next(each for each in self.note.find(first.fingerprint) if each.sentence == first)
        return self.note.extended(start, len(rest))

    def lead_in(self) -> tuple[Sentence, ...]:
        """The prose straight above it, under the same heading."""
        above = self.note.document.blocks[max(0, self.position - 1)]
        return above.sentences if above.is_prose and above.headings == self.block.headings else ()


def listings_in(note: Note) -> Iterator[Listing]:
    """Those that are Python, and do nothing but compute."""
    for position, block in enumerate(note.document.blocks):
        if block.kind is Kind.CODE and block.is_legible and _PYTHON.fullmatch(block.language):
            text = _text_of(block, note)
            steps = steps_in(text)
            if all(parsed(each.source) for each in steps) and not reaches(text):
                yield Listing(note, position, text, steps)


def has_code(fact: Fact) -> bool:
    blocks = fact.note.document.blocks
    return any(blocks[fact.note.block_at(each.span)].kind is Kind.CODE for each in fact.sentences)


def _text_of(block: Block, note: Note) -> str:
    """A span starts at the first character, so the first line's indent is fetched back."""
    start, end = block.sentences[0].span.start, block.sentences[-1].span.end
    indent = note.text[note.text.rfind("\n", 0, start) + 1 : start]
    lines = ((indent if indent.isspace() else "") + Span(start, end).of(note.text)).split("\n")
    while all(margins := [_MARGIN.match(line) for line in lines]):
        lines = [line[found.end() :] for line, found in zip(lines, margins, strict=True) if found]
    return textwrap.dedent("\n".join(line.rstrip() for line in lines))
