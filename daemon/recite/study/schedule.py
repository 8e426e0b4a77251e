"""When each question is due."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import fsrs

from recite.store.progress import Card, Review

# One short step: a miss comes back in ten minutes, and a hit goes straight to days. Fuzzing is off
# so that replaying the log always gives the same card.
_SCHEDULER = fsrs.Scheduler(learning_steps=[timedelta(minutes=10)], enable_fuzzing=False)


def replay(reviews: Sequence[Review]) -> Card:
    """The card that one question's reviews add up to."""
    first = reviews[0]
    card = fsrs.Card(card_id=first.question_id, due=first.at)
    for review in reviews:
        rating = fsrs.Rating.Good if review.recalled else fsrs.Rating.Again
        # A clock that was set back must not make time run backwards for the card.
        at = max(review.at, card.last_review or review.at).astimezone(UTC)
        card, _ = _SCHEDULER.review_card(card, rating, at)
    return Card(first.question_id, first.at, card.due, len(reviews), card.stability or 0, at)


def recall(card: Card, at: datetime) -> float:
    """The chance of answering it right then, as FSRS predicts it."""
    known = fsrs.Card(card.question_id, stability=card.stability, last_review=card.last_review)
    return _SCHEDULER.get_card_retrievability(known, at.astimezone(UTC))


@dataclass(frozen=True)
class Agenda:
    """Question ids, each list in the order of asking."""

    reviews: list[int]
    new: list[int]
    """Unseen, and within today's allowance."""
    waiting: list[int]
    """Unseen, and beyond it."""
    later: list[int]

    @property
    def due(self) -> list[int]:
        return self.reviews + self.new

    @property
    def everything(self) -> list[int]:
        return self.due + self.waiting + self.later

    @property
    def unseen_count(self) -> int:
        return len(self.new) + len(self.waiting)


def agenda(
    question_ids: Sequence[int], cards: Mapping[int, Card], now: datetime, new_per_day: int
) -> Agenda:
    """The most overdue reviews come first, then the newest questions."""
    seen = sorted((cards[each] for each in question_ids if each in cards), key=lambda c: c.due)
    unseen = sorted((each for each in question_ids if each not in cards), reverse=True)
    today = start_of_day(now)
    allowance = max(0, new_per_day - sum(card.first_seen >= today for card in cards.values()))
    return Agenda(
        reviews=[card.question_id for card in seen if card.due <= now],
        new=unseen[:allowance],
        waiting=unseen[allowance:],
        later=[card.question_id for card in seen if card.due > now],
    )


def start_of_day(now: datetime) -> datetime:
    return now.replace(hour=0, minute=0, second=0, microsecond=0)
