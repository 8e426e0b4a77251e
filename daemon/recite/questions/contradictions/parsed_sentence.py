"""A sentence as the rules compare it: its terms, its amounts, and whether it is negated."""

import re
from dataclasses import dataclass
from functools import lru_cache

from recite.core.caches import until_idle
from recite.core.document import Span
from recite.grading.exact import units
from recite.grading.exact.numerals import NUMBER, Number, in_digits, read
from recite.grading.exact.typography import plain
from recite.notes.text.language import is_foreign, is_german
from recite.notes.text.terms import content_words, stem, words
from recite.notes.text.vocabulary import NEGATIONS

_LONGEST_UNIT_WORDS = 3
_NEGATIONS = NEGATIONS | {"pas", "nao", "niet", "geen"}
_FRENCH_NE = re.compile(r"\b(?:ne |n['’](?=[aeéèiouhy]))")
_AFTERTHOUGHT = re.compile(r",? (?:which|because|since|so that)\b.*|, (?:so|and|but|where)\b.*|;.*")
_AMOUNT = re.compile(rf"(?<![^\W\d])(?<![\d_^.])({NUMBER})(?:st|nd|rd|th)?", re.VERBOSE)


@dataclass(frozen=True)
class Amount:
    """A number with its unit."""

    number: Number
    unit: units.Unit
    span: Span
    """Its place in the clause, with its unit."""


@dataclass(frozen=True)
class MainClause:
    """What a sentence asserts, taken apart for comparing."""

    text: str
    """In digits, without the reasons and remarks that follow it."""
    terms: tuple[str, ...]
    """Without amounts, negations, and the "always" that a "never" denies."""
    amounts: tuple[Amount, ...]
    is_negated: bool


@until_idle
@lru_cache(maxsize=5000)
def main_clause(text: str) -> MainClause:
    clause = in_digits(_AFTERTHOUGHT.sub("", plain(text)).strip())
    found: list[str] = []
    amounts, start = [], 0
    while match := _AMOUNT.search(clause, start):
        found += _terms(clause[start : match.start()])
        unit, length = _unit(clause[match.end() :])
        number = read(match[1], decimal_comma=is_german(text) or is_foreign(text))
        start = match.end() + length
        amounts.append(Amount(number, unit, Span(match.start(), start)))
    is_negated = sum(word in _NEGATIONS for word in words(clause)) % 2 == 1
    return MainClause(clause, (*found, *_terms(clause[start:])), tuple(amounts), is_negated)


def _terms(text: str) -> list[str]:
    # Without a word after it, the "a" of "has a 2 m reach" would count as a letter.
    said = content_words(f"{_FRENCH_NE.sub('', text)} of")
    return [stem(word) for word in said if word not in _NEGATIONS and word != "always"]


def _unit(text: str) -> tuple[units.Unit, int]:
    """The unit that a text begins with, and where it ends."""
    ends = [found.end() for found in re.finditer(r"[^\s,.;:)|]+", text)][:_LONGEST_UNIT_WORDS]
    for end in reversed(ends):
        if unit := units.parse(text[:end].strip()):
            return unit, end
    return (), 0
