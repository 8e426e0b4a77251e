"""A code question from outside, as a draft. Its white space matters, and is kept."""

import re
from collections.abc import Sequence

from recite.core.question import QuestionType
from recite.grading.code import as_source, fenced
from recite.notes.note import Fact
from recite.storage.question import Draft
from recite.system.code_runner.steps import tidy_output

_FENCE = re.compile(r"(`{3,})[\w ]*\n(.*?)\n\s*\1", re.DOTALL)


def code_draft(
    source: str, fact: Fact, question: str, answer: str, solution: str, tests: Sequence[str] | str
) -> Draft:
    text, solution = question.replace("\r\n", "\n").strip(), as_source(solution)
    tests = tuple(map(as_source, [tests] if isinstance(tests, str) and tests else tests))
    if tests:
        kind, key = QuestionType.CODE_CHALLENGE, solution
    else:  # what is shown must be the very program that is run
        kind, key = QuestionType.CODE_OUTPUT, tidy_output(answer)
        prose = _FENCE.sub(lambda found: "" if as_source(found[2]) == solution else found[0], text)
        text = f"{prose.strip() or 'What does this print?'}\n\n{fenced(solution)}"
    return Draft(source, kind, text, key, fact, solution=solution, tests=tests)


def program_in(question: str) -> str | None:
    """What stands in its last fence."""
    return next((found[2] for found in reversed(list(_FENCE.finditer(question)))), None)
