"""How today stands, in a heading and a few sentences."""

from collections.abc import Sequence

from recite.core.schemas.planning import Exam
from recite.core.wording import counted, in_days
from recite.study.planning.outlook import Plan


def headline_and_plan(
    plan: Plan, exams: Sequence[Exam], *, questions: int, unreachable_notes: int
) -> tuple[str, str]:
    """`questions` is how many can be asked. Only with nothing left over is one up to date."""
    out_of_reach = _counted_if_any(unreachable_notes, "note", "cannot be opened just now.")
    backlog = _counted_if_any(plan.backlog, "review", "left for later days.")
    if plan.due:
        kinds = [plan.reviews and f"{plan.reviews} to review", plan.new and f"{plan.new} new"]
        work = (
            f"About {counted(plan.minutes, 'minute')}: {' and '.join(str(k) for k in kinds if k)}."
        )
        return f"{counted(plan.due, 'question')} due", " ".join([work, *backlog, *out_of_reach])
    if not questions and out_of_reach:
        return "Your notes are out of reach", f"{out_of_reach[0]} Your history is kept."
    if not questions:
        return "No questions to ask", (
            "Recite asks about what your notes teach, unless they are archived or search-only."
        )
    left_over = [
        *_counted_if_any(plan.retries, "missed question", "will come back within ten minutes."),
        *out_of_reach,
        *filter(None, map(_shortfall, exams)),
        *backlog,
        *_counted_if_any(plan.waiting, "new question", "still to be seen."),
    ]
    if left_over:
        return "Nothing is due right now", " ".join(left_over)
    return "You are up to date", "Nothing is due, and you have seen every question so far."


def _counted_if_any(number: int, noun: str, rest: str) -> list[str]:
    return [f"{counted(number, noun)} {rest}"] if number else []


def _shortfall(exam: Exam) -> str:
    """Empty once every section has been asked about."""
    if exam.reviewed == exam.sections:
        return ""
    unseen = f"{exam.sections - exam.reviewed} of its {counted(exam.sections, 'section')}"
    when = in_days(exam.days_left)
    return f"The {exam.subject} exam is {when}, and you have not been asked about {unseen}."
