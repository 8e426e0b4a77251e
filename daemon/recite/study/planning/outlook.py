"""The work of today, of the days ahead and of the days gone by."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise
from statistics import fmean

from recite.core.subject import Subject
from recite.core.wording import counted, in_days
from recite.storage.progress import Progress
from recite.study.days import DAY, study_day
from recite.study.planning.planner import Planner

_USUAL_SECONDS = 30.0
_ANSWERS_TIMED, _ENOUGH_TIMED = 200, 10
# A shorter gap is a script or a mock test being marked, and a longer one is a break.
_SHORTEST_SECONDS, _LONGEST_SECONDS = 1, 300


@dataclass(frozen=True)
class Plan:
    """What is left of today."""

    day: date
    due: int
    reviews: int
    new: int
    minutes: int
    backlog: int
    """Reviews that are due, and left for another day."""
    waiting: int
    """Unseen questions that are left for another day."""
    retries: int
    """Misses that come back in a few minutes."""
    done: int
    """Reviews so far today."""
    seconds_each: float


@dataclass(frozen=True)
class DayAhead:
    """A day of the forecast."""

    day: date
    due: int
    """Reviews as they are scheduled now, with a backlog spread by the daily cap."""
    exams: list[Subject]


@dataclass(frozen=True)
class DayGone:
    """A day of the calendar."""

    day: date
    reviews: int
    recalled: int


def plan_for_today(planner: Planner, progress: Progress) -> Plan:
    agenda, today = planner.agenda(), planner.state().today
    pace = seconds_each(progress)
    return Plan(
        day=today,
        due=len(agenda.due),
        reviews=len(agenda.reviews),
        new=len(agenda.new),
        minutes=minutes_for(len(agenda.due), pace),
        backlog=len(agenda.backlog),
        waiting=len(agenda.waiting),
        retries=agenda.retries,
        done=len(progress.reviews_on(today)),
        seconds_each=round(pace, 1),
    )


def status_line(planner: Planner) -> str:
    """How today stands, in a few words. It is quick enough for every poll of the tray."""
    state, agenda = planner.state(), planner.agenda()
    if agenda.due:
        return f"{counted(len(agenda.due), 'question')} due"
    if not state.items:
        return "No questions to ask"
    if agenda.retries:
        return f"{counted(agenda.retries, 'missed question')} coming back shortly"
    if state.exams:
        day, subject = min((day, subject) for subject, day in state.exams.items())
        return f"Nothing due now. {subject} exam {in_days((day - state.today).days)}"
    return "Nothing due"


def seconds_each(progress: Progress) -> float:
    """The student's pace from one answer to the next, once there are enough to tell."""
    gaps = [(b - a).total_seconds() for a, b in pairwise(progress.answer_times(_ANSWERS_TIMED))]
    timed = [gap for gap in gaps if _SHORTEST_SECONDS <= gap <= _LONGEST_SECONDS]
    return fmean(timed) if len(timed) >= _ENOUGH_TIMED else _USUAL_SECONDS


def minutes_for(questions: int, pace: float) -> int:
    return math.ceil(questions * pace / 60)


def forecast(planner: Planner, days: int = 30) -> list[DayAhead]:
    """From today, with a row for every day."""
    state, agenda = planner.state(), planner.agenda()
    subjects = {item.id: item.subject for item in state.items}
    capped: Counter[date] = Counter({state.today + DAY: len(agenda.backlog)})
    certain: Counter[date] = Counter({state.today: len(agenda.reviews)})
    for each in agenda.later:
        if (card := state.cards.get(each)) and each in subjects:
            day = max(card.due_day, state.today)
            is_certain = day == state.today or state.is_final_pass(subjects[each], day)
            (certain if is_certain else capped)[day] += 1
    ahead, carried = [], 0
    for day in (state.today + DAY * number for number in range(days)):
        carried += capped[day]
        taken = min(carried, max(0, state.study.reviews_per_day - certain[day]))
        carried -= taken
        exams = sorted(subject for subject, exam in state.exams.items() if exam == day)
        ahead.append(DayAhead(day, certain[day] + taken, exams))
    return ahead


def calendar(progress: Progress, now: datetime, days: int = 182) -> list[DayGone]:
    """Up to today, with a row for every day."""
    first = study_day(now) - DAY * (days - 1)
    tally = progress.tally_since(first)
    gone = (first + DAY * number for number in range(days))
    return [DayGone(day, *tally.get(day, (0, 0))) for day in gone]
