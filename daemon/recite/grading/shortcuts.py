"""Ways in which a wrong solution gets past a few tests. Each is told by reading, not by running."""

import ast

from recite.system.code_runner.steps import parsed


def shortcut_in(typed: str, reference: str) -> str | None:
    """What is wrong with a solution that has passed, judged by what the reference does."""
    written = _functions(typed)
    for name, model in _functions(reference).items():
        if not (function := written.get(name)):
            continue
        # At the prompt, a value that is printed looks just like one that is returned.
        if _returns(model) and not _prints(model) and _prints(function) and not _returns(function):
            return f"`{name}` prints its result, but it must return it."
        if _uses_an_argument(model) and not _uses_an_argument(function):
            return f"`{name}` ignores its arguments, so it fits only these tests."
    return None


def _functions(source: str) -> dict[str, ast.FunctionDef]:
    body = tree.body if (tree := parsed(source)) else []
    return {each.name: each for each in body if isinstance(each, ast.FunctionDef)}


def _returns(function: ast.FunctionDef) -> bool:
    return any(isinstance(n, ast.Return | ast.Yield) and n.value for n in ast.walk(function))


def _prints(function: ast.FunctionDef) -> bool:
    return "print" in _names(function)


def _uses_an_argument(function: ast.FunctionDef) -> bool:
    arguments = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    return not arguments.isdisjoint(_names(function))


def _names(function: ast.FunctionDef) -> set[str]:
    return {each.id for each in ast.walk(function) if isinstance(each, ast.Name)}
