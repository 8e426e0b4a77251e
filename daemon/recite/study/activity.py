"""What the student has done lately. It has no key and no quote, so a quiz can follow it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from recite.storage.progress import Review
from recite.study.days import DAY, study_day
from recite.study.quiz import Quiz
from recite.study.topics import Topic

_FURTHEST_BACK = 90 * DAY
_MOST_MISSES = 10


@dataclass(frozen=True)
class TopicTally:
    """A day's reviews of one topic."""

    subject: str
    topic: str
    reviews: int
    recalled: int


@dataclass(frozen=True)
class MissedQuestion:
    """A miss, without its key."""

    id: int
    question: str
    student_answer: str
    """Empty for "I don't know"."""
    was_confident: bool


@dataclass(frozen=True)
class DayOfStudy:
    """What was reviewed on one study day."""

    date: date
    reviews: int
    recalled: int
    topics: list[TopicTally]
    """The most worked on first."""
    missed: list[MissedQuestion]
    """The first few, confident mistakes ahead of the others."""


def recent_days(quiz: Quiz, count: int, subject: str | None = None) -> list[DayOfStudy]:
    """The latest days with a review, so that a week away still leaves something to go on."""
    return list(islice(_days(quiz, subject), count))


def _days(quiz: Quiz, subject: str | None) -> Iterator[DayOfStudy]:
    studied = quiz.progress.tally_since(study_day(quiz.clock()) - _FURTHEST_BACK)
    for day in sorted(studied, reverse=True):
        placed = [
            (quiz.topics.of(quiz.bank.get(review.question_id)), review)
            for review in quiz.progress.reviews_on(day)
        ]
        if subject:
            placed = [each for each in placed if each[0].subject == subject]
        if placed:
            yield _day(quiz, day, placed)


def _day(quiz: Quiz, day: date, placed: Sequence[tuple[Topic, Review]]) -> DayOfStudy:
    asked = Counter(topic for topic, _ in placed)
    right = Counter(topic for topic, review in placed if review.recalled)
    topics = [
        TopicTally(each.subject, each.name, n, right[each]) for each, n in asked.most_common()
    ]
    # What has left the notes may have been a secret, and is no longer worth going over.
    failed = (review for _, review in placed if not review.recalled)
    misses = {each.question_id: each for each in failed if not quiz.bank.get(each.question_id).lost}
    missed = [
        MissedQuestion(
            r.question_id, quiz.bank.get(r.question_id).text, r.answer, bool(r.confident)
        )
        for r in sorted(misses.values(), key=lambda each: not each.confident)[:_MOST_MISSES]
    ]
    return DayOfStudy(day, asked.total(), right.total(), topics, missed)
