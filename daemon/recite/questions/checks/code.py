"""The gate's checks of a code question. Its key is proved by running its solution."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from recite.core.question import Draft, QuestionType
from recite.grading.code import LONGEST_CODE, fenced
from recite.notes.text.terms import terms
from recite.questions.code.challenges import emptied
from recite.questions.code.consent import how_to_turn_on
from recite.questions.code.drafts import program_in
from recite.questions.refusals import Objection, Reason, unanswerable, wrong_key
from recite.system.code_runner.inspection import nodes_in, remarks_in
from recite.system.code_runner.runner import RunResult, run
from recite.system.code_runner.steps import parsed, printing, steps_in, testing

_MOST_LINES_PRINTED = 12
_LONGEST_OUTPUT = 400
# Two strings in a set come out in the same order under every other seed, so two seeds are too few.
_SEEDS_FOR_SETS = 10
_ADDRESS = re.compile(r"\bat 0x[\da-fA-F]+>")
_LONG_FRACTION = re.compile(r"\d\.(?!\d{0,3}(?:0{8}|9{8}))\d{7}")


@dataclass(frozen=True)
class CodeCase:
    """A code draft, whose solution is run when a check first asks for the result."""

    draft: Draft
    is_confirmed: bool
    """Whether the code is the student's own, or they have read it."""
    runs_code: bool
    """Whether its subject allows that."""

    @cached_property
    def result(self) -> RunResult:
        return self.run(hash_seed=0)

    def run(self, hash_seed: int) -> RunResult:
        solution, tests = self.draft.solution, self.draft.tests
        return run(testing(solution, tests) if tests else printing(solution), hash_seed=hash_seed)

    @property
    def proved(self) -> Draft:
        """With its output for a key, if it came without one."""
        return replace(self.draft, answer=self.draft.answer or self.result.output)

    @property
    def prose(self) -> str:
        return self.draft.text.replace(fenced(self.draft.solution), "")


def checks_for(draft: Draft) -> Iterator[Callable[[CodeCase], Objection | None]]:
    """Those that run nothing come before the student is asked, and the rest after."""
    yield from (is_python, is_what_it_claims, bears_on_its_lines)
    if draft.type is not QuestionType.CODE_OUTPUT:
        yield from (says_what_to_write, keeps_its_solution_back)
    yield from (student_has_read_it, subject_runs_code, solution_runs, always_does_the_same)
    if draft.type is QuestionType.CODE_CHALLENGE:
        yield empty_solution_fails
    else:
        yield from (prints_its_key, can_be_typed, keeps_output_back)


def is_still_proved(draft: Draft) -> bool:
    case = CodeCase(draft, is_confirmed=True, runs_code=True)
    return not solution_runs(case) and bool(draft.tests or not prints_its_key(case))


def is_python(case: CodeCase) -> Objection | None:
    texts = case.draft.solution, *case.draft.tests
    if sum(map(len, texts)) > LONGEST_CODE:
        return unanswerable(f"Its code is over {LONGEST_CODE} characters.")
    # Whoever confirms it must be able to see all of it, in the order in which it is read.
    if not all(character.isprintable() or character in "\n\t" for character in "".join(texts)):
        return unanswerable("Its code has a character that cannot be seen.")
    for place, text in enumerate(texts):
        if not text.strip() or not all(parsed(each.source) for each in steps_in(text)):
            what = f"Test {place}" if place else "The solution"
            return Objection(Reason.REFERENCE_SOLUTION_FAILED, f"{what} is not valid Python.")
    return None


def is_what_it_claims(case: CodeCase) -> Objection | None:
    """The code that the student is shown is the code that is run."""
    draft = case.draft
    if draft.tests:
        kind, shown = QuestionType.CODE_CHALLENGE, draft.answer
    else:  # an edit of the wording runs what is in the last fence, and asks nobody
        kind, shown = QuestionType.CODE_OUTPUT, program_in(draft.text) or ""
    if draft.type is kind and shown == draft.solution and not draft.choices:
        return None
    return unanswerable("Its type, wording or key does not fit its code.")


