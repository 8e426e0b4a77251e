"""Finding a function's tests, in the forms in which notes have them."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from recite.questions.code.slicing import is_definition, needed, statement_of, used_by
from recite.system.code_runner.inspection import names_in, remarks_in
from recite.system.code_runner.steps import Step, examples_in, parsed

_BEFORE_A_RESULT = re.compile(r"(?i)^# *(?:(?:output|prints|returns|gives):?|[-=]>|→)?")


def in_docstring(function: ast.FunctionDef) -> list[Step]:
    examples = examples_in(ast.get_docstring(function) or "")
    is_python = all(parsed(each.source) for each in examples)
    return examples if is_python and any(each.want for each in examples) else []


def checks_of(name: str, before: Sequence[Step], after: Sequence[Step]) -> list[Step]:
    """The asserts and examples that call it, with what they need. A redefinition ends them."""
    end = next((n for n, s in enumerate(after) if name in names_in(s.source).bound), len(after))
    usable = [each for each in [*before, *after[:end]] if not is_definition(each)]
    checks = [
        step
        for step in after[:end]
        if is_a_check(step) and name in used_by([step, *needed(used_by([step]), usable)])
    ]
    setting_up = needed(used_by(checks), usable)
    return [each for each in after[:end] if each in checks or each in setting_up]


def as_assert(step: Step) -> Step:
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
        return Step(f"assert {ast.unparse(call)} == {result!r}")
    return step


def is_a_check(step: Step) -> bool:
    match statement_of(step):
        case ast.Assert():
            return True
        case ast.FunctionDef(name, ast.arguments(args=[])):
            return name.startswith("test_")
    return bool(step.want)
