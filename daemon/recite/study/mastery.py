"""How well each topic is known."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from recite.store.bank import Question
from recite.store.progress import Card
from recite.study.schedule import recall
from recite.study.topics import Topic, Topics


@dataclass(frozen=True)
class Mastery:
    subject: str
    topic: str
    recall: float | None
    """None for a topic that is untested."""
    questions: int
    reviews: int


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
        found.append(Mastery(topic.subject, topic.name, known, len(asked), reviews))
    return found
