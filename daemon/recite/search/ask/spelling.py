"""Undoing the typos and shorthand in a question, by the notes and by everyday speech."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from recite.notes.text.dictionary import everyday_words, is_in_the_dictionary
from recite.notes.text.forms import american
from recite.notes.text.terms import UNSPACED, content_words, fold
from recite.search.search import Search

_WORD = re.compile(rf"\b[^\W\d_{UNSPACED}]{{3,24}}\b")
_NO_APOSTROPHE = re.compile(
    r"\b((?:is|are|was|were|do|does|did|ca|has|have|had|[cw]ould|should)n(?=t\b)"
    r"|(?:what|who|how|where)(?=s\b))",
    re.IGNORECASE,
)
_COMMONEST, _COMMON = 1e-3, 1e-5  # shares of all words spoken
_SHORTEST_TYPO, _SHORTEST_HALF, _ENDING, _ENDING_OF_A_LONG_WORD = 5, 3, 5, 3  # in letters
_INFLECTIONS = "", "e", "n", "en", "er", "es", "s"
_VOTES_PER_WORD = 4


@dataclass(frozen=True)
class Speller:
    """A corrector of one question's spelling.

    A real word is never taken for a rarer one: the notes may simply not cover it.
    """

    search: Search
    question: str
    nearby: frozenset[str]
    """The words of the passages that the question finds as it was typed."""
    language: str

    def respelt(self) -> str:
        """The question as it was meant."""
        text = _NO_APOSTROPHE.sub(r"\1'", self.question)
        return _WORD.sub(lambda found: self._meant(found[0]) or found[0], self._in_one(text))

    def _meant(self, typed: str) -> str | None:
        word, spoken = fold(typed), everyday_words(self.language)
        if typed.isupper() or word in self.nearby or spoken.get(word, 0) > _COMMON:
            return None
        is_real = word in spoken or is_in_the_dictionary(american(typed.lower()), self.language)
        slips = set() if is_real or len(word) < _SHORTEST_TYPO else set(_one_slip_from(word))
        if self.search.mentions(typed):  # which it does if a typo has the right stem
            return min(slips & self.nearby, default=None)
        forms = _inflections(word) if self.language != "en" else []
        return (
            self._as_in_the_notes(forms)
            or self._in_two(word)
            or self._as_in_the_notes(slips)
            or self._in_full(word, _COMMONEST if is_real else _COMMON)
        )

    def _as_in_the_notes(self, spellings: Iterable[str]) -> str | None:
        """The one that the notes use beside most of the question's other words."""
        if not (meant := set(spellings)):
            return None
        asked, votes = set(content_words(self.question)), Counter[str]()
        # A rare spelling may fill the first search, so the question's words have one as well.
        for text in {
            *self.search.about(" ".join(sorted(meant))),
            *self.search.about(self.question),
        }:
            used = content_words(text)
            beside = {each for pair in pairwise(used) if asked.intersection(pair) for each in pair}
            for each in meant.intersection(used):
                votes[each] += _VOTES_PER_WORD ** (len(asked.intersection(used)) + (each in beside))
        spoken = everyday_words(self.language)
        for each in votes:
            votes[each] *= _VOTES_PER_WORD ** (spoken.get(each, 0) > _COMMON)
        return max(sorted(votes), key=votes.__getitem__, default=None)

    def _in_two(self, word: str) -> str | None:
        """As the notes have it, if they write it as two words: x-rays, hash table."""
        cuts = range(1, len(word) - _SHORTEST_HALF + 1)
        halves = [(word[:at], word[at:]) for at in cuts if is_in_the_dictionary(word[at:])]
        for head, tail in halves:
            gap = "[- ]" if content_words(f"{head} {tail}")[1:] else "-"  # not "an aerobic"
            if found := re.search(rf"\b{head}{gap}{tail}\b", self._about(f"{head} {tail}")):
                return found[0]
        return None

    def _in_one(self, text: str) -> str:
        """With two words joined, if the notes write them only so: redshift, ultraviolet."""
        typed = set(content_words(text))
        pairs = [pair for pair in pairwise(_WORD.findall(fold(text))) if typed.issuperset(pair)]
        used = content_words(self._about(" ".join(map("".join, pairs)))) if pairs else []
        for head, tail in pairs:
            if head + tail in used and f"{head} {tail}" not in self._about(f"{head} {tail}"):
                text = re.sub(rf"(?i)\b({head}) ({tail})\b", r"\1\2", text)
        return text

    def _about(self, text: str) -> str:
        return fold(" ".join(self.search.about(text)))

    def _in_full(self, word: str, least_share: float) -> str | None:
        """The common word of which this is the start, the consonants, or all but a letter."""
        spoken, slips = everyday_words(self.language), set(_one_slip_from(word))
        common = (each for each in spoken if each[:1] == word[0] and spoken[each] > least_share)
        fitting = (
            each
            for each in common
            if len(each) >= len(word)
            and (each.startswith(word) or each in slips or re.sub(r"\B[aeiou]", "", each) == word)
        )
        return max(fitting, key=spoken.__getitem__, default=None)


def _one_slip_from(word: str) -> Iterator[str]:
    """The first letter stays, and no letter near the end changes: an alkyne is no alkene."""
    letters = string.ascii_lowercase
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        yield from (head + letter + tail for letter in letters)
        if len(tail) > (_ENDING_OF_A_LONG_WORD if len(head) > _ENDING else _ENDING):
            yield from (head + letter + tail[1:] for letter in letters)


def _inflections(word: str) -> list[str]:
    """The index knows only English endings, so it does not find Mengen for Menge."""
    roots = [word[:end] for end in (None, -1, -2) if len(word[:end]) >= _SHORTEST_TYPO]
    return [root + ending for root in roots for ending in _INFLECTIONS]
