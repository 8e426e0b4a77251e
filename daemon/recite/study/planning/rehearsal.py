"""Playing an exam's plan through with every answer right, to see what it takes and gives."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from recite.storage.progress import Card, Review
from recite.study.days import DAY
from recite.study.planning.agenda import new_each_day
from recite.study.planning.schedule import before_exam, recalled_on, replay
from recite.study.planning.state import StudyState


def rehearse(
    ids: Sequence[int], unwritten: int, exam: date, state: StudyState
) -> tuple[int, dict[int, Card]]:
    """How many answers it takes from this morning on, and the cards that it leaves.

    Up to `unwritten` more questions join as the daily allowance has room for them.
    """
    study, today = state.study, state.today
    seen = [state.cards[each] for each in ids if each in state.cards]
    new = _new_cards(ids, unwritten, exam, state)
    answers = len(new) + sum(state.is_today(card.last_day) for card in seen)
    # Many cards are in the same state, so each state is played through once.
    alike = defaultdict(list)
    for card in (*seen, *new):
        turn, is_first = card.question_id % study.final_pass_days, card.first_day == card.last_day
        memory = card.stability, card.difficulty, card.last_day, card.ideal_day
        alike[memory, is_first, turn].append(card)
    left: dict[int, Card] = {}
    for cards in alike.values():
        card = before_exam(cards[0], exam, study.final_pass_days, state.now)
        while (day := max(card.due_day, today)) < exam:
            card = recalled_on(day, card, study.retention, state.now)
            card = before_exam(card, exam, study.final_pass_days, state.now)
            answers += len(cards)
        left |= {each.question_id: card for each in cards}
    return answers, left


def _new_cards(ids: Sequence[int], unwritten: int, exam: date, state: StudyState) -> list[Card]:
    """Those of the unseen questions after their first review. Unwritten ones get negative ids."""
    study, days_left = state.study, (exam - state.today).days
    unseen = [each for each in ids if each not in state.cards]
    begun = len(state.begun_today.intersection(ids))
    needed = new_each_day(len(unseen) + begun, days_left, study.final_pass_days)
    pace = max(needed, study.new_per_day)
    more = min(unwritten, study.new_per_day * days_left - begun - len(unseen))
    firsts = (
        Review(each, state.now, "", True, "grader", state.today + DAY * (place // pace))
        for place, each in enumerate([*unseen, *range(-more, 0)], begun)
    )
    return [replay([first], study.retention, state.now) for first in firsts]
