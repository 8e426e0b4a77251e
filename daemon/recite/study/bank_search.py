"""Finding questions in the bank by their words, state, type, subject and note."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from recite.core.caches import until_idle
from recite.core.note import Folder
from recite.core.question import QuestionType, State
from recite.core.subject import SubjectResolver
from recite.storage.bank import Bank
from recite.storage.listing import QuestionOutline, open_listing
from recite.storage.progress import Card
from recite.study.days import DAY
from recite.study.planning.schedule import recall_on

_ACCENTS = re.compile("[\u0300-\u036f]")


class Order(StrEnum):
    """How the questions that were found are sorted."""

    NEWEST = "newest"
    DUE = "due"
    WEAKEST = "weakest"


@dataclass(frozen=True)
class Filters:
    """What is None is left open, except that discarded questions show only when asked for."""

    text: str = ""
    state: State | None = None
    type: QuestionType | None = None
    subject: str | None = None
    folder: str | None = None
    path: str | None = None


def outlines(bank: Bank, file: Path) -> Sequence[QuestionOutline]:
    """With their wording made plain. Each keystroke searches, so they are kept until a write."""
    return _outlines(bank, bank.version(), file)


@until_idle
@lru_cache(maxsize=1)
def _outlines(_bank: Bank, _version: int, file: Path) -> Sequence[QuestionOutline]:
    with open_listing(file) as listing:
        return [each._replace(wording=plain(each.wording)) for each in listing.outlines()]


def matching(
    among: Sequence[QuestionOutline], filters: Filters, subject_resolver: SubjectResolver
) -> tuple[list[int], Counter[str]]:
    """The ids, and how many there would be in each state."""
    subject_of = cache(
        lambda root, name, path: Folder(Path(root), name, subject_resolver).subject_of(path)
    )
    found = [
        each
        for each in among
        if filters.type in (None, each.type)
        and filters.folder in (None, each.folder)
        and filters.path in (None, each.path)
        and (
            not filters.subject or filters.subject == subject_of(each.root, each.folder, each.path)
        )
    ]
    # Parts of words count, so that results come while the student is still typing.
    for word in plain(filters.text).split():
        found = [each for each in found if word in each.wording]
    states = {filters.state} if filters.state else set(State) - {State.DISCARDED}
    return [each.id for each in found if each.state in states], Counter(e.state for e in found)


def plain(text: str) -> str:
    """Without case or accents. `terms.fold` also respells, which is far too slow for this."""
    text = text.casefold().replace("’", "'")
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def in_order(ids: list[int], order: Order, cards: Mapping[int, Card], today: date) -> list[int]:
    """Given the newest first. In the other orders, questions never asked come last."""
    if order is Order.NEWEST:
        return ids
    seen = [cards[each] for each in ids if each in cards]
    if order is Order.DUE:
        seen.sort(key=lambda card: card.due)
    else:  # judged by tomorrow, since on the day of any review, even a miss, recall is 100%
        seen.sort(key=lambda card: recall_on(card, today + DAY))
    return [card.question_id for card in seen] + [each for each in ids if each not in cards]
