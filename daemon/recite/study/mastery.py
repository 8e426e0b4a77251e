"""How well each topic is known."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from statistics import fmean

from recite.store.bank import Question
from recite.store.progress import Card
from recite.study.schedule import recall
from recite.study.topics import Topic, Topics

# Conventions, not fitted. A review falls due at 90%, so a topic that is kept up stays strong.
_STRONG_FROM = 0.85
_WEAK_BELOW = 0.7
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
    level: Level


def mastery(
    topics: Topics, questions: Sequence[Question], cards: Mapping[int, Card], at: datetime
) -> list[Mastery]:
    within: dict[Topic, list[Question]] = defaultdict(list, {each: [] for each in topics.all()})
    for question in questions:
        within[topics.of(question)].append(question)
    found = []
    for topic, asked in sorted(within.items()):
        seen = [cards[each.id] for each in asked if each.id in cards]
        known = fmean(recall(card, at) for card in seen) if seen else None
        reviews = sum(card.reviews for card in seen)
        level = _level(known, len(seen), len(asked))
        found.append(
            Mastery(topic.subject, topic.name, known, len(asked), reviews, len(seen), level)
        )
    return found


def weakest(rows: Iterable[Mastery]) -> list[Mastery]:
    """The tested topics that fall short of strong, the weakest first."""
    short = (each for each in rows if each.recall is not None and each.recall < _STRONG_FROM)
    return sorted(short, key=lambda each: each.recall or 0)


def _level(known: float | None, tested: int, questions: int) -> Level:
    if known is None:
        return Level.UNTESTED
    if known < _WEAK_BELOW:
        return Level.WEAK
    if tested < questions * _TESTED_ENOUGH:
        return Level.PARTLY_TESTED
    return Level.STRONG if known >= _STRONG_FROM else Level.FAIR
