"""What to ask today, and in which order."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from recite.storage.progress import Card
from recite.study.planning.state import PlannedQuestion, StudyState
from recite.study.topics import Topic


@dataclass(frozen=True)
class Agenda:
    """Today's questions and the rest, by id, each list in the order of asking."""

    reviews: list[int]
    new: list[int] = field(default_factory=list)
    """Unseen, and within today's allowance."""
    waiting: list[int] = field(default_factory=list)
    """Unseen, and beyond it."""
    later: list[int] = field(default_factory=list)
    backlog: list[int] = field(default_factory=list)
    """Reviews that are due, and left for another day."""
    resting: frozenset[int] = frozenset()
    """Not to be asked even ahead of time, since one on the same sentence was asked today."""
    last_chances: frozenset[int] = frozenset()
    """New ones on topics that are still unseen as their exam's final pass begins."""
    retries: int = 0
    """How many were missed a moment ago, and come back in a few minutes."""
    leading: list[int] = field(default_factory=list)
    """Those of `reviews` and `new` whose points were missed in a recollection."""

    @property
    def due(self) -> list[int]:
        rest = sorted(self.reviews + self.new, key=lambda each: each not in self.last_chances)
        return list(dict.fromkeys(self.leading + rest))

    @property
    def everything(self) -> list[int]:
        rest = self.backlog + self.waiting + self.later
        return self.due + [each for each in rest if each not in self.resting]

    @property
    def unseen_count(self) -> int:
        return len(self.new) + len(self.waiting)


class AskedSentences:
    """The sentences that have had their question, since one would give the next away."""

    def __init__(self, asked: Iterable[PlannedQuestion] = ()) -> None:
        self._ids: set[int] = set()
        self._taken: set[str] = set()
        for item in asked:
            self._add(item)

    def is_free_for(self, item: PlannedQuestion) -> bool:
        return item.id in self._ids or self._taken.isdisjoint(item.fingerprint.split())

    def take(
        self, items: Iterable[PlannedQuestion], most: int | None = None
    ) -> list[PlannedQuestion]:
        """The first so many that share no sentence with any before them."""
        free = (self._add(item) for item in items if self.is_free_for(item))
        return list(islice(free, most if most is None else max(0, most)))

    def _add(self, item: PlannedQuestion) -> PlannedQuestion:
        self._ids.add(item.id)
        self._taken.update(item.fingerprint.split())
        return item


def agenda(state: StudyState, among: Sequence[PlannedQuestion] | None = None) -> Agenda:
    """Today's plan for everything in scope, or for a part of it. The caps are the whole day's."""
    items, cards = state.items if among is None else among, state.cards
    asked = AskedSentences(item for item in state.items if item.id in state.asked_today)
    resting = frozenset(item.id for item in items if not asked.is_free_for(item))
    leading = [item.id for item in asked.take(missed_in_recall(items, state))]
    leading_new = [each for each in leading if each not in cards]
    items = [item for item in items if item.id not in leading]
    seen = [item for item in items if item.id in cards]
    due = [item for item in seen if state.is_due(cards[item.id])]
    due.sort(key=lambda item: _urgency(cards[item.id], state.today))
    unseen = spread([item for item in items if item.id not in cards], state)
    reviews = _reviews(due, state, asked)
    new = leading_new + [item.id for item in _new(unseen, state, asked, len(leading_new))]
    passed = {*new, *(item.id for item in due)}
    return Agenda(
        reviews=[each for each in leading if each in cards]
        + [item.id for item in due if item.id in reviews],
        new=new,
        waiting=[item.id for item in unseen if item.id not in passed],
        later=sorted((i.id for i in seen if i.id not in passed), key=lambda each: cards[each].due),
        backlog=[item.id for item in due if item.id not in reviews],
        resting=resting,
        last_chances=_last_chances(unseen, state),
        retries=sum(i.id not in passed and cards[i.id].due_day <= state.today for i in seen),
        leading=leading,
    )


