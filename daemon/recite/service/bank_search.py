"""Finding questions in the bank by their words, state, type, subject and note."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from recite.grounding.terms import fold
from recite.store.bank import QuestionType, State
from recite.store.listing import Outline
from recite.store.progress import Card
from recite.study.schedule import recall


class Order(StrEnum):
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


def matching(
    outlines: Sequence[Outline], filters: Filters, subject_of: Callable[[str, str, str], str]
) -> tuple[list[int], Counter[str]]:
    """The ids, and how many there would be in each state. A subject is told from a note's place."""
    wanted = fold(filters.text).split()
    found = [
        each
        for each in outlines
        if filters.type in (None, each.type)
        and filters.folder in (None, each.folder)
        and filters.path in (None, each.path)
        and (
            filters.subject is None
            or filters.subject == subject_of(each.root, each.folder, each.path)
        )
        and (not wanted or has_all(f"{each.wording} {each.path}", wanted))
    ]
    states = {filters.state} if filters.state else set(State) - {State.DISCARDED}
    return [each.id for each in found if each.state in states], Counter(e.state for e in found)


def has_all(text: str, wanted: Sequence[str]) -> bool:
    """Parts of words count, so that results come while the student is still typing."""
    folded = fold(text)
    return all(each in folded for each in wanted)


def in_order(ids: list[int], order: Order, cards: Mapping[int, Card], now: datetime) -> list[int]:
    """Given the newest first. In the other orders, questions never asked come last."""
    if order is Order.NEWEST:
        return ids
    seen = [cards[each] for each in ids if each in cards]
    seen.sort(key=lambda card: card.due.timestamp() if order is Order.DUE else recall(card, now))
    return [card.question_id for card in seen] + [each for each in ids if each not in cards]
