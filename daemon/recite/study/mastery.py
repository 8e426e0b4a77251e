"""How well each topic is known, measured against its notes."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from recite.core.schemas.topics import Level, Mastery
from recite.study.coverage import (
    StudiedSection,
    coverage,
    remembered,
    share_of_notes,
    studied_sections,
)
from recite.study.days import DAY
from recite.study.planning.planner import Planner
from recite.study.planning.schedule import recall_after_review, stands_missed
from recite.study.planning.state import StudyState
from recite.study.topics import Topic, Topics

# Anything is recalled just after its review. A week on, one right answer gives 81% and right
# answers on two days give over 90%, so a single answer never makes a topic strong.
_REMEMBERED_FOR = 7 * DAY
# Conventions, not fitted. A review falls due at 90%, so a topic that is kept up stays strong.
_STRONG_FROM = 0.85
_WEAK_BELOW = 0.7
_TOO_MANY_MISSED = 1 / 3
_TESTED_ENOUGH = 2 / 3


def mastery_in_scope(planner: Planner, subject: str | None = None) -> list[Mastery]:
    """Now, and without archived subjects or notes that are only searched."""
    # A topic has a row even if it teaches nothing.
    within: dict[Topic, list[StudiedSection]] = {each: [] for each in planner.topics_in_scope()}
    state = planner.state()
    for section in studied_sections(planner.notes(), state):
        within.setdefault(section.topic, []).append(section)
    wanted = (topic for topic in sorted(within) if subject in (None, topic.subject))
    return [_measured(topic, within[topic], state) for topic in wanted]


def weakest(rows: Iterable[Mastery]) -> list[Mastery]:
    """The topics that are weak, and then those that are fading. An untested one is neither."""
    short = (row for row in rows if row.level is Level.WEAK or _is_fading(row))
    return sorted(short, key=lambda row: (row.level is not Level.WEAK, row.tested_recall))


def weak_passages(planner: Planner, topics: Topics) -> dict[str, float]:
    """By passage key, how weak its topic is, from 0 to 1. Other topics' passages are left out."""
    if not planner.state().cards:
        return {}
    return {
        key: max(row.missed / row.tested, 1 - (row.tested_recall or 0))
        for row in reversed(weakest(mastery_in_scope(planner)))
        for key in topics.passages(Topic(row.subject, row.topic))
    }


def _measured(topic: Topic, sections: Sequence[StudiedSection], state: StudyState) -> Mastery:
    ids = [each for section in sections for each in section.questions]
    seen = [state.cards[each] for each in ids if each in state.cards]
    chances = [recall_after_review(card, state.today) for card in seen]
    recall = remembered(sections, state.cards, state.today + _REMEMBERED_FOR)
    missed = sum(map(stands_missed, seen))
    if not seen:
        level = Level.UNTESTED
    elif fmean(chances) < _WEAK_BELOW or missed >= _TOO_MANY_MISSED * len(seen):
        level = Level.WEAK
    elif share_of_notes(sections, {card.question_id: 1 for card in seen}) < _TESTED_ENOUGH:
        level = Level.PARTLY_TESTED
    else:
        level = Level.FAIR if recall < _STRONG_FROM else Level.STRONG
    return Mastery(
        **vars(coverage(sections, state.cards)),
        subject=topic.subject,
        topic=topic.name,
        recall=recall if seen else None,
        tested_recall=round(fmean(chances), 3) if seen else None,
        questions=len(ids),
        reviews=sum(card.reviews for card in seen),
        tested=len(seen),
        missed=missed,
        level=level,
    )


def _is_fading(row: Mastery) -> bool:
    return row.tested_recall is not None and row.tested_recall < _STRONG_FROM