def missed_in_recall(items: Iterable[PlannedQuestion], state: StudyState) -> list[PlannedQuestion]:
    """Those that lead any quiz, whether or not they are due, and whatever the caps."""
    by_id = {item.id: item for item in items} if state.leading else {}
    return [by_id[each] for each in state.leading if each in by_id]


def _urgency(card: Card, today: date) -> tuple[bool, bool, float]:
    """Confident mistakes sort first, then other misses, then the least likely to be recalled."""
    # In FSRS, recall depends on this ratio alone, and the ratio is far quicker to get.
    elapsed = (today - card.last_day).days / card.stability
    return not card.is_confident_mistake, card.due_day > card.last_day, -elapsed


def spread(unseen: Iterable[PlannedQuestion], state: StudyState) -> list[PlannedQuestion]:
    """One from each topic before a second from any: the least seen topic first, then the newest."""
    seen: Counter[Topic] = Counter()
    turns: Counter[Topic] = Counter()
    for item in state.items:
        if card := state.cards.get(item.id):
            seen[topic := state.topic_of(item)] += 1
            turns[topic] += state.is_today(card.first_day)
    ranks = {}
    newest_first = sorted(unseen, key=lambda item: -item.id)
    for item in newest_first:
        topic = state.topic_of(item)
        ranks[item.id] = turns[topic], seen[topic]
        turns[topic] += 1
    return sorted(newest_first, key=lambda item: ranks[item.id])


def new_each_day(unseen: int, days_left: int, final_pass_days: int) -> int:
    """Enough to have seen them all before the final pass or, when time is short, by half time."""
    return math.ceil(unseen / max(days_left - final_pass_days, math.ceil(days_left / 2), 1))


def _reviews(due: Sequence[PlannedQuestion], state: StudyState, asked: AskedSentences) -> set[int]:
    """Today's misses, confident mistakes and a final pass come whatever the cap."""

    def cannot_wait(item: PlannedQuestion) -> bool:
        card, is_final_pass = state.cards[item.id], state.is_final_pass(item.subject, state.today)
        return is_final_pass or card.is_confident_mistake or state.is_today(card.last_day)

    urgent = asked.take(filter(cannot_wait, due))
    done = len(state.reviewed_today) - len(state.begun_today)
    done += sum(not state.is_today(state.cards[item.id].last_day) for item in urgent)
    others = (item for item in due if not cannot_wait(item))
    return {item.id for item in urgent + asked.take(others, state.study.reviews_per_day - done)}


def _last_chances(unseen: Sequence[PlannedQuestion], state: StudyState) -> frozenset[int]:
    """One for each topic, so that a long final pass cannot crowd it out."""
    pressing = [item for item in unseen if state.is_final_pass(item.subject, state.today)]
    if not pressing:
        return frozenset()
    seen = {state.topic_of(item) for item in state.items if item.id in state.cards}
    firsts = {state.topic_of(item): item.id for item in reversed(pressing)}
    return frozenset(first for topic, first in firsts.items() if topic not in seen)


def _new(
    unseen: Sequence[PlannedQuestion], state: StudyState, asked: AskedSentences, already: int
) -> list[PlannedQuestion]:
    """What each exam needs, the nearest first, and then whatever the allowance has room for."""
    begun = state.begun_today
    chosen: list[PlannedQuestion] = []
    ahead = (pair for pair in state.exams.items() if pair[1] > state.today)
    for subject, exam in sorted(ahead, key=lambda pair: pair[1]):
        own = [item for item in state.items if item.subject == subject]
        done = sum(item.id in begun for item in own)
        left = sum(item.id not in state.cards for item in own)
        quota = new_each_day(left + done, (exam - state.today).days, state.study.final_pass_days)
        chosen += asked.take((item for item in unseen if item.subject == subject), quota - done)
    taken = {item.id for item in chosen}
    room = state.study.new_per_day - len(begun) - len(chosen) - already
    return chosen + asked.take((item for item in unseen if item.id not in taken), room)
