"""What can be told of Python without running it."""

import ast
import builtins
import io
import re
import symtable
import tokenize
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from recite.system.code_runner.steps import FILE, parsed, steps_in

# These only compute. Whatever is not named here counts as reaching outside.
_PURE_MODULES = frozenset(
    """
    __future__ abc array bisect cmath collections collections.abc copy dataclasses decimal enum
    fractions functools heapq itertools json math numbers operator pprint re statistics string
    textwrap typing unicodedata
    """.split()  # noqa: SIM905
)
_REACHING_BUILTINS = frozenset(
    """
    open input exec eval compile breakpoint help exit quit globals locals vars getattr setattr
    delattr id __import__ __builtins__ __loader__ __spec__
    """.split()  # noqa: SIM905
)
# By these a pure module or object hands out one that is not, or runs text as code.
_REACHING_ATTRIBUTES = frozenset(
    """
    sys _sys os _os builtins bltns codecs inspect random types modules open attrgetter
    methodcaller Formatter get_type_hints ForwardRef gi_frame cr_frame ag_frame tb_frame f_globals
    f_builtins
    """.split()  # noqa: SIM905
)
_PLAIN_DUNDER = re.compile(
    r"__(?:init|name|doc|class|repr|str|len|iter|next|eq|lt|add|contains|getitem|mro)__"
)
_BUILTINS = frozenset(dir(builtins))


@dataclass(frozen=True)
class Names:
    """The names that a program defines, and those that it uses."""

    bound: frozenset[str]
    """At the top level."""
    used: frozenset[str]
    """Looked up at the top level, from however deep within."""


def names_in(source: str) -> Names:
    try:
        top = symtable.symtable(source, FILE, "exec")
    except (SyntaxError, ValueError, RecursionError):
        return Names(frozenset(), frozenset())
    bound = (s for s in top.get_symbols() if s.is_assigned() or s.is_imported())
    used = {s.get_name() for s in _symbols(top) if s.is_referenced() and s.is_global()}
    # To the table, `x += 1` only assigns.
    augmented = (n.target for n in nodes_in(source) if isinstance(n, ast.AugAssign))
    names = frozenset(each.get_name() for each in bound)
    used |= names & {each.id for each in augmented if isinstance(each, ast.Name)}
    return Names(names, frozenset(used))


def undefined_in(sources: Iterable[str]) -> set[str]:
    found = list(map(names_in, sources))
    bound = _BUILTINS.union(*(each.bound for each in found))
    return {name for each in found for name in each.used} - bound


def reaches(text: str) -> list[str]:
    """The names by which it might touch files, the network, processes, input, time or chance."""
    found = (name for node in nodes_in(text) for name in _reached_by(node))
    used = (name for step in steps_in(text) for name in names_in(step.source).used)
    return sorted({*found, *_REACHING_BUILTINS.intersection(used)})


def nodes_in(text: str) -> Iterator[ast.AST]:
    """Of a script or a transcript."""
    trees = (parsed(step.source) for step in steps_in(text))
    return (node for tree in trees if tree for node in ast.walk(tree))


def shape_of(text: str) -> list[str]:
    """The same for two texts that differ only in layout and comments."""
    trees = ((step, parsed(step.source)) for step in steps_in(text))
    return [f"{ast.dump(tree) if tree else step.source}{step.want or ''}" for step, tree in trees]


def without_comments(source: str) -> str:
    """A line that held nothing else goes too."""
    lines = dict(enumerate(source.split("\n"), 1))
    for comment in _comments(source):
        row, column = comment.start
        lines[row] = lines[row][:column].rstrip()
        if not lines[row]:
            del lines[row]
    return "\n".join(lines.values()).strip("\n")


def remarks_in(text: str) -> list[str]:
    """Its comments and docstrings."""
    found = [
        str(node.value.value)
        for step in steps_in(text)
        if not step.is_typed
        for node in nodes_in(step.source)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ]
    return found + [each.string for step in steps_in(text) for each in _comments(step.source)]


def _comments(source: str) -> Iterator[tokenize.TokenInfo]:
    with suppress(tokenize.TokenError, SyntaxError):
        tokens = tokenize.generate_tokens(io.StringIO(source).readline)
        yield from (each for each in tokens if each.type == tokenize.COMMENT)


def _symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from table.get_symbols()
    for child in table.get_children():
        yield from _symbols(child)


def _reached_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Import(aliases):
            return [each.name for each in aliases if each.name not in _PURE_MODULES]
        case ast.ImportFrom(module, aliases, level):
            if level or module not in _PURE_MODULES:
                return [module or "."]
            return [each.name for each in aliases if _is_a_way_out(each.name)]
        case ast.Attribute(attr=name) if _is_a_way_out(name):
            return [name]
    return []


def _is_a_way_out(name: str) -> bool:
    is_dunder = name.startswith("__") and name.endswith("__")
    return name in _REACHING_ATTRIBUTES or (is_dunder and not _PLAIN_DUNDER.fullmatch(name))
