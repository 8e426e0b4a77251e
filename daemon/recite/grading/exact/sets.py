"""Keys in brackets: a set like {0, 1}, an interval like [0, 1), or a point like (3, 4)."""

import re

from recite.core.verdict import AnswerKey, Finding
from recite.grading.exact.numerals import in_digits
from recite.grading.findings import RIGHT, partly_right, wrong

_MEMBER = r"[-+]?(?:\d+(?:[./]\d+)?|[^\W\d]|∞)"
_MEMBERS = re.compile(
    rf"(?:\w ?[=∈] ?)?(?:either |between |from )?(?P<open>[{{\[(])? ?"
    rf"(?P<members>{_MEMBER}(?:(?:,? (?:or|and|oder|und|ou|et|to) | ?[,;] ?){_MEMBER})*)"
    r" ?(?P<close>[}\])])?",
    re.IGNORECASE,
)


def is_key(key: AnswerKey) -> bool:
    found = _MEMBERS.fullmatch(key.answer)
    return bool(found and found["open"] and found["close"] and _members(found)[1:])


def judge(key: AnswerKey, typed: str) -> Finding | None:
    typed = re.sub(r"(?i)\binf(?:inity)?\b", "∞", in_digits(typed))
    if not (given := _MEMBERS.fullmatch(typed)) or not (wanted := _MEMBERS.fullmatch(key.answer)):
        return None
    ours, theirs = _members(given), _members(wanted)
    if any(re.search(r"[^-\d∞]", each) for each in set(ours) - set(theirs)):
        return None  # 0.5 may be 1/2
    if given["open"] and given.group("open", "close") != wanted.group("open", "close"):
        return wrong(key, "The brackets differ.")
    is_a_range = re.search(r"(?i)between| to ", typed)
    if wanted["open"] != "{":
        return RIGHT if ours == theirs and " or " not in typed else wrong(key)
    if is_a_range:
        return None if theirs[2:] else wrong(key, "The answer is not a range.")
    if set(ours) < set(theirs):
        return partly_right("The set is not complete.")
    return RIGHT if set(ours) == set(theirs) else wrong(key)


def _members(found: re.Match[str]) -> list[str]:
    return re.findall(rf"(?<!\w){_MEMBER}(?!\w)", found["members"].lower().replace("+", ""))
