"""How a session went."""

from collections.abc import Iterable
from dataclasses import replace

from recite.core.schemas.quiz import Summary
from recite.storage.progress import Progress
from recite.study.planning.outlook import plan_for_today
from recite.study.planning.planner import Planner
from recite.study.quiz import Quiz


def summarise(answered: Iterable[int], quiz: Quiz, planner: Planner, progress: Progress) -> Summary:
    """From the latest answer to each of these questions, as it now stands."""
    ids = map(quiz.latest_answer_id, dict.fromkeys(answered))
    answers = [progress.answer(each) for each in ids if each]
    missed = [
        replace(miss, reread=quiz.reread(miss.id))
        for answer, recalled in answers
        if recalled is False
        if (miss := quiz.miss_on(answer.question_id, answer.text, confident=answer.confident))
    ]
    plan, later = plan_for_today(planner, progress), planner.agenda().later
    soonest = progress.card(later[0]) if later else None
    return Summary(
        answered=len(answers),
        recalled=sum(recalled is True for _, recalled in answers),
        unmarked=sum(recalled is None for _, recalled in answers),
        missed=sorted(missed, key=lambda miss: not miss.confident),
        due=plan.due,
        minutes=plan.minutes,
        next_due=soonest.due if soonest else None,
    )
