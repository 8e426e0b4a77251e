"""A question as the student is shown it."""

from recite.core.question import Question
from recite.core.schemas.quiz import Prompt
from recite.grading.choosing import labels


def bare_prompt(question: Question) -> Prompt:
    """The question without what only its note can give."""
    choices = dict(zip(labels(question.choices), question.choices, strict=True))
    return Prompt(question.id, question.type, question.text, choices, [], None, None)
