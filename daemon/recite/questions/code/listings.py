"""The Python in a note, and cutting it down to what one part of it needs."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from recite.core.document import Block, BlockKind, Sentence, Span
from recite.core.note import Fact, Note
from recite.system.code_runner.inspection import names_in, nodes_in, reaches
from recite.system.code_runner.steps import CodeStep, parsed, steps_in

# A block that names no language is taken for Python if it parses as Python.
_PYTHON = re.compile(r"(?:\{?(?:i?python3?|py3?|pycon|doctest|run-python)\}?)?", re.IGNORECASE)
# A Markdown quotation, or Org's fixed width.
_MARGIN = re.compile(r"[ \t]*(?:>(?!>)|:) ?")
_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
_CHANGING_METHODS = frozenset(
    """
    add append appendleft clear discard extend insert pop popitem popleft remove reverse rotate
    send setdefault sort update difference_update intersection_update symmetric_difference_update
    """.split()  # noqa: SIM905
)
_READING_FUNCTIONS = frozenset(["abs", "bool", "isinstance", "len", "print", "repr", "str", "type"])
_PLAIN_METHODS = frozenset(name for kind in (str, list, dict, set) for name in dir(kind))


@dataclass(frozen=True)
class CodeListing:
    """One block of Python, laid out as it was written."""

    note: Note
    position: int
    """Among the note's blocks."""
    text: str
    steps: list[CodeStep]

    @property
    def block(self) -> Block:
        return self.note.document.blocks[self.position]

    @property
    def is_script(self) -> bool:
        return not self.steps[-1].is_typed

    def fact(self, through: "CodeListing | None" = None) -> Fact:
        """Its lines, and all that follows up to the end of another."""
        blocks = self.note.document.blocks[self.position : (through or self).position + 1]
        first, *rest = (sentence for block in blocks for sentence in block.sentences)
        start = next(each for each in self.note.find(first.fingerprint) if each.sentence == first)
        return self.note.extended(start, len(rest))

    def lead_in(self) -> tuple[Sentence, ...]:
        """The prose straight above it, under the same heading."""
        above = self.note.document.blocks[max(0, self.position - 1)]
        return above.sentences if above.is_prose and above.headings == self.block.headings else ()


def listings_in(note: Note) -> Iterator[CodeListing]:
    """Those that are Python, and do nothing but compute."""
    for position, block in enumerate(note.document.blocks):
        if block.kind is BlockKind.CODE and block.is_legible and _PYTHON.fullmatch(block.language):
            text = _text_of(block, note)
            steps = steps_in(text)
            if all(parsed(each.source) for each in steps) and not reaches(text):
                yield CodeListing(note, position, text, steps)


def has_code(fact: Fact) -> bool:
    blocks = fact.note.document.blocks
    return any(
        blocks[fact.note.block_at(each.span)].kind is BlockKind.CODE for each in fact.sentences
    )


def _text_of(block: Block, note: Note) -> str:
    """A span starts at the first character, so the first line's indent is fetched back."""
    start, end = block.sentences[0].span.start, block.sentences[-1].span.end
    indent = note.text[note.text.rfind("\n", 0, start) + 1 : start]
    lines = ((indent if indent.isspace() else "") + Span(start, end).of(note.text)).split("\n")
    while all(margins := [_MARGIN.match(line) for line in lines]):
        lines = [line[found.end() :] for line, found in zip(lines, margins, strict=True) if found]
    return textwrap.dedent("\n".join(line.rstrip() for line in lines))


def needed(wanted: Collection[str], before: Sequence[CodeStep]) -> list[CodeStep]:
    """The steps that give these names their values, or may change those values."""
    steps = {place: step for place, step in enumerate(before) if not step.raises}
    touched = dict(zip(steps, _touched(steps.values()), strict=True))
    names, kept = set(wanted), set[int]()
    while more := {place for place in steps if touched[place] & names} - kept:
        kept |= more
        names |= used_by(before[place] for place in more)
    return [before[place] for place in sorted(kept)]


def used_by(steps: Iterable[CodeStep]) -> set[str]:
    return {name for step in steps for name in names_in(step.source).used}


def is_definition(step: CodeStep) -> bool:
    return isinstance(statement_of(step), _DEFINITIONS)


def statement_of(step: CodeStep) -> ast.stmt | None:
    tree = parsed(step.source)
    return tree.body[0] if tree and len(tree.body) == 1 else None


def as_program(steps: Sequence[CodeStep]) -> str:
    """Once one step is typed at the prompt, so are the rest. What they show is left out."""
    text, is_typed, was_long = "", False, False
    for step in steps:
        is_long = not (is_typed or step.is_typed) and "\n" in step.source
        is_apart = is_long or was_long or (step.is_typed and not is_typed)
        is_typed, was_long = is_typed or step.is_typed, is_long
        line = step.typed() if is_typed else step.source
        text += ("\n\n" if is_apart else "\n") + line
    return text.lstrip("\n")


def _touched(steps: Iterable[CodeStep]) -> Iterator[frozenset[str]]:
    """For each step, what it binds and what it may change: after `b = a`, `b.pop()` changes `a`."""
    behind: dict[str, frozenset[str]] = {}
    for step in steps:
        own, defines = names_in(step.source), is_definition(step)
        reached = frozenset(each for name in own.used for each in behind.get(name, ()))
        changes = not defines and any(map(_may_change, nodes_in(step.source)))
        yield own.bound | reached if changes else own.bound
        behind |= {name: reached if defines else reached | {name} for name in own.bound}


def _may_change(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name not in _READING_FUNCTIONS
        case ast.Call(ast.Attribute(attr=name)):
            return name in _CHANGING_METHODS or name not in _PLAIN_METHODS
        case (
            ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del())
        ):
            return True
    return False
