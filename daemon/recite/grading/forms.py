"""When two ways of writing something are the same answer."""

import re

from rapidfuzz.distance import OSA, Indel

from recite.grounding.terms import fold, is_number, words
from recite.grounding.vocabulary import ARTICLES

_PLURALS = [("", "s"), ("", "es"), ("y", "ies"), ("is", "es"), ("on", "a"), ("um", "a")]
_PLURALS += [("us", "i"), ("a", "ae"), ("ex", "ices"), ("ix", "ices")]
# Shorter words are too close together: ms is not a plural of m, nor form a slip for from.
_SHORTEST_PLURAL = 3
_SHORTEST_SLIP = 6
_LONG_WORD = 10
_OPERATOR = re.compile(
    r"[<>=≠≤≥*/^%×÷+→⇌√∞]|(?<=[\w)])!(?=[\s)]*[^\w\s])|(?<![^\W\d]{2})-(?![^\W\d]{2})"
)


def same_answer(typed: str, key: str) -> bool:
    """Apart from case, accents, spacing, punctuation, a leading article and plurals."""
    ours, theirs = name_words(typed), name_words(key)
    if not theirs or operators(typed) != operators(key):
        return False
    if len(ours) == len(theirs):
        return all(map(same_word, ours, theirs))
    return "".join(ours) == "".join(theirs) and not any(map(is_number, ours + theirs))


def name_words(text: str) -> list[str]:
    found = words(text)
    return found[1:] if len(found) > 1 and found[0] in ARTICLES else found


def operators(text: str) -> list[str]:
    """The signs that change what a formula means, which `words` leaves out."""
    return _OPERATOR.findall(fold(text))


def same_word(one: str, other: str) -> bool:
    """Not by stem: oxide and oxidation share one."""
    return one == other or (
        min(len(one), len(other)) >= _SHORTEST_PLURAL
        and (_is_plural(one, of=other) or _is_plural(other, of=one))
    )


def is_slip(typed: str, word: str) -> bool:
    """One letter dropped, added or swapped with its neighbour, inside a long word.

    A changed letter is no slip, since that is how real terms differ (alkane, alkene), and neither
    is a changed beginning or end (ethanol, methanol; amin, amine).
    """
    return (
        len(word) >= _SHORTEST_SLIP
        and word.isalpha()
        and typed[0] == word[0]
        and OSA.distance(typed, word) == 1
        and (
            sorted(typed) == sorted(word)
            or (Indel.distance(typed, word) == 1 and typed[-1] == word[-1])
        )
    )


def looks_like(typed: str, word: str) -> bool:
    """Close enough that it may be a misspelling, and far enough that it may be another word."""
    allowed = 2 if len(word) >= _LONG_WORD else 1
    return len(word) > _SHORTEST_PLURAL and word.isalpha() and OSA.distance(typed, word) <= allowed


def _is_plural(word: str, of: str) -> bool:
    return any(of.endswith(one) and word == of.removesuffix(one) + many for one, many in _PLURALS)
