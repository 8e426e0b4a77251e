"""How well each topic is known."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from statistics import fmean

from recite.storage.progress import Card
from recite.storage.question import Question
from recite.study.days import DAY, study_day
from recite.study.planning.planner import Planner
from recite.study.planning.schedule import recall_on
from recite.study.topics import Topic, Topics

# Conventions, not fitted. A review falls due at 90%, so a topic that is kept up stays strong.
_STRONG_FROM = 0.85
_WEAK_BELOW = 0.7
_TOO_MANY_MISSED = 1 / 3
_TESTED_ENOUGH = 2 / 3


class Level(StrEnum):
    UNTESTED = "untested"
    WEAK = "weak"
    PARTLY_TESTED = "partly_tested"
    """What was asked went well enough, but too little was asked to speak for the topic."""
    FAIR = "fair"
    STRONG = "strong"


@dataclass(frozen=True)
class Mastery:
    subject: str
    topic: str
    recall: float | None
    """From 0 to 1, the mean over the questions that were tested. None if none was."""
    questions: int
    reviews: int
    tested: int
    """How many of its questions have been reviewed."""
    missed: int
    """How many of those were missed at their latest review."""
    level: Level


def mastery(
    topics: Topics, questions: Sequence[Question], cards: Mapping[int, Card], at: datetime
) -> list[Mastery]:
    within: dict[Topic, list[Question]] = defaultdict(list, {each: [] for each in topics.all()})
    for question in questions:
        within[topics.of(question)].append(question)
    return [
        _measured(topic, len(asked), [cards[q.id] for q in asked if q.id in cards], study_day(at))
        for topic, asked in sorted(within.items())
    ]


def mastery_in_scope(planner: Planner) -> list[Mastery]:
    """Now, and without archived subjects or notes that are only searched."""
    studied = set(planner.topics_in_scope())
    rows = mastery(planner.topics, planner.questions(), planner.stock().cards, planner.clock())
    return [row for row in rows if row.questions or Topic(row.subject, row.topic) in studied]


def weakest(rows: Iterable[Mastery]) -> list[Mastery]:
    """The topics that are weak, and then those that are fading. An untested one is neither."""
    short = (
        row for row in rows if row.tested and (row.level is Level.WEAK or _is_fading(row.recall))
    )
    return sorted(short, key=lambda row: (row.level is not Level.WEAK, row.recall))


def _measured(topic: Topic, questions: int, seen: Sequence[Card], day: date) -> Mastery:
    # On the day of any review, even a miss, FSRS gives 100%. So that card is judged by tomorrow.
    chances = [recall_on(card, max(day, card.last_day + DAY)) for card in seen]
    recall = round(fmean(chances), 3) if seen else None
    missed = sum(card.keeps_failing or card.ideal_day <= card.last_day for card in seen)
    if recall is None:
        level = Level.UNTESTED
    elif recall < _WEAK_BELOW or missed >= _TOO_MANY_MISSED * len(seen):
        level = Level.WEAK
    elif len(seen) < _TESTED_ENOUGH * questions:
        level = Level.PARTLY_TESTED
    else:
        level = Level.FAIR if _is_fading(recall) else Level.STRONG
    reviews = sum(card.reviews for card in seen)
    return Mastery(topic.subject, topic.name, recall, questions, reviews, len(seen), missed, level)


def _is_fading(recall: float | None) -> bool:
    return recall is not None and recall < _STRONG_FROM
