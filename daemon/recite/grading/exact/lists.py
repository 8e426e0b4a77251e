"""Keys with several items: lists in any order, and sequences in theirs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from recite.core.verdict import AnswerKey, Finding, MarkedPoint, PointVerdict
from recite.grading.exact.numerals import in_digits
from recite.grading.exact.typography import plain, unframed
from recite.grading.findings import RIGHT, partly_right, passes, wrong

_IsItem = Callable[[AnswerKey, str], bool]

_MOST_ITEMS = 20
_LONGEST_ITEM = 4  # words; with more, a key that has no rubric is taken for a sentence
_MARK = re.compile(
    r"(?:,(?!\d)|(?<!\d),|[;、\n→和与])(?![^()]*\))|(?:^| )(?:\(?\d\d?[.)]|•|^[-*]) "
)
_AND = "and|und|et|&|then|dann"
_NEEDS_ORDER = re.compile(
    r"(?i)\b(?:in (?!any)(?:\w+ ){0,2}order(?! to\b)|the order|respectively|chronological"
    r"|reihenfolge|der reihe nach|l'ordre)|→|顺序|依次"
)
_MAY_NEED_ORDER = re.compile(
    r"(?i)\b(?:sequence|steps|stages|phases|rank|arrange|first|then|start\w*|from \w+ to)\b"
)


def judge(key: AnswerKey, typed: str, is_item: _IsItem) -> Finding | None:
    """It abstains unless every piece of the answer is one of the items."""
    items = key.points or _items(key.answer)
    if not 1 < len(items) <= _MOST_ITEMS:
        return None
    keys = [AnswerKey(key.question, plain(item), key.source) for item in items]
    matched: list[int] = []
    for part in _MARK.split(unframed(typed))[: 3 * _MOST_ITEMS]:
        chunks = part.split()
        while chunks:
            if found := _opening_item(chunks, keys, matched, is_item):
                matched.append(found[0])
            elif not re.fullmatch(_AND, chunks[0], re.IGNORECASE):
                return None
            del chunks[: found[1] if found else 1]
    finding = _on_items(key, len(items), list(dict.fromkeys(matched)))
    return finding and replace(finding, points=_marked(items, matched))


def with_every_point(finding: Finding, key: AnswerKey) -> Finding:
    """An answer that is the whole key has made each of its points."""
    points = _marked(key.points, range(len(key.points)))
    return replace(finding, points=points) if points and passes(finding) else finding


def _opening_item(
    chunks: list[str], keys: list[AnswerKey], matched: list[int], is_item: _IsItem
) -> tuple[int, int] | None:
    """Which item the words open with, and how many they take. "Hold and wait" is one item."""
    longest = max(len(each.answer.split()) for each in keys) + 2
    for size in range(min(len(chunks), longest), 0, -1):
        for place in sorted(range(len(keys)), key=matched.__contains__):
            if is_item(keys[place], " ".join(chunks[:size])):
                return place, size
    return None


def _on_items(key: AnswerKey, count: int, matched: list[int]) -> Finding | None:
    if len(matched) < count:
        # "Name two" is answered by two of four, and "Paris" is enough for "Paris, France".
        asked = re.findall(r"\b\d\b", in_digits(re.sub(r"(?i)\ban example", "1", key.question)))
        is_a_list = key.points or count > 2 or re.search(rf" (?:{_AND}) ", key.answer)
        is_short = is_a_list and all(int(each) > len(matched) for each in asked)
        return partly_right() if matched and is_short else None
    if matched == sorted(matched):
        return RIGHT
    if _NEEDS_ORDER.search(key.question) or "→" in key.answer:
        return wrong(key, "The order differs.")
    is_paired = count == 2 and " and " in key.question
    return None if is_paired or _MAY_NEED_ORDER.search(f"{key.question} {key.answer}") else RIGHT


def _items(answer: str) -> tuple[str, ...]:
    """Only the last "and" joins items."""
    *items, last = (part.strip() for part in _MARK.split(answer))
    found = [*items, *re.split(rf"(?:^| )(?:{_AND}) ", last, maxsplit=1)]
    is_a_sentence = any(len(each.split()) > _LONGEST_ITEM for each in found)
    return () if is_a_sentence else tuple(filter(None, found))


def _marked(items: Sequence[str], made: Sequence[int]) -> tuple[MarkedPoint, ...]:
    return tuple(
        MarkedPoint(item, PointVerdict.RECALLED if place in made else PointVerdict.MISSED)
        for place, item in enumerate(items)
    )
