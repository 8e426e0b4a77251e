"""Where more questions would help most."""

from recite.study.mastery import Mastery, mastery, weakest
from recite.study.quiz import Quiz
from recite.study.topics import Topic


def weak_passages(quiz: Quiz) -> dict[str, float]:
    """By passage key, how weak its topic is, from 0 to 1. Other topics' passages are left out."""
    planner, topics = quiz.planner, quiz.topics
    if not (cards := planner.stock().cards):
        return {}
    rows = weakest(mastery(topics, planner.questions(), cards, quiz.clock()))
    return {
        key: _weakness(row)
        for row in reversed(rows)
        for key in topics.passages(Topic(row.subject, row.topic))
    }


def _weakness(row: Mastery) -> float:
    """What was just missed, or else what has been forgotten."""
    return max(row.missed / row.tested, 1 - (row.recall or 0))
