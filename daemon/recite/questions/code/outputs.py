"""Finding snippets of which to ask "What does this print?"."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recite.core.note import Fact
from recite.core.question import BUILTIN, Draft, QuestionType
from recite.grading.code import fenced
from recite.questions.code.listings import CodeListing, as_program, needed, statement_of, used_by
from recite.system.code_runner.inspection import nodes_in, undefined_in, without_comments
from recite.system.code_runner.steps import CodeStep, statements, steps_in, tidy_output

_MOST_LINES = 30
_MOST_FROM_A_TRANSCRIPT = 3
_WORKING = (
    ast.AugAssign | ast.BoolOp | ast.Compare | ast.comprehension | ast.For | ast.If | ast.IfExp
) | (ast.Match | ast.Starred | ast.Subscript | ast.Try | ast.While)


def outputs(listing: CodeListing, above: CodeListing | None) -> list[Draft]:
    """A script's key is left for the gate to find. A transcript's is what the notes say it shows.

    What the listing lacks may be defined in the one above, which is then cited with it.
    """
    if not undefined_in(each.source for each in listing.steps) or not above:
        given, fact = [], listing.fact()
    else:
        given, fact = [s for step in above.steps for s in statements(step)], above.fact(listing)
    programs = (_of_script if listing.is_script else _of_transcript)(listing, given)
    fit = [(program, key) for program, key in programs if _is_worth_asking(program)]
    richest = sorted(fit, key=lambda each: -_work_in(each[0]))
    return [_asked(*each, fact) for each in fit if each in richest[:_MOST_FROM_A_TRANSCRIPT]]


def _of_script(listing: CodeListing, given: Sequence[CodeStep]) -> Iterator[tuple[str, str]]:
    own = list(statements(listing.steps[0]))
    is_a_cell = listing.note.path.lower().endswith(".ipynb")  # it shows its last value
    lacking = undefined_in([listing.text])
    before = [replace(each, is_typed=False) for each in needed(lacking, given)]
    if any(_prints(each) for each in [*own, *before]) and any(map(_does_something, own)):
        yield _shown([*before, CodeStep(listing.text)]), ""
    elif is_a_cell and own and isinstance(statement_of(own[-1]), ast.Expr):
        yield _shown([*before, *own[:-1], replace(own[-1], is_typed=True)]), ""


def _of_transcript(listing: CodeListing, given: Sequence[CodeStep]) -> Iterator[tuple[str, str]]:
    steps = [*given, *(each for step in listing.steps for each in statements(step))]
    for place, step in enumerate(steps):
        if place >= len(given) and step.want and not step.raises:
            before = needed(used_by([step]), steps[:place])
            yield _shown([*before, step]), tidy_output(step.want)


def _shown(steps: Sequence[CodeStep]) -> str:
    """Students write the output in a comment, as often as not."""
    return as_program([replace(each, source=without_comments(each.source)) for each in steps])


def _asked(program: str, key: str, fact: Fact) -> Draft:
    steps = steps_in(program)
    if not steps[-1].is_typed:
        wording = "What does this print?"
    else:
        wording = f"What does Python show for {'the last input' if steps[1:] else 'this'}?"
    text = f"{wording}\n\n{fenced(program)}"
    return Draft(BUILTIN, QuestionType.CODE_OUTPUT, text, key, fact, solution=program)


def _is_worth_asking(program: str) -> bool:
    is_whole = not undefined_in(each.source for each in steps_in(program))
    return is_whole and program.count("\n") < _MOST_LINES and _work_in(program) > 0


def _prints(step: CodeStep) -> bool:
    return not used_by([step]).isdisjoint({"print", "pprint"})


def _does_something(step: CodeStep) -> bool:
    return not isinstance(statement_of(step), ast.FunctionDef | ast.ClassDef)


def _work_in(program: str) -> int:
    """How much there is to think through. `x = 5; print(x)` and `2 + 2` have nothing."""
    return sum(map(_takes_thought, nodes_in(program)))


def _takes_thought(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(
            ast.Constant(int()), ast.Add() | ast.Sub() | ast.Mult(), ast.Constant(int())
        ):
            return False
        case ast.Call(ast.Name("print"), keywords=[]):
            return False
        case ast.Call() | ast.BinOp() | ast.Assign([ast.Tuple()]):
            return True
        case ast.FormattedValue(format_spec=spec):
            return spec is not None
    return isinstance(node, _WORKING)
