"""Code questions as drafts, from a note or from outside, and whether two are the same."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recite.core.note import Fact, Note
from recite.core.question import Draft, Question, QuestionType
from recite.grading.code import as_source, fenced
from recite.questions.code.challenges import challenges
from recite.questions.code.listings import CodeListing, has_code, listings_in
from recite.questions.code.outputs import outputs
from recite.system.code_runner.inspection import reaches, shape_of
from recite.system.code_runner.steps import tidy_output

# A paragraph or two may stand between a definition and its use.
_FURTHEST_APART = 3
_FENCE = re.compile(r"(`{3,})[\w ]*\n(.*?)\n\s*\1", re.DOTALL)


def drafts_in(note: Note) -> Iterator[Draft]:
    """The code questions that a note has in it. Nothing is run to find them."""
    listings = list(listings_in(note))
    for place, listing in enumerate(listings):
        above, below = (_beside(listing, listings, place + step) for step in (-1, 1))
        for draft in (*outputs(listing, above), *challenges(listing, below)):
            # The examples in a docstring were only text when their listing was looked over.
            if not any(map(reaches, (draft.solution, *draft.tests))):
                yield draft


def _beside(listing: CodeListing, listings: list[CodeListing], place: int) -> CodeListing | None:
    if not 0 <= place < len(listings):
        return None
    other = listings[place]
    is_near = abs(other.position - listing.position) <= _FURTHEST_APART
    return other if is_near and other.block.headings == listing.block.headings else None


def code_draft(
    source: str, fact: Fact, question: str, answer: str, solution: str, tests: Sequence[str] | str
) -> Draft:
    """A code question from outside. Its white space matters, and is kept."""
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


def is_same_code(one: Draft | Question, other: Draft | Question) -> bool:
    """Two programs with one output are two questions, and one program reworded is not."""
    return one.type is other.type and shape_of(one.solution) == shape_of(other.solution)


def as_now_written(question: Question, fact: Fact) -> Question | None:
    """The question on these lines, or None if their code has changed. Nothing is run.

    A fingerprint ignores indentation, which Python does not, so the lines are looked at again.
    """
    if not has_code(fact) or _layout(question.citation.quote) == _layout(fact.citation.quote):
        return question
    for draft in drafts_in(fact.note):
        if draft.fact.span.overlaps(fact.span) and _proves_the_same(draft, question):
            answer = draft.answer or question.answer
            return replace(question, text=draft.text, answer=answer, solution=draft.solution)
    return None


def _proves_the_same(draft: Draft, question: Question) -> bool:
    """It differs only in layout and comments."""
    if not is_same_code(draft, question):
        return False
    if question.tests:
        return list(map(shape_of, draft.tests)) == list(map(shape_of, question.tests))
    return draft.answer in {"", question.answer}


def _layout(quote: str) -> tuple[str, str]:
    """A quote has lost the indent of its first line."""
    first, *rest = (line.rstrip() for line in quote.split("\n") if line.strip())
    return first, textwrap.dedent("\n".join(rest))
