"""The key to a question of any type, and the words that would give it away."""

import re

from recite.core.note import Fact
from recite.core.question import Draft, Question, QuestionType
from recite.core.verdict import AnswerKey
from recite.grading.choosing import judgement_in

ARROW = "→"
_COMMA = re.compile(r"(?:[,;] (?:and )?|、)(?![^()]*\))")


def key_to(question: Question | Draft, fact: Fact) -> AnswerKey:
    is_judged = question.type is QuestionType.TRUE_FALSE
    return AnswerKey(
        question.text,
        question.answer,
        fact.text,
        points=question.points if question.rubric[1:] else (),
        wordings=question.wordings,
        choices=question.choices,
        statement=" ".join(question.points) if is_judged else "",
        is_code=question.type.is_code,
        tests=question.tests,
    )


def recalled(question: Question | Draft) -> str:
    """What the student must bring to mind: the key, or the correction to a false statement."""
    is_judged = question.type is QuestionType.TRUE_FALSE
    return judgement_in(question.answer)[1] if is_judged else question.answer


def items_of(answer: str) -> list[str]:
    """A list's items, or its steps."""
    items = answer.split(ARROW) if ARROW in answer else _COMMA.split(answer)
    return [item.strip() for item in items if item.strip()]


def secrets(question: Question | Draft) -> list[str]:
    """What no heading or hint may show."""
    items = items_of(question.answer) if question.type is QuestionType.LIST else []
    return list(filter(None, [recalled(question), *question.wordings, *items]))
