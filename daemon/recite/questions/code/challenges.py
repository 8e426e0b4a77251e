"""Finding functions that a student could be asked to write."""

import ast
import copy
import inspect
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recite.core.question import BUILTIN, QuestionType
from recite.grading.code import fenced
from recite.questions.code.checking import as_assert, checks_of, in_docstring, is_a_check
from recite.questions.code.listings import Listing
from recite.questions.code.slicing import as_program, needed, statement_of, used_by
from recite.storage.question import Draft
from recite.system.code_runner.inspection import names_in, undefined_in
from recite.system.code_runner.steps import Step, parsed, statements

_MOST_LINES = 50
_FEWEST_WORDS = 3
_DOES = r",? (?:(?:that |which )?\w{2,}s|to|will|should) "
_RETURNS = re.compile(r"def .*:\s*# *returns (\S+ .+)", re.IGNORECASE)
_ORDER = re.compile(r"(?i)(?:.*: )?(?:write|define) a (?:\w+ )?function(?= (?:that|which|to) )")
_POINTING = r"^the|\b(?:write a|define a|this|following|here.{1,2}s a)"


def challenges(listing: Listing, below: Listing | None) -> Iterator[Draft]:
    """Its tests are in its docstring, or follow it, if need be in the listing below."""
    own, later = _statements(listing), _statements(below) if below else []
    functions = [(s, f) for s in own if isinstance(f := statement_of(s), ast.FunctionDef)]
    for step, function in functions:
        task = _docstring(function) or _comment(step)
        task = task or _description(function, listing, len(functions) == 1)
        place, fact = own.index(step), listing.fact()
        before, after = own[:place], own[place + 1 :]
        tests = in_docstring(function) + checks_of(function.name, before, after)
        if not tests and (tests := checks_of(function.name, own, later)):
            fact = listing.fact(through=below)
        # Comments come last, since one that is rounded or wrong would sink the sound tests.
        tests = tests or checks_of(function.name, before, list(map(as_assert, after)))
        others = [each for each in own if function.name not in names_in(each.source).bound]
        wanted = undefined_in(each.source for each in [step, *tests])
        given = [replace(each, is_typed=False) for each in needed(wanted, others)]
        solution = as_program([*given, Step(step.source)])
        is_whole = not undefined_in([solution, *(each.source for each in tests)])
        is_its_own = function.name not in used_by(given)
        if task and tests and is_whole and is_its_own and solution.count("\n") < _MOST_LINES:
            yield Draft(
                BUILTIN,
                QuestionType.CODE_CHALLENGE,
                _wording(function, task, given, tests),
                solution,
                fact,
                solution=solution,
                tests=tuple(each.written() for each in [*given, *tests]),
            )


def emptied(solution: str) -> str:
    """The same functions and classes, with nothing in them."""
    tree = parsed(solution) or ast.Module([], [])
    kept = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
    tree.body = [each for each in tree.body if isinstance(each, kept)]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body = [ast.Pass()]
    return ast.unparse(tree)


def _statements(listing: Listing) -> list[Step]:
    return [each for step in listing.steps for each in statements(step)]


def _docstring(function: ast.FunctionDef) -> str:
    """Up to its first example."""
    task = inspect.cleandoc((ast.get_docstring(function) or "").partition(">>>")[0])
    task = re.sub(r"(?i)\s*(?:for )?(?:examples?|usage|doctests?):?[\s-]*$", "", task).strip()
    return task if len(task.split()) >= _FEWEST_WORDS else ""


def _comment(definition: Step) -> str:
    """One that stands in for a docstring. Any other may be about the next line only."""
    found = _RETURNS.match(definition.source)
    return f"It returns {found[1].rstrip('. ')}." if found else ""


def _description(function: ast.FunctionDef, listing: Listing, is_alone: bool) -> str:
    """The sentence above that says what it does. One that only mentions it sets no task."""
    above = [each.text for each in listing.lead_in()]
    named = rf"\b{function.name}(?:\([^)]*\))?(?: function)?"
    ways = [(named, each) for each in above]
    if is_alone and above:  # earlier in the paragraph, "this function" may be another
        ways.append((rf"(?:{_POINTING}) (?:\w+ )?function", above[-1]))
    found = (text for subject, text in ways if re.search(f"(?i){subject}{_DOES}", text))
    return re.sub(":$", ".", next(found, ""))


def _wording(
    function: ast.FunctionDef, task: str, given: Sequence[Step], tests: Sequence[Step]
) -> str:
    """It shows the first test, unless that is the only one: its value could just be returned."""
    outline = copy.copy(function)
    outline.body = [ast.Expr(ast.Constant(...))]
    rest = task[order.end() :] if (order := _ORDER.match(task)) else f". {task}"
    parts = [
        f"Write the function `{function.name}`{rest}",
        fenced(as_program([*given, Step(ast.unparse(outline))])),
    ]
    checks = [place for place, each in enumerate(tests) if is_a_check(each)]
    if len(checks) > 1:
        parts += ["For example:", fenced("\n".join(s.written() for s in tests[: checks[0] + 1]))]
    return "\n\n".join(parts)
