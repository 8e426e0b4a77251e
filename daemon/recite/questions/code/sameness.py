"""Whether two code questions are one, and whether one still stands on its lines."""

import textwrap
from dataclasses import replace

from recite.notes.note import Fact
from recite.questions.code.drafts import drafts_in
from recite.questions.code.listings import has_code
from recite.storage.question import Draft, Question
from recite.system.code_runner.inspection import shape_of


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
