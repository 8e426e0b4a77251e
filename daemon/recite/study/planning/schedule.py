"""When a question is due: FSRS, counting study days, and brought forward for an exam."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import takewhile

import fsrs

from recite.storage.progress import Card, Review
from recite.study.days import DAY, start_of

_AFTER_A_MISS = timedelta(minutes=10)
# A question keeps failing at this many misses in its last few reviews.
_TOO_MANY_MISSES, _LAST_FEW = 3, 5


def replay(reviews: Sequence[Review], retention: float, now: datetime) -> Card:
    """The card that one question's reviews add up to."""
    first, last = reviews[0], reviews[-1]
    memory, day = fsrs.Card(first.question_id, due=first.at), first.day
    for review in reviews:
        # Neither a flight west nor a clock that was set back makes time run backwards.
        day = max(day, review.day)
        rating = fsrs.Rating.Good if review.recalled else fsrs.Rating.Again
        memory, _ = _scheduler(retention).review_card(memory, rating, _in_fsrs_time(day))
    misses = list(takewhile(lambda review: not review.recalled, reversed(reviews)))
    lately = sum(not review.recalled for review in reviews[-_LAST_FEW:])
    keeps_failing = bool(misses) and lately >= _TOO_MANY_MISSES
    # One more try in ten minutes would only drill a question that needs rereading.
    after_a_miss = day + DAY if keeps_failing else day
    due_day = memory.due.date() if last.recalled else after_a_miss
    return Card(
        question_id=first.question_id,
        due=start_of(due_day, now) if due_day > day else last.at + _AFTER_A_MISS,
        reviews=len(reviews),
        stability=memory.stability or 0,
        difficulty=memory.difficulty or 0,
        first_day=first.day,
        last_day=day,
        due_day=due_day,
        ideal_day=due_day,
        misses=lately,
        keeps_failing=keeps_failing,
        is_confident_mistake=any(review.confident for review in misses),
    )


def recalled_on(day: date, card: Card, retention: float, now: datetime) -> Card:
    """What the card would become, for looking ahead."""
    memory, _ = _scheduler(retention).review_card(
        _memory(card), fsrs.Rating.Good, _in_fsrs_time(day)
    )
    due_day = memory.due.date()
    return replace(
        card,
        stability=memory.stability or 0,
        difficulty=memory.difficulty or 0,
        last_day=day,
        due=start_of(due_day, now),
        due_day=due_day,
        ideal_day=due_day,
        keeps_failing=False,
    )


def before_exam(card: Card, exam: date | None, final_pass_days: int, now: datetime) -> Card:
    """The card, due no later than its turn in the final pass. Without an exam, as FSRS has it."""
    day = card.ideal_day
    if exam and card.last_day < exam:
        turn = exam - DAY * (1 + card.question_id % final_pass_days)
        # A first sight is no final pass: what was learned that late gets a second look.
        if card.last_day < turn or card.last_day == card.first_day:
            day = min(day, max(turn, card.last_day + DAY))
    return card if day == card.due_day else replace(card, due_day=day, due=start_of(day, now))


def recall_on(card: Card, day: date) -> float:
    """The chance of answering it right then, as FSRS predicts it."""
    return _scheduler().get_card_retrievability(_memory(card), _in_fsrs_time(day))


def recall_after_review(card: Card, day: date) -> float:
    """On the day of any review, even a miss, FSRS gives 100%. So that card goes by the next day."""
    return recall_on(card, max(day, card.last_day + DAY))


def stands_missed(card: Card) -> bool:
    """Whether its latest review was a miss."""
    return card.keeps_failing or card.ideal_day <= card.last_day


def _memory(card: Card) -> fsrs.Card:
    last = _in_fsrs_time(card.last_day)
    state = fsrs.State.Review
    return fsrs.Card(card.question_id, state, None, card.stability, card.difficulty, last, last)


@cache
def _scheduler(retention: float = 0.9) -> fsrs.Scheduler:
    # One short step, so that a hit goes straight to days. Fuzzing is off so that replaying the log
    # always gives the same card.
    return fsrs.Scheduler(
        desired_retention=retention, learning_steps=[_AFTER_A_MISS], enable_fuzzing=False
    )


def _in_fsrs_time(day: date) -> datetime:
    """FSRS counts whole 24 hours, which would make an evening and the next morning one day."""
    return datetime.combine(day, time(), UTC)
