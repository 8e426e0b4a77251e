"""Keys in words: passed if the answer has just those words, and failed for a look-alike."""

import re

from rapidfuzz.distance import Hamming

from recite.core.verdict import AnswerKey, Finding, NotesLookup
from recite.grading.exact.numerals import rank
from recite.grading.exact.spelling import is_neighbour, respelt
from recite.grading.exact.typography import greek, unframed
from recite.grading.findings import MISSPELT, RIGHT, unsure, wrong
from recite.notes.text.forms import same_answer, same_word, signs
from recite.notes.text.terms import words
from recite.notes.text.vocabulary import ARTICLES

_LONGEST_TERM = 4
_PLACES = frozenset({"in", "on", "at", "by", "im", "dans", "在"})
# Cobalt and carbon monoxide; milli and mega, bits and bytes; genotypes.
_CASE_IS_MEANING = re.compile(r"(?i:co|hf)|NO|[mM][A-Z][a-z]?|[MGk][Bb]|(?i:(?:([a-hp-t])\1)+)")
_MIND_THE_CASE = "Capital letters matter here."
_CODE = re.compile(r"\w+[A-Z\d]\w*|(?<= )[A-Z]\b")


def judge(key: AnswerKey, typed: str, names: list[str], notes: NotesLookup) -> Finding | None:
    if name := next((name for name in names if _is_named(typed, name)), None):
        if name in typed or not _CASE_IS_MEANING.fullmatch(name):
            return RIGHT
        is_careless = typed.islower() and len(set(name.lower())) == len(name)
        return unsure(_MIND_THE_CASE) if is_careless else wrong(key, _MIND_THE_CASE)
    if any(_is_named(respelt(key, typed, notes), name) for name in names):
        return MISSPELT
    if typed.lower().startswith("not ") and _is_named(typed[4:], key.answer):
        return wrong(key)
    is_another = any(_is_one_word_off(typed, name, key, notes) for name in names)
    return wrong(key, "That is a different term.") if is_another else None


def _is_named(typed: str, name: str) -> bool:
    said, wanted = _essentials(typed, name), _essentials(name, typed)
    is_alike = len(said) == len(wanted) > 0 and all(map(_is_form_of, said, wanted))
    return same_answer(typed, name) or (is_alike and signs(typed) == signs(name))


def _is_one_word_off(typed: str, name: str, key: AnswerKey, notes: NotesLookup) -> bool:
    """By another number, another letter in an abbreviation, or a neighbouring term."""
    said, wanted = _essentials(typed, name), _essentials(name, typed)
    if re.fullmatch(r"\d+(?::\d+)+", name) and said == wanted[::-1]:  # 1:3, for 3:1
        return True
    differing = [pair for pair in zip(said, wanted, strict=False) if not _is_form_of(*pair)]
    is_a_term = len(wanted) <= _LONGEST_TERM and not (key.points or re.search(", | and ", name))
    if not is_a_term or len(said) != len(wanted) or len(differing) != 1:
        return False
    word, term = differing[0]
    if rank(word) and rank(term):
        return rank(word) != rank(term)
    are_symbols = "symbol" in key.question and max(len(word), len(term)) <= 2
    if are_symbols or re.fullmatch(r"(\D*)\d+ \1\d+", f"{word} {term}"):  # B6, for B12
        return True
    if term in words(" ".join(_CODE.findall(name))):
        return len(word) == len(term) and Hamming.distance(word, term) == 1
    is_in_use = sorted(word) == sorted(term) and notes.mentions(word)  # casual, for causal
    return is_in_use or is_neighbour(word, term, key, notes)


def _essentials(text: str, other: str) -> list[str]:
    """Its words without articles, and without an opening "in" if the other text has none."""
    found = words(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", unframed(text)))
    if found[1:] and found[0] in _PLACES and _PLACES.isdisjoint(words(unframed(other))[:1]):
        found = found[1:]
    if found[1:] and found[0] in ARTICLES and not re.match(r"A[ ,-]", text):
        found = found[1:]
    return [word for word in found if word != "the"]


def _is_form_of(word: str, other: str) -> bool:
    if rank(word) and rank(word) == rank(other):
        return word == other or not {word, other} & {"v", "x"}  # these are also letters
    return same_word(word, other) or (greek(word) or word) == (greek(other) or other)
