"""The exact checks: what spelling, figures and symbols can prove without a model.

They abstain on all else. Another word is no proof of a wrong answer, and so is left to the models.
"""

from dataclasses import replace
from functools import cache

from recite.core.verdict import AnswerKey, Finding, NotesLookup
from recite.grading.exact import (
    accents,
    chemistry,
    dates,
    formulas,
    lists,
    quantities,
    sets,
    terms,
    units,
)
from recite.grading.exact.aliases import names_of
from recite.grading.exact.numerals import in_digits, in_words
from recite.grading.exact.objections import other_figure, other_formula, other_term
from recite.grading.exact.spelling import respelt
from recite.grading.exact.typography import plain, unframed
from recite.grading.findings import RIGHT, passes
from recite.notes.text.dictionary import is_in_the_dictionary

__all__ = ["judge", "load_tables", "objection", "respelt", "variants"]

# The first kind that recognises a key marks it. Any other key is a term or a list.
_KINDS = (dates, quantities, sets, chemistry, formulas)


def judge(key: AnswerKey, typed: str, notes: NotesLookup) -> Finding | None:
    """The verdict where it can be proved, or `unsure` where the answer has two readings."""
    key, typed = _plain(key), accents.restored(plain(typed), key)
    names = cache(lambda each: names_of(each, notes))  # or each piece of a list would search

    def as_one(key: AnswerKey, typed: str) -> Finding | None:
        if typed and typed == key.answer:
            return RIGHT
        check = next((kind.judge for kind in _KINDS if kind.is_key(key)), None)
        return check(key, unframed(typed)) if check else terms.judge(key, typed, names(key), notes)

    if finding := accents.judge(key, typed) or as_one(key, typed):
        return lists.with_every_point(finding, key)
    return lists.judge(key, typed, lambda item, piece: passes(as_one(item, piece)))


def objection(key: AnswerKey, typed: str, notes: NotesLookup) -> Finding | None:
    """A fault that a model would overlook, in an answer on which `judge` abstains."""
    key, typed = _plain(key), plain(typed)
    return other_figure(key, typed) or other_formula(key, typed) or other_term(key, typed, notes)


def load_tables() -> None:
    """The units and a dictionary take a moment to load, which no first answer should wait for."""
    units.pint_worker.call("name_of", "m")
    is_in_the_dictionary("a", "en")


def variants(key: AnswerKey, notes: NotesLookup) -> list[str]:
    """Other ways of writing the key that would pass."""
    found = dict.fromkeys([*names_of(key, notes), in_digits(key.answer), in_words(key.answer)])
    return [each for each in found if each != key.answer and passes(judge(key, each, notes))]


def _plain(key: AnswerKey) -> AnswerKey:
    question, answer, source = map(plain, (key.question, key.answer, key.source))
    return replace(key, question=question, answer=answer, source=source)
