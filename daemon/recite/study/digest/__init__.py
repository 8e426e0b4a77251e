"""The morning digest: today's plan, recent mistakes, weak topics and news from the notes."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from recite.questions.edits.changed import ChangedFact
from recite.storage.catalogue import Catalogue, Change
from recite.storage.progress import Progress
from recite.study.days import DAY, start_of, study_day
from recite.study.digest.items import (
    Countdown,
    Restated,
    Uncovered,
    mistakes,
    net_changes,
    restatements,
    uncovered_notes,
)
from recite.study.mastery import Mastery, mastery, weakest
from recite.study.misses import Miss
from recite.study.planning.exams import Exam, exams
from recite.study.planning.outlook import Plan, plan_for_today
from recite.study.quiz import Quiz
from recite.study.recall.exercise import Suggestion
from recite.study.topics import Topic
from recite.study.wording import counted
from recite.system.paths import Home

_FURTHEST_BACK = 90 * DAY
_MOST_TOPICS = 5
_MOST_NOTES = 10
_EXAM_IS_NEAR_DAYS = 14


@dataclass(frozen=True)
class Digest:
    """Its lists stand in the order in which they are shown."""

    since: date
    """The first day that it looks back on: yesterday, or an earlier one after days away."""
    date: date
    """The study day."""
    summary: str
    """One line, for a notification."""
    plan: str
    """What is due, as a sentence."""
    due: int
    reviews: int
    new: int
    minutes: int
    """About how long what is due will take."""
    confident_mistakes: list[Miss]
    """The misses of which the student was sure. They are not repeated in `missed`."""
    exams: list[Countdown]
    missed: list[Miss]
    restated: list[Restated]
    recall: Suggestion | None
    weakest: list[Mastery]
    uncovered: list[Uncovered]
    """The first few of `uncovered_count`."""
    uncovered_count: int
    changed: list[Change]
    file: Path | None
    """Where its Markdown is kept. None if that could not be written."""

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to do and no news, and so no reason to announce it."""
        news = self.confident_mistakes, self.missed, self.restated, self.changed, _near(self.exams)
        return not (self.due or any(news))


def compose(
    quiz: Quiz,
    catalogue: Catalogue,
    changed_facts: Callable[[datetime], list[ChangedFact]],
    suggest: Callable[[list[Topic]], Suggestion | None],
    home: Home,
) -> Digest:
    planner, now = quiz.planner, quiz.clock()
    plan, stock = plan_for_today(planner), planner.stock()
    since = _last_caught_up(quiz.progress, now)
    confident, missed = mistakes(quiz, stock, since)
    countdowns = list(map(_countdown, exams(planner)))
    until = now + DAY  # what is dated later was stored by a clock that ran ahead
    facts = [each for each in changed_facts(start_of(since, now)) if each.at <= until]
    restated = restatements(facts, quiz)
    changed = net_changes(catalogue.changes_since(_changes_from(quiz.progress, since, now), until))
    uncovered = uncovered_notes(quiz, stock, countdowns)
    weak = weakest(mastery(quiz.topics, planner.questions(), stock.cards, now))[:_MOST_TOPICS]
    when = "yesterday" if since == plan.day - DAY else "since you were last here"
    headlines = [
        confident and counted(len(confident), "confident mistake"),
        f"{counted(plan.due, 'question')} due ({plan.minutes} min)" if plan.due else "nothing due",
        *(f"{each.subject} exam {_in_days(each.days_left)}" for each in _near(countdowns)[:1]),
        missed and f"{len(missed)} missed {when}",
        restated and f"{counted(len(restated), 'fact')} now stated differently",
        changed and f"{counted(len(changed), 'note')} changed",
    ]
    summary = ", ".join(str(each) for each in headlines if each)
    return Digest(
        date=plan.day,
        since=since,
        summary=f"{summary[0].upper()}{summary[1:]}.",
        plan=_in_words(plan),
        due=plan.due,
        reviews=plan.reviews,
        new=plan.new,
        minutes=plan.minutes,
        confident_mistakes=confident,
        exams=countdowns,
        missed=missed,
        restated=restated,
        recall=suggest([Topic(each.subject, each.topic) for each in weak]),
        weakest=weak,
        uncovered=uncovered[:_MOST_NOTES],
        uncovered_count=len(uncovered),
        changed=changed,
        file=home.digest(plan.day),
    )


def _last_caught_up(progress: Progress, now: datetime) -> date:
    """Yesterday or, after days away, the last day with a review or, with none, with a digest."""
    today = study_day(now)
    studied = [day for day in progress.tally_since(today - _FURTHEST_BACK) if day < today]
    announced = progress.last_digest_before(today)
    last = max(studied, default=study_day(announced, now) if announced else today)
    return max(min(today - DAY, last), today - _FURTHEST_BACK)


def _changes_from(progress: Progress, since: date, now: datetime) -> datetime:
    """A digest runs up to its own moment, so what an earlier one announced is no longer news."""
    start, announced = start_of(since, now), progress.last_digest_before(study_day(now))
    return announced if announced and start < announced <= now else start


def _near(countdowns: list[Countdown]) -> list[Countdown]:
    return [each for each in countdowns if each.days_left <= _EXAM_IS_NEAR_DAYS]


def _in_words(plan: Plan) -> str:
    if not plan.due:
        return "Nothing is due."
    kinds = [plan.reviews and f"{plan.reviews} to review", plan.new and f"{plan.new} new"]
    rest = f" Left for later days: {counted(plan.backlog, 'review')}." if plan.backlog else ""
    work = " and ".join(str(each) for each in kinds if each)
    return f"About {counted(plan.minutes, 'minute')}: {work}.{rest}"


def _in_days(days: int) -> str:
    return {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")


def _countdown(exam: Exam) -> Countdown:
    text = f"{exam.subject}: exam {_in_days(exam.days_left)}."
    if exam.recall is None:
        text += " It has no questions yet."
    elif exam.days_left:
        load = counted(exam.questions_per_day, "question")
        text += (
            f" Predicted recall on the day: {exam.recall:.0%} if you stop now,"
            f" {exam.recall_with_plan:.0%} with {load} a day."
        )
    return Countdown(
        exam.subject, exam.date, exam.days_left, exam.recall, exam.questions_per_day, text
    )
