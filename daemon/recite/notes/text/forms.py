"""When two ways of writing something are the same answer."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA, Prefix

from recite.core.caches import until_idle
from recite.notes.text.terms import fold, is_number, words
from recite.notes.text.vocabulary import ARTICLES

_PLURALS = [("", "s"), ("", "es"), ("y", "ies"), ("is", "es"), ("on", "a"), ("um", "a")]
_PLURALS += [("us", "i"), ("a", "ae"), ("ex", "ices"), ("ix", "ices"), ("ma", "mata")]
# Shorter words are too close together: ms is not a plural of m, nor form a slip for from.
_SHORTEST_PLURAL = 3
_SHORTEST_SLIP = 6
_LONG_WORD = 10
_VOWELS = frozenset("aeiou")
_BRITISH = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[ao]e(?=\w{3})", "e"),
        (r"(?<=sul)ph", "f"),
        (r"(?<=\w{3})our", "or"),
        (r"(?<=\w{3}[iy])s(?=e[drs]?$|ation|ing)", "z"),
        (r"(?<=\w{2}[tb])re(?=s?$)", "er"),
    ]
]
_SIGN_CATEGORIES = frozenset({"Sm", "Sc", "Mn", "Mc"})
_OPERATOR = re.compile(
    r"[<>=≠≤≥*/^%×÷+→⇌√∞]|(?<=[\w)])!(?=[\s)]*[^\w\s])|(?<![^\W\d]{2})-(?![^\W\d]{2})"
)


def same_answer(typed: str, key: str) -> bool:
    """Apart from case, accents, spacing, punctuation, a leading article and plurals."""
    ours, theirs = name_words(typed), name_words(key)
    if not theirs or signs(typed) != signs(key):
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


def signs(text: str) -> list[str]:
    """All that `words` leaves out and that tells two answers apart.

    That is operators with their brackets, other symbols, and the vowel signs of Thai or Hindi.
    """
    found = operators(text)
    brackets = re.findall(r"[()]", text) if found else []
    symbols = [each for each in fold(text) if unicodedata.category(each) in _SIGN_CATEGORIES]
    return found + brackets + symbols


def same_word(one: str, other: str) -> bool:
    """Not by stem: oxide and oxidation share one."""
    return one == other or american(other) in _forms(one) or american(one) in _forms(other)


def is_slip(typed: str, word: str) -> bool:
    """One mistake of the fingers or the ear, of a kind that seldom makes another word.

    Real terms differ at their beginnings and ends (ethanol, methanol; amin, amine), by a changed
    letter (alkane, alkene) and, when short, by a dropped one (stroma, stoma).
    """
    if len(word) < _SHORTEST_SLIP or not word.isalpha() or OSA.distance(typed, word) != 1:
        return False
    shorter, longer = sorted((typed, word), key=len)
    place = Prefix.similarity(typed, word)
    if place == 0:
        return False
    if len(shorter) == len(longer):
        return sorted(typed) == sorted(word) or _is_unstressed_vowel(typed, word, place)
    if longer[place] == longer[place - 1]:
        return True
    if place == len(shorter) or len(shorter) < _SHORTEST_SLIP:
        return False
    lone_vowel = [letter in _VOWELS for letter in longer[place - 1 : place + 2]]
    return len(longer) >= _LONG_WORD - 1 or lone_vowel == [False, True, False]


@lru_cache(maxsize=10_000)
def _forms(word: str) -> frozenset[str]:
    """The word and its possible plurals."""
    endings = _PLURALS if len(word) >= _SHORTEST_PLURAL else []
    plurals = [word.removesuffix(one) + many for one, many in endings if word.endswith(one)]
    return frozenset(map(american, [word, *plurals]))


def _is_unstressed_vowel(typed: str, word: str, place: int) -> bool:
    """Clear of prefixes (macro, micro) and of chemical endings (-ate, -ite; -anoic, -enoic)."""
    return (
        len(word) >= _LONG_WORD
        and 4 < place < len(word) - 3
        and word[place + 1 :] not in ("tes", "ses", "des")
        and word[place + 1] != "n"
        and {typed[place], word[place]} <= _VOWELS
    )


@until_idle
@lru_cache(maxsize=50_000)
def american(word: str) -> str:
    """The word without its British spellings."""
    for pattern, replacement in _BRITISH:
        word = pattern.sub(replacement, word)
    return word
