"""The morning digest: today's plan, recent mistakes, weak topics and news from the notes."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from recite.core.config import Config
from recite.core.schemas.digest import Digest
from recite.core.schemas.planning import Exam
from recite.core.schemas.recall import Suggestion
from recite.core.wording import counted, in_days
from recite.notes.folders import is_present
from recite.questions.edits.changed import ChangedFact
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.progress import Progress
from recite.study.days import DAY, start_of, study_day
from recite.study.digest.headline import headline_and_plan
from recite.study.digest.items import mistakes, net_changes, restatements, unseen_notes
from recite.study.mastery import mastery_in_scope, weakest
from recite.study.planning.exams import Exams
from recite.study.planning.outlook import plan_for_today
from recite.study.planning.planner import Planner
from recite.study.quiz import Quiz
from recite.study.topics import Topic
from recite.system.paths import Home

_FURTHEST_BACK = 90 * DAY
_MOST_TOPICS = 5
_MOST_NOTES = 10


@dataclass(frozen=True)
class DigestComposer:
    """Puts the digest together, as things stand now."""

    planner: Planner
    quiz: Quiz
    exams: Exams
    bank: Bank
    progress: Progress
    catalogue: Catalogue
    changed_facts: Callable[[datetime], list[ChangedFact]]
    suggest: Callable[[list[Topic]], Suggestion | None]
    home: Home
    config: Callable[[], Config]
    clock: Callable[[], datetime]

    def compose(self) -> Digest:
        planner, progress, now = self.planner, self.progress, self.clock()
        plan, state = plan_for_today(planner, progress), planner.state()
        since = _last_caught_up(progress, now)
        missed, coming = mistakes(self.quiz, progress, state, since), self.exams.all()
        until = now + DAY  # what is dated later was stored by a clock that ran ahead
        facts = [each for each in self.changed_facts(start_of(since, now)) if each.at <= until]
        restated = restatements(facts, self.bank, progress, self.config())
        changed = net_changes(
            self.catalogue.changes_since(_changes_from(progress, since, now), until)
        )
        notes = planner.notes()
        absent = {folder for folder in {each.folder for each in notes} if not is_present(folder)}
        reachable = [each for each in notes if not (each.is_unreachable or each.folder in absent)]
        unseen, unreachable = unseen_notes(reachable, state, coming), len(notes) - len(reachable)
        headline, plan_in_words = headline_and_plan(
            plan, coming, questions=len(state.items), unreachable_notes=unreachable
        )
        weak = weakest(mastery_in_scope(planner))[:_MOST_TOPICS]
        news = [
            missed.confident and counted(len(missed.confident), "confident mistake"),
            f"{counted(plan.due, 'question')} due ({plan.minutes} min)"
            if plan.due
            else "nothing due",
            unreachable and f"{counted(unreachable, 'note')} out of reach",
            *[_in_brief(exam) for exam in coming if exam.is_near][:1],
            missed.others and f"{len(missed.others)} missed {missed.when}",
            restated and f"{counted(len(restated), 'fact')} now stated differently",
            changed and f"{counted(len(changed), 'note')} changed",
        ]
        summary = ", ".join(str(each) for each in news if each)
        return Digest(
            date=plan.day,
            since=since,
            summary=f"{summary[0].upper()}{summary[1:]}.",
            headline=headline,
            plan=plan_in_words,
            askable=len(state.items),
            due=plan.due,
            reviews=plan.reviews,
            new=plan.new,
            minutes=plan.minutes,
            confident_mistakes=missed.confident,
            exams=coming,
            missed=missed.others,
            missed_when=missed.when,
            restated=restated,
            recall=self.suggest([Topic(each.subject, each.topic) for each in weak]),
            weakest=weak,
            uncovered=unseen[:_MOST_NOTES],
            uncovered_count=len(unseen),
            changed=changed,
            file=self.home.digest(plan.day),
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


def _in_brief(exam: Exam) -> str:
    return f"{exam.subject} exam {in_days(exam.days_left)} ({exam.recall or 0:.0%} ready)"