def bears_on_its_lines(case: CodeCase) -> Objection | None:
    draft, fact = case.draft, case.draft.fact
    cited = set(terms(f"{fact.passage.text} {fact.text}"))
    if cited and cited.isdisjoint(terms(f"{draft.text} {draft.solution}")):
        return unanswerable("It has no term in common with the cited passage.")
    return None


def says_what_to_write(case: CodeCase) -> Objection | None:
    """No answer could pass tests that call a function whose name the student is not told."""
    draft = case.draft
    called = {n.id for test in draft.tests for n in nodes_in(test) if isinstance(n, ast.Name)}
    for node in _definitions(draft.solution):
        if node.name in called and not re.search(rf"\b{node.name}\b", draft.text):
            return Objection(Reason.NOT_SELF_CONTAINED, f"The question must name `{node.name}`.")
    return None


def keeps_its_solution_back(case: CodeCase) -> Objection | None:
    last = _definitions(case.draft.solution)[-1:]
    for node in last:
        body = node.body[1:] if ast.get_docstring(node) else node.body
        written = "".join("".join(map(ast.unparse, body)).split())
        if written and written in "".join(case.draft.text.split()):
            return Objection(Reason.GIVES_AWAY_ANSWER, "The question holds its solution.")
    return None


def student_has_read_it(case: CodeCase) -> Objection | None:
    if case.is_confirmed:
        return None
    return Objection(Reason.NEEDS_CONFIRMATION, "Its code came from outside.")


def subject_runs_code(case: CodeCase) -> Objection | None:
    if case.runs_code:
        return None
    note = case.draft.fact.note
    return Objection(Reason.RUN_CODE_IS_OFF, how_to_turn_on(note.folder, note.path))


def solution_runs(case: CodeCase) -> Objection | None:
    result = case.result
    return Objection(Reason.REFERENCE_SOLUTION_FAILED, result.complaint()) if result.fault else None


def always_does_the_same(case: CodeCase) -> Objection | None:
    code = " ".join([case.draft.solution, *case.draft.tests])
    seeds = range(1, _SEEDS_FOR_SETS if re.search(r"set\b|hash\b|keys\b|items\b|\{", code) else 2)
    if _ADDRESS.search(case.result.output) or any(case.run(n) != case.result for n in seeds):
        return unanswerable("It does not do the same on every run.")
    return None


def empty_solution_fails(case: CodeCase) -> Objection | None:
    draft = case.draft
    if all(run(testing(each, draft.tests)).fault for each in ("", emptied(draft.solution))):
        return None
    return Objection(Reason.TESTS_TOO_WEAK, "A solution that does nothing passes the tests.")


def prints_its_key(case: CodeCase) -> Objection | None:
    output = case.result.output
    if case.proved.answer == output:
        return None
    return wrong_key(f"It prints {output[:_LONGEST_OUTPUT]!r}.")


def can_be_typed(case: CodeCase) -> Objection | None:
    """Nobody works out a square root to 16 places, but 0.1 + 0.2 is worth knowing."""
    output = case.result.output
    if not output:
        return unanswerable("It prints nothing.")
    is_long = len(output) > _LONGEST_OUTPUT or output.count("\n") >= _MOST_LINES_PRINTED
    if is_long or _LONG_FRACTION.search(output):
        return unanswerable("It prints more than can be worked out and typed.")
    # In the window a tab moves the focus, and in the terminal two empty lines end the answer.
    if "\t" in output or "\n\n\n" in output:
        return unanswerable("It prints a tab, or two empty lines in a row.")
    return None


def keeps_output_back(case: CodeCase) -> Objection | None:
    program = case.draft.solution
    asserted = (ast.unparse(each) for each in nodes_in(program) if isinstance(each, ast.Assert))
    told = "\n".join([case.prose, *remarks_in(program), *asserted])
    for line in filter(None, map(str.split, case.proved.answer.split("\n"))):
        loosely = r"\s*".join(re.escape(each) for each in line)
        if re.search(rf"(?<!\w){loosely}(?!\w)", told):
            return Objection(Reason.GIVES_AWAY_ANSWER, "The output stands in it already.")
    return None


def _definitions(source: str) -> list[ast.FunctionDef | ast.ClassDef]:
    tree = parsed(source)
    return [n for n in (tree.body if tree else []) if isinstance(n, ast.FunctionDef | ast.ClassDef)]
