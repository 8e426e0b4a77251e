"""Finding functions that a student could be asked to write, and their tests."""

import ast
import copy
import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from recite.core.question import BUILTIN, Draft, QuestionType
from recite.grading.code import fenced
from recite.questions.code.listings import (
    CodeListing,
    as_program,
    is_definition,
    needed,
    statement_of,
    used_by,
)
from recite.system.code_runner.inspection import names_in, remarks_in, undefined_in
from recite.system.code_runner.steps import CodeStep, examples_in, parsed, statements

_MOST_LINES = 50
_FEWEST_WORDS = 3
_DOES = r",? (?:(?:that |which )?\w{2,}s|to|will|should) "
_RETURNS = re.compile(r"def .*:\s*# *returns (\S+ .+)", re.IGNORECASE)
_ORDER = re.compile(r"(?i)(?:.*: )?(?:write|define) a (?:\w+ )?function(?= (?:that|which|to) )")
_POINTING = r"^the|\b(?:write a|define a|this|following|here.{1,2}s a)"
_BEFORE_A_RESULT = re.compile(r"(?i)^# *(?:(?:output|prints|returns|gives):?|[-=]>|→)?")


def challenges(listing: CodeListing, below: CodeListing | None) -> Iterator[Draft]:
    """Its tests are in its docstring, or follow it, if need be in the listing below."""
    own, later = _statements(listing), _statements(below) if below else []
    functions = [(s, f) for s in own if isinstance(f := statement_of(s), ast.FunctionDef)]
    for step, function in functions:
        task = _docstring(function) or _comment(step)
        task = task or _description(function, listing, len(functions) == 1)
        place, fact = own.index(step), listing.fact()
        before, after = own[:place], own[place + 1 :]
        tests = _in_docstring(function) + _checks_of(function.name, before, after)
        if not tests and (tests := _checks_of(function.name, own, later)):
            fact = listing.fact(through=below)
        # Comments come last, since one that is rounded or wrong would sink the sound tests.
        tests = tests or _checks_of(function.name, before, list(map(_as_assert, after)))
        others = [each for each in own if function.name not in names_in(each.source).bound]
        wanted = undefined_in(each.source for each in [step, *tests])
        given = [replace(each, is_typed=False) for each in needed(wanted, others)]
        solution = as_program([*given, CodeStep(step.source)])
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


def _statements(listing: CodeListing) -> list[CodeStep]:
    return [each for step in listing.steps for each in statements(step)]


def _docstring(function: ast.FunctionDef) -> str:
    """Up to its first example."""
    task = inspect.cleandoc((ast.get_docstring(function) or "").partition(">>>")[0])
    task = re.sub(r"(?i)\s*(?:for )?(?:examples?|usage|doctests?):?[\s-]*$", "", task).strip()
    return task if len(task.split()) >= _FEWEST_WORDS else ""


def _comment(definition: CodeStep) -> str:
    """One that stands in for a docstring. Any other may be about the next line only."""
    found = _RETURNS.match(definition.source)
    return f"It returns {found[1].rstrip('. ')}." if found else ""


def _description(function: ast.FunctionDef, listing: CodeListing, is_alone: bool) -> str:
    """The sentence above that says what it does. One that only mentions it sets no task."""
    above = [each.text for each in listing.lead_in()]
    named = rf"\b{function.name}(?:\([^)]*\))?(?: function)?"
    ways = [(named, each) for each in above]
    if is_alone and above:  # earlier in the paragraph, "this function" may be another
        ways.append((rf"(?:{_POINTING}) (?:\w+ )?function", above[-1]))
    found = (text for subject, text in ways if re.search(f"(?i){subject}{_DOES}", text))
    return re.sub(":$", ".", next(found, ""))


def _wording(
    function: ast.FunctionDef, task: str, given: Sequence[CodeStep], tests: Sequence[CodeStep]
) -> str:
    """It shows the first test, unless that is the only one: its value could just be returned."""
    outline = copy.copy(function)
    outline.body = [ast.Expr(ast.Constant(...))]
    rest = task[order.end() :] if (order := _ORDER.match(task)) else f". {task}"
    parts = [
        f"Write the function `{function.name}`{rest}",
        fenced(as_program([*given, CodeStep(ast.unparse(outline))])),
    ]
    checks = [place for place, each in enumerate(tests) if _is_a_check(each)]
    if len(checks) > 1:
        parts += ["For example:", fenced("\n".join(s.written() for s in tests[: checks[0] + 1]))]
    return "\n\n".join(parts)


def _in_docstring(function: ast.FunctionDef) -> list[CodeStep]:
    examples = examples_in(ast.get_docstring(function) or "")
    is_python = all(parsed(each.source) for each in examples)
    return examples if is_python and any(each.want for each in examples) else []


def _checks_of(name: str, before: Sequence[CodeStep], after: Sequence[CodeStep]) -> list[CodeStep]:
    """The asserts and examples that call it, with what they need. A redefinition ends them."""
    end = next((n for n, s in enumerate(after) if name in names_in(s.source).bound), len(after))
    usable = [each for each in [*before, *after[:end]] if not is_definition(each)]
    checks = [
        step
        for step in after[:end]
        if _is_a_check(step) and name in used_by([step, *needed(used_by([step]), usable)])
    ]
    setting_up = needed(used_by(checks), usable)
    return [each for each in after[:end] if each in checks or each in setting_up]


def _as_assert(step: CodeStep) -> CodeStep:
    """`print(f(2))  # 4` is how most students write a test down."""
    match statement_of(step):
        case ast.Expr(ast.Call(ast.Name("print"), [ast.Call() as call], [])):
            pass
        case ast.Expr(ast.Call(ast.Name(name)) as call) if name != "print":
            pass
        case _:
            return step
    with suppress(ValueError, SyntaxError, TypeError):  # no comment, or one that is no value
        (comment,) = remarks_in(step.source)
        result = ast.literal_eval(_BEFORE_A_RESULT.sub("", comment))
        return CodeStep(f"assert {ast.unparse(call)} == {result!r}")
    return step


def _is_a_check(step: CodeStep) -> bool:
    match statement_of(step):
        case ast.Assert():
            return True
        case ast.FunctionDef(name, ast.arguments(args=[])):
            return name.startswith("test_")
    return bool(step.want)
