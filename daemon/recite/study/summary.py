"""How a session went."""

from collections.abc import Iterable
from dataclasses import replace

from recite.core.schemas.quiz import Summary
from recite.storage.progress import Progress
from recite.study.planning.outlook import plan_for_today
from recite.study.planning.planner import Planner
from recite.study.quiz import Quiz


def summarise(
    answered: Iterable[tuple[int, int]], quiz: Quiz, planner: Planner, progress: Progress
) -> Summary:
    """From the ids of questions and of their answers, as those now stand."""
    answers = [found for ids in dict(answered).items() if (found := progress.first_try(*ids))]
    missed = [
        replace(miss, reread=quiz.advice_to_reread(answer))
        for answer in answers
        if answer.recalled is False
        if (miss := quiz.miss_on(answer.question_id, answer.text, confident=answer.confident))
    ]
    plan, later = plan_for_today(planner, progress), planner.agenda().later
    soonest = progress.card(later[0]) if later else None
    return Summary(
        answered=len(answers),
        recalled=sum(each.recalled is True for each in answers),
        unmarked=sum(each.recalled is None for each in answers),
        missed=sorted(missed, key=lambda miss: not miss.confident),
        due=plan.due,
        minutes=plan.minutes,
        next_due=soonest.due if soonest else None,
    )
