"""The exact checks: all that words, numbers and symbols can decide without a model.

Each check knows one kind of key, and has no opinion on the others. An explanation is of no exact
kind, so it gets None unless the answer is the key again.
"""

from collections.abc import Callable
from dataclasses import replace

from recite.grading.exact import chemistry, dates, formulas, lists, quantities, terms
from recite.grading.exact.aliases import names_of
from recite.grading.exact.framing import split_denial
from recite.grading.exact.numerals import in_digits, in_words
from recite.grading.exact.typography import plain
from recite.grading.findings import RIGHT, passes, wrong
from recite.grading.forms import same_answer
from recite.grading.verdict import Finding, Key, Notes

__all__ = ["judge", "variants"]


def judge(key: Key, typed: str, notes: Notes) -> Finding | None:
    key = replace(key, answer=plain(key.answer), source=plain(key.source))
    typed = plain(typed)
    if typed and typed == key.answer:
        return RIGHT
    claimed, denied = split_denial(typed, key)
    finding = _first_opinion(key, claimed, notes)
    if finding is None:
        return RIGHT if same_answer(typed, key.answer) else None
    if denied and passes(_first_opinion(key, denied, notes)):
        return wrong(key, "That rules out too much.")
    return finding


def variants(key: Key, notes: Notes) -> list[str]:
    """Other ways of writing the key that would pass."""
    found = [*names_of(key, notes), in_digits(key.answer), in_words(key.answer)]
    return [
        each
        for each in dict.fromkeys(found)
        if each != key.answer and passes(judge(key, each, notes))
    ]


def _first_opinion(key: Key, typed: str, notes: Notes) -> Finding | None:
    return next(filter(None, (check(key, typed, notes) for check in _CHECKS)), None)


_CHECKS: tuple[Callable[[Key, str, Notes], Finding | None], ...] = (
    dates.judge,
    quantities.judge,
    chemistry.judge,
    formulas.judge,
    lambda key, typed, notes: lists.judge(key, typed, notes, judge_item=_first_opinion),
    terms.judge,
)
