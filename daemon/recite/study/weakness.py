"""Where more questions would help most."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from recite.store.bank import Bank
from recite.store.catalogue import Catalogue
from recite.store.progress import Progress

_LATELY = timedelta(days=14)


def weak_passages(quiz: Any, *former: Any) -> dict[str, float]:
    if former:  # until service/parts.py passes only the quiz
        return _by_note(quiz, *former)
    return _by_note(quiz.bank, quiz.progress, quiz.topics.search.catalogue, quiz.clock())


def _by_note(
    bank: Bank, progress: Progress, catalogue: Catalogue, now: datetime
) -> dict[str, float]:
    """By passage key, the share of recent reviews on its note that were missed, if any were."""
    tally: Counter[tuple[int, bool]] = Counter()
    records = {}
    for review in progress.reviews_between(now - _LATELY, now + _LATELY):
        question = bank.get(review.question_id)
        for record in catalogue.below(question.folder, question.citation.path):
            records[record.id] = record
            tally[record.id, review.recalled] += 1
    return {
        key: missed / (missed + tally[record.id, True])
        for record in records.values()
        if (missed := tally[record.id, False])
        for key in catalogue.keys_of([record])
    }
