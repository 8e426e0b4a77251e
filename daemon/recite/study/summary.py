"""How a session went."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from recite.notes.note import Citation
from recite.questions.following import current_fact
from recite.store.bank import QuestionType
from recite.study.planning.outlook import plan_for_today
from recite.study.quiz import Quiz


@dataclass(frozen=True)
class Slip:
    id: int
    type: QuestionType
    question: str
    answer: str
    your_answer: str
    citation: Citation
    confident: bool
    reread: str | None


@dataclass(frozen=True)
class Summary:
    answered: int
    recalled: int
    unmarked: int
    """Unsure or revealed, and never marked."""
    missed: list[Slip]
    """Confident mistakes first. One whose lines have left the notes is left out."""
    due: int
    """What is left of today's plan."""
    minutes: int
    next_due: datetime | None
    """When the next review comes, beyond those that are due now."""


def summarise(quiz: Quiz, answered: Iterable[int]) -> Summary:
    """From the latest answer to each of these questions, as it now stands."""
    progress = quiz.progress
    ids = (progress.last_answer_id(quiz.bank.get(each).id) for each in dict.fromkeys(answered))
    answers = [progress.answer(each) for each in ids if each]
    missed = [
        Slip(
            question.id,
            question.type,
            question.text,
            question.answer,
            answer.text,
            fact.citation,
            bool(answer.confident),
            quiz.reread(question.id),
        )
        for answer, recalled in answers
        if recalled is False
        for question in [quiz.bank.get(answer.question_id)]
        if (fact := current_fact(quiz.library, question))
    ]
    plan, later = plan_for_today(quiz.planner), quiz.agenda().later
    soonest = progress.card(later[0]) if later else None
    return Summary(
        answered=len(answers),
        recalled=sum(recalled is True for _, recalled in answers),
        unmarked=sum(recalled is None for _, recalled in answers),
        missed=sorted(missed, key=lambda slip: not slip.confident),
        due=plan.due,
        minutes=plan.minutes,
        next_due=soonest.due if soonest else None,
    )
