"""A wrong answer beside the right one, as a session's summary and the digest show it."""

from dataclasses import dataclass

from recite.core.citation import Citation
from recite.core.question import QuestionType
from recite.questions.locating import current_fact
from recite.study.quiz import Quiz


@dataclass(frozen=True)
class Miss:
    """A question that was missed, with the student's answer and the right one."""

    id: int
    type: QuestionType
    question: str
    answer: str
    your_answer: str
    """Empty for "I don't know"."""
    citation: Citation
    confident: bool
    reread: str | None = None
    """The advice to reread, which is given only as a session ends."""


def miss_on(quiz: Quiz, question_id: int, typed: str, *, confident: bool | None) -> Miss | None:
    """None if the notes no longer say what it was missed on."""
    question = quiz.bank.get(question_id)
    if not (fact := current_fact(quiz.library, question)):
        return None
    return Miss(
        id=question.id,
        type=question.type,
        question=question.text,
        answer=question.answer,
        your_answer=typed,
        citation=fact.citation,
        confident=bool(confident),
    )
