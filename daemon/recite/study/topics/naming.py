"""Naming each group of parts from its own folders, titles and headings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from recite.notes.text.terms import coverage, fold
from recite.study.topics.parts import TopicPart, TrailStep
from recite.study.topics.titles import title_from_name

_Trail = tuple[TrailStep, ...]

_LONGEST_PAIR = 48
# A folder, note or heading names a group that has nearly all of it, and is most of that group.
_NEARLY_ALL = 0.75
_MOST = 0.6
# The second title in a name stands for at least this much of what the first does.
_WORTH_NAMING = 0.3


def names_for(
    groups: Sequence[Sequence[TopicPart]], former: Sequence[str], subject: str
) -> list[str]:
    """No two are alike. A group keeps its former name, and of the rest the larger chooses first."""
    whole = _sizes([part for group in groups for part in group])
    names = {number: name for number, name in enumerate(former) if name}
    unnamed = (number for number, name in enumerate(former) if not name)
    for number in sorted(unnamed, key=lambda n: -sum(p.size for p in groups[n])):
        taken = set(map(fold, names.values()))
        choices = _choices(groups[number], whole, subject)
        names[number] = next(each for each in choices if each and fold(each) not in taken)
    return [names[number] for number in range(len(groups))]


def _choices(group: Sequence[TopicPart], whole: Counter[_Trail], subject: str) -> Iterator[str]:
    """The best first, and without end."""
    own = _sizes(group)
    # Whatever has a title and lies mostly in this group, from the largest, and the deepest.
    owned = [
        trail
        for trail in own
        if trail and trail[-1].title and own[trail] >= _NEARLY_ALL * whole[trail]
    ]
    owned.sort(key=lambda trail: (-own[trail], -len(trail)))
    by_size = sorted(group, key=lambda part: -part.size)
    above = [step.title for step in reversed(by_size[0].trail) if step.title]
    if owned:
        first, *rest = owned
        if own[first] < _MOST * own[()] or len(group) == 2:
            beside = (t for t in rest if t[: len(first)] != first and first[: len(t)] != t)
            if (second := next(beside, None)) and own[second] >= _WORTH_NAMING * own[first]:
                order = list(own).index
                yield _pair(*(each[-1].title for each in sorted((first, second), key=order)))
        yield first[-1].title
        outer = (step.title for step in first[-2::-1] if step.title not in ("", first[-1].title))
        qualified = (f"{title}: {first[-1].title}" for title in outer)
        yield from (each for each in qualified if len(each) <= _LONGEST_PAIR)
        yield from (trail[-1].title for trail in rest)
    yield from (*above, *(part.label for part in by_size))
    yield (last := next(iter(above), title_from_name(subject) or "Other notes"))
    yield from (f"{last} (part {number})" for number in count(2))


def _pair(one: str, other: str) -> str:
    """Empty if it would be long, or say the same thing twice."""
    is_compound = any(joint in one + other for joint in (" and ", " und ", " & "))
    pair = f"{one}, {other}" if is_compound else f"{one} & {other}"
    repeats = 1 in (coverage(one, by=other), coverage(other, by=one))
    return "" if repeats or len(pair) > _LONGEST_PAIR else pair


def _sizes(parts: Sequence[TopicPart]) -> Counter[_Trail]:
    """How much of the parts lies under each folder, note and heading."""
    sizes: Counter[_Trail] = Counter()
    for part in parts:
        for depth in range(len(part.trail) + 1):
            sizes[part.trail[:depth]] += part.size
    return sizes
