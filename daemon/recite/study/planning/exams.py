"""Exams: setting their days, and how the student stands for each."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import fmean

from recite.core.config import subject_key
from recite.core.config.unlikely import fault_in
from recite.core.errors import RequestError
from recite.notes.folders import is_studied
from recite.questions.batches.visited import VisitedPassages
from recite.storage.progress import Card, Review
from recite.study.days import DAY, study_day
from recite.study.planning.agenda import new_each_day
from recite.study.planning.outlook import minutes_for, seconds_each
from recite.study.planning.planner import Planner
from recite.study.planning.schedule import before_exam, recall_on, recalled_on, replay
from recite.study.planning.scope import any_subject_named, refuse_if_archived, set_for_subject
from recite.study.planning.stock import Item, Stock
from recite.study.topics import Topic


@dataclass(frozen=True)
class Exam:
    subject: str
    final_pass_from: date
    date: date
    days_left: int
    """0 on the day itself."""
    recall: float | None
    """Predicted for the day if the student stopped now, counting unseen questions as unknown.
    None while there are no questions."""
    recall_with_plan: float | None
    """The same, if every question is recalled as it falls due until then."""
    questions_per_day: int
    """The daily load that the plan needs, on average."""
    minutes_per_day: int
    questions: int
    unseen: int
    topics: int
    unseen_topics: list[str]


def exams(planner: Planner) -> list[Exam]:
    """Those of today and later, the nearest first."""
    if not (days := _exam_days(planner)):
        return []
    stock, pace = planner.stock_with_topics(), seconds_each(planner.progress)
    topics = planner.topics_in_scope()
    found = [_standing(subject, day, stock, topics, pace) for subject, day in days.items()]
    return sorted(found, key=lambda exam: (exam.date, exam.subject))


def set_exam(planner: Planner, config_file: Path, name: str, day: date | None) -> str:
    """None clears it. Returns the subject as Recite spells it."""
    subject, now = any_subject_named(name, planner), planner.clock()
    if day is None:
        if not planner.config().subject(subject).exam:
            raise RequestError(f"{subject} has no exam to clear.", "`recite exam` lists them.")
    elif fault := fault_in(day, now.date()):
        raise fault
    else:
        refuse_if_archived(subject, planner)
    set_for_subject(planner, config_file, subject, exam=day and day.isoformat())
    return subject


def passages_wanting_questions(planner: Planner, ticks: VisitedPassages) -> set[str]:
    """The untried passages of those topics that an exam covers and no question does."""
    if not (coming := _coming(planner)):
        return set()
    stock, config, topics = planner.stock_with_topics(), planner.config(), planner.topics
    covered = set(map(stock.topic_of, stock.items))
    wanted: set[str] = set()
    for topic in topics.known():
        if subject_key(topic.subject) in coming and topic not in covered:
            notes = (n for n in topics.notes(topic) if is_studied(config, n.folder, n.path))
            if untried := {key for note in notes for key in ticks.untried(note)}:
                wanted |= untried & topics.passages(topic)
    return wanted


def _coming(planner: Planner) -> dict[str, date]:
    """The days of the exams still to come, by subject key."""
    config, today = planner.config(), study_day(planner.clock())
    return {
        subject_key(name): day
        for name, each in config.subjects.items()
        if (day := each.coming_exam(today))
    }


def _exam_days(planner: Planner) -> dict[str, date]:
    coming = _coming(planner)
    subjects = {note.folder.subject_of(note.path) for note in planner.notes()} if coming else set()
    return {each: coming[subject_key(each)] for each in subjects if subject_key(each) in coming}


def _standing(subject: str, day: date, stock: Stock, topics: Sequence[Topic], pace: float) -> Exam:
    items = [item for item in stock.items if item.subject == subject]
    seen = [item for item in items if item.id in stock.cards]
    own = {topic for topic in topics if topic.subject == subject}
    days_left = (day - stock.today).days
    answers, cards = _rehearse(items, day, stock)
    load = math.ceil(answers / max(days_left, 1))

    def mean_recall(cards: Sequence[Card]) -> float | None:
        known = [recall_on(card, day) for card in cards] + [0.0] * (len(items) - len(cards))
        return round(fmean(known), 3) if known else None

    return Exam(
        subject=subject,
        date=day,
        days_left=days_left,
        recall=mean_recall([stock.cards[item.id] for item in seen]),
        recall_with_plan=mean_recall(cards),
        questions_per_day=load,
        minutes_per_day=minutes_for(load, pace),
        questions=len(items),
        unseen=len(items) - len(seen),
        topics=len(own),
        unseen_topics=sorted(topic.name for topic in own.difference(map(stock.topic_of, seen))),
        final_pass_from=max(stock.today, day - DAY * stock.study.final_pass_days),
    )


def _rehearse(items: Sequence[Item], exam: date, stock: Stock) -> tuple[int, list[Card]]:
    """Play the plan through to the exam: how many answers it takes, and the cards it leaves."""
    study, today = stock.study, stock.today
    unseen = [item.id for item in items if item.id not in stock.cards]
    pace = new_each_day(len(unseen), (exam - today).days, study.final_pass_days)
    cards = [stock.cards[item.id] for item in items if item.id in stock.cards]
    for place, each in enumerate(unseen):
        first = Review(each, stock.now, "", True, "grader", today + DAY * (place // pace))
        cards.append(replay([first], study.retention, stock.now))
    # Many cards are in the same state, so each state is played through once.
    alike = Counter(_state(card, study.final_pass_days) for card in cards)
    samples = {_state(card, study.final_pass_days): card for card in cards}
    answers, left = len(unseen), []
    for state, count in alike.items():
        card = before_exam(samples[state], exam, study.final_pass_days, stock.now)
        while (day := max(card.due_day, today)) < exam:
            card = recalled_on(day, card, study.retention, stock.now)
            card = before_exam(card, exam, study.final_pass_days, stock.now)
            answers += count
        left += [card] * count
    return answers, left


def _state(card: Card, final_pass_days: int) -> tuple[object, ...]:
    turn, is_first = card.question_id % final_pass_days, card.first_day == card.last_day
    return card.stability, card.difficulty, card.last_day, card.ideal_day, is_first, turn
