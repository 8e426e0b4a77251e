"""Faults inside a free answer that a model would overlook: a figure, a formula or a term."""

import re
from collections.abc import Callable
from dataclasses import replace

from recite.core.verdict import AnswerKey, Finding, NotesLookup
from recite.grading.exact import chemistry, formulas, quantities, units
from recite.grading.exact.quantities import NumberInText, compare, figures_in
from recite.grading.exact.spelling import is_neighbour
from recite.grading.exact.symbols import FUNCTIONS, in_signs, is_in_words
from recite.grading.findings import fails, passes, unsure, wrong
from recite.grading.wording import negations_in
from recite.notes.text.terms import content_words, stem, stems, terms

_SMALL = range(21)  # a model reads "none", "a pair" or "treize" well
_YEARS = range(1000, 2100)
_INDIRECT = re.compile(r"[\d)] ?[+*^×·:=/] ?[\d(]|\b(?:before|after|than|until|not)\b")
_WORD = r"[A-Za-z][a-z']{3,}\b|(?<![-+=*/] )[a-z]{2,3}(?= \w)"
_PROSE = re.compile(rf"(\b(?!(?:{FUNCTIONS})\b)(?:{_WORD})|[,;:.] )(?![^(]*\))")
_MOST_STRETCHES = 40


def other_figure(key: AnswerKey, typed: str) -> Finding | None:
    """Another in the place of the key's, or none where the figure is all that the key says."""
    needed = figures_in(key.answer, key)
    if not needed or _formula_check(key):
        return None
    said, asked = figures_in(typed, key), figures_in(key.question, key)
    is_substance = len(needed) == 1 and len(terms(f"{needed[0].before} {needed[0].after}")) <= 1
    own = [each for each in said if not _has(asked, each, key)]
    for wanted in (each for each in needed if not _has(asked, each, key)):
        if _has([each for each in said if not _counts_another(each, wanted, needed)], wanted, key):
            continue
        rivals = [each for each in own if _is_in_place_of(each, wanted, is_substance)]
        is_plain = len(rivals) == 1 and len(own) <= len(needed) and not _INDIRECT.search(typed)
        if is_plain and fails(finding := compare(key, rivals[0], wanted)):
            return finding
        if is_substance and (own or wanted.unit or wanted.numbers[0].value not in _SMALL):
            return unsure("Recite cannot find the figure in that.")
    return None


def other_formula(key: AnswerKey, typed: str) -> Finding | None:
    """Another in the place of the key's, or none that can be read where the key is one."""
    for text in [key.answer] if _formula_check(key) else _stretches(key.answer):
        if not (check := _formula_check(part := replace(key, answer=text))):
            continue
        found = {each: check(part, each) for each in _stretches(typed)}
        if any(map(passes, found.values())):
            continue
        known = f" {key.question} {key.answer} {key.source} "
        rivals = [each for each in found if _shape(each) == _shape(text)]
        is_plain = len(rivals) == 1 and f" {rivals[0]} " not in known and not _denies(typed, key)
        if is_plain and fails(found[rivals[0]]):
            return wrong(key, "The formula differs.")
        # A model reads "carbon dioxide" or a formula in words well enough.
        is_worded = is_in_words(typed) and (is_in_words(text) or text.isalnum())
        if text == key.answer and not is_worded:
            return unsure("Recite cannot read that as the same formula.")
    return None


def other_term(key: AnswerKey, typed: str, notes: NotesLookup) -> Finding | None:
    """A look-alike of one of the key's terms, beside a word that the term stands beside."""
    said, wanted = content_words(typed), content_words(key.answer)
    has, given = set(stems(typed)), set(stems(f"{key.answer} {key.question}"))
    missing = [(place, term) for place, term in enumerate(wanted) if stem(term) not in has]
    for own_place, word in enumerate([] if _denies(typed, key) else said):
        for place, term in [] if stem(word) in given else missing:
            is_in_place = len(wanted) == 1 or _beside(said, own_place) & _beside(wanted, place)
            if is_in_place and is_neighbour(word, term, key, notes):
                return wrong(key, f"“{word.capitalize()}” is a different term.")
    return None


def _formula_check(key: AnswerKey) -> Callable[[AnswerKey, str], Finding | None] | None:
    checks = (kind.judge for kind in (chemistry, formulas) if kind.is_key(key))
    return None if quantities.is_key(key) else next(checks, None)


def _has(figures: list[NumberInText], wanted: NumberInText, key: AnswerKey) -> bool:
    """Or may have, since a unit that is left out proves nothing."""
    bare = [replace(each, unit=wanted.unit) for each in figures if not (each.unit and wanted.unit)]
    ends = {each.numbers[0] for each in figures if not each.numbers[1:]}  # from 1914 until 1918
    is_spelt_out = bool(wanted.numbers[1:]) and ends >= set(wanted.numbers)
    return is_spelt_out or any(passes(compare(key, each, wanted)) for each in figures + bare)


def _counts_another(given: NumberInText, wanted: NumberInText, needed: list[NumberInText]) -> bool:
    """As the 3 of "3 potassium" does, when the key is "3 sodium and 2 potassium"."""
    return given.noun != wanted.noun and given.noun in {each.noun for each in needed} - {""}


def _is_in_place_of(given: NumberInText, wanted: NumberInText, is_substance: bool) -> bool:
    ours, theirs = given.numbers[0].value, wanted.numbers[0].value
    if given.unit and wanted.unit:
        return ours == theirs or units.convert(1, given.unit, wanted.unit) is not None
    if given.unit or wanted.unit or ours == 1:  # "one" is also a pronoun
        return False
    are_years = ours in _YEARS and theirs in _YEARS and not given.after.startswith(("s", "'s"))
    return are_years or (given.noun == wanted.noun and (is_substance or bool(wanted.noun)))


def _stretches(text: str) -> list[str]:
    """Each long word, and what lies between the words."""
    found = (each.strip(" =") for each in _PROSE.split(in_signs(text))[:_MOST_STRETCHES])
    return list(filter(None, found))


def _shape(text: str) -> str:
    """What two formulas must share for one to stand in the other's place."""
    found = re.search(r"=|→|(?<=[OΘ])\(", text)
    return found[0] if found else "".join(sorted(set(filter(str.isalpha, text))))


def _denies(typed: str, key: AnswerKey) -> bool:
    return bool(negations_in(typed) - negations_in(key.answer))


def _beside(found: list[str], place: int) -> set[str]:
    return set(map(stem, found[max(place - 1, 0) : place] + found[place + 1 : place + 2]))
