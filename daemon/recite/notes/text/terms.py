"""Words, terms, and how much of one text another covers."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from recite.core.caches import until_idle
from recite.notes.text.vocabulary import FUNCTION_WORDS, NUMBER_WORDS

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # kana and Chinese characters count one by one
_WORD = re.compile(
    rf"""
      (?:(?<![\w)])[-+])?\d+(?:[.,]\d+)*    # a number, with its sign
    | [{UNSPACED}]
    | [^\W\d_{UNSPACED}][^\W_{UNSPACED}]*(?:[+\#]++(?!\w))?    # a word, or Na+, or C#
    """,
    re.VERBOSE,
)
_SPELLED_OUT = [
    (re.compile(r"\b(?:can['’]t|cannot)\b"), "can not"),
    (re.compile(r"n['’]t\b"), " not"),
    (re.compile(r"(?<=\w)['’](?:s|d|ll|ve|re|m)\b"), ""),
    (re.compile(r"(?<![⁰¹²³⁴-⁹⁻ⁿ])(?=[⁰¹²³⁴-⁹⁻ⁿ])"), "^"),  # or 10³ would become 103
    (re.compile(r"(?<=\d),(?=\d{3}\b)"), ""),
    (re.compile(r"(?<=\d),(?=\d)"), "."),
    (re.compile(r"(?<![\w.)])\.(?=\d)"), "0."),
]


def fold(text: str) -> str:
    """Text without its differences of case, accents and typography."""
    text = text.casefold()
    for pattern, replacement in _SPELLED_OUT:
        text = pattern.sub(replacement, text)
    decomposed = unicodedata.normalize("NFKD", text).replace("−", "-")
    return unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", decomposed))


def words(text: str) -> list[str]:
    return [NUMBER_WORDS.get(word, word) for word in _WORD.findall(fold(text))]


def stems(text: str) -> list[str]:
    """The stem of every word, in order."""
    return [stem(word) for word in words(text)]


def content_words(text: str) -> list[str]:
    found = words(text)
    # An "a" with nothing after it is a letter, as in vitamin A or 5 A.
    letter = found[-1:] if found[-1:] == ["a"] else []
    return [word for word in found if word not in _FUNCTION_WORDS] + letter


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return [stem(word) for word in content_words(text)]


@until_idle
@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))


def is_number(word: str) -> bool:
    return word.lstrip("-+")[:1].isdigit()


def coverage(of: str, by: str) -> float:
    """The share of one text's terms that another has too."""
    wanted = set(terms(of))
    return len(wanted.intersection(terms(by))) / len(wanted) if wanted else 0.0


def has_run(sequence: Sequence[str], run: Sequence[str]) -> bool:
    return bool(run) and any(
        sequence[start : start + len(run)] == run for start in range(len(sequence))
    )


def has_in_order(sequence: Iterable[str], part: Iterable[str]) -> bool:
    """As `has_run`, but others may stand between."""
    remaining = iter(sequence)
    return all(each in remaining for each in part)


def has_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand in the text, together and in order."""
    return has_run(words(text), words(phrase))


_FUNCTION_WORDS = frozenset(map(fold, FUNCTION_WORDS))
