"""A student's question as the words that matter in it, with its typos and shorthand undone."""

import math
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from recite.core.caches import until_idle
from recite.core.language import likeliest_language
from recite.notes.text.dictionary import everyday_words, is_in_the_dictionary
from recite.notes.text.forms import american, is_slip, same_word
from recite.notes.text.terms import UNSPACED, content_words, fold, has_run, stem, stems, words
from recite.notes.text.vocabulary import QUESTION_WORDS
from recite.notes.text.word_lists import word_set
from recite.search.search import Search

# These say what to do with a topic, and are too rare in speech for their frequency to show it.
_COMMANDS = word_set(
    "explain describe define definition meaning summarise summarize summary outline compare "
    "contrast between diff difference differences different differ vs versus"
)
_BETWEEN_SIDES = re.compile(r"\b(?:vs|versus|v|and|or|with|from|to|und|oder|et|ou|y|e|o)\b|[&和与]")
_SPELT_WORD = re.compile(r"\b[^\W\d_]{3,24}\b")
_NO_APOSTROPHE = re.compile(
    r"\b((?:is|are|was|were|do|does|did|ca|has)n(?=t\b)|(?:what|who|how|where)(?=s\b))", re.IGNORECASE
)
_COMPARES = re.compile(r"\b(?:vs?|versus)\b|\b(?:compar|dif+er|diff\b|contrast|untersch|vergleich)|区别|比较")
_WANTS_A_REASON = re.compile(r"\bwhy\b|\bhow (?:do|does|to)\b|\bwhat happens\b")
_AFTER_A_PREFIX = re.compile(r"\b([^\W\d]{2}|[Nn]on)-(?=[^\W\d]{4})")
_UNSPACED = re.compile(f"[{UNSPACED}]+")
# A word weighs least if it is one in a thousand of those spoken, and 1 from one in a million.
_COMMONEST, _RAREST, _LEAST_WEIGHT, _STEEPNESS = -3.0, -6.0, 0.05, 1.5
_LONGEST_SYMBOL, _SYMBOL_WEIGHT = 2, 0.3
_SHORTEST_TYPO, _SHORTEST_WITH_A_WRONG_LETTER = 5, 7
_SHORTEST_ROOT, _SHORTEST_IN_A_COMPOUND = 3, 5
_LONGEST_PREFIX = 3
_RELATED = 0.7
_VOTES_PER_WORD = 4


@dataclass(frozen=True)
class Query:
    """What is asked, and how much each of its words counts."""

    text: str
    weights: Mapping[str, float]

    @property
    def asks_for_a_fact(self) -> bool:
        """Whether it is a whole question, as opposed to a topic or a command."""
        return self.text.rstrip().endswith("?") or not QUESTION_WORDS.isdisjoint(words(self.text))

    @property
    def asks_for_a_reason(self) -> bool:
        """Whether it wants an account of something, which no few words of a sentence give."""
        return bool(_WANTS_A_REASON.search(fold(self.text)))

    @property
    def compares(self) -> bool:
        return bool(_COMPARES.search(fold(self.text)))

    def share_in(self, *texts: str) -> float:
        """How much of it the texts have between them, from 0 to 1."""
        found = sum(weight * presence(word, *texts) for word, weight in self.weights.items())
        return found / sum(self.weights.values()) if found else 0.0

    def share_of(self, name: str) -> float:
        """How much of a name it has, from 0 to 1. A letter or number must be beside its word."""
        parts, asked = _keywords(name), words(self.text)
        found = [presence(each, self.text) or each in asked for each in parts]
        pairs = (pair for pair in pairwise(parts) if _is_symbol(pair[1]))
        found += [has_run(stems(self.text), list(map(stem, pair))) for pair in pairs]
        return sum(found) / len(found) if found else 0.0

    def missing_from(self, *texts: str) -> dict[str, float]:
        """Its words that none of the texts has, with their weights."""
        return {word: w for word, w in self.weights.items() if not presence(word, *texts)}

    def is_about_another(self, names: Sequence[str], *texts: str) -> bool:
        """Whether the texts lack one of its words, and have that word's sibling in its place.

        They have aerobic for anaerobic, or one of the names is copper(II) oxide for copper(I).
        """
        missing, asked = self.missing_from(*texts), words(self.text)
        others = {word for text in texts for word in _keywords(text)}.difference(asked)
        named = [pair for name in names for pair in pairwise(_keywords(name))]
        return any(_differ_in_prefix(word, other) for word in missing for other in others) or any(
            ours[at] in missing
            and _is_symbol(ours[at]) == _is_symbol(theirs[at]) == at
            and not presence(theirs[at], self.text)
            and _root(ours[1 - at]) == _root(theirs[1 - at])
            for ours, theirs, at in product(pairwise(asked), named, (0, 1))
        )

    def sides(self) -> Iterator[tuple["Query", "Query"]]:
        """Each way of reading it as two things to be compared."""
        text = fold(self.text)
        for joint in _BETWEEN_SIDES.finditer(text):
            left, right = self._part(text[: joint.start()]), self._part(text[joint.end() :])
            if left.weights and right.weights:
                yield left, right

    def without(self, other: "Query") -> "Query":
        return Query(self.text, self.missing_from(other.text))

    def _part(self, text: str) -> "Query":
        return Query(text, {w: self.weights[w] for w in _keywords(text) if w in self.weights})


def read_query(typed: str, search: Search) -> Query:
    """Respell what neither the notes nor the dictionary know, and weigh each word by its rarity."""
    language = likeliest_language(" ".join([typed, *search.about(typed)]))
    spoken = everyday_words(language)

    def respelt(found: re.Match[str]) -> str:
        word = found[0].lower()
        is_known = fold(word) in spoken or found[0].isupper() or _UNSPACED.search(word)
        if is_known or search.mentions(word) or is_in_the_dictionary(american(word), language):
            return found[0]
        return _as_in_the_notes(word, typed, search) or _in_full(word, spoken) or found[0]

    text = _SPELT_WORD.sub(respelt, _NO_APOSTROPHE.sub(r"\1'", typed))
    weights = {word: _weight(word, spoken) for word in _keywords(text) if word not in _COMMANDS}
    return Query(text, weights)


def presence(word: str, *texts: str) -> float:
    """1 if a text has some form of the word, and less if it has only a related one."""
    return max((_presence(word, text) for text in texts), default=0.0)


@until_idle
@lru_cache(maxsize=20_000)
def _presence(word: str, text: str) -> float:
    others, root = _keywords(text), _root(word)
    if any(root == _root(other) for other in others):
        return 1.0
    near = (other for other in others if other[0] == word[0] or root in other or other in word)
    is_spelt_out = len(word) > _LONGEST_SYMBOL and word in "".join(each[0] for each in others)
    return _RELATED if is_spelt_out or any(_are_related(word, other) for other in near) else 0.0


@until_idle
@lru_cache(maxsize=5000)
def _keywords(text: str) -> tuple[str, ...]:
    """Chinese and Japanese have no spaces, so each pair of characters counts as a word."""
    runs = _UNSPACED.findall(text)
    pairs = (run[at : at + 2] for run in runs for at in range(max(1, len(run) - 1)))
    return *content_words(_AFTER_A_PREFIX.sub(r"\1", _UNSPACED.sub(" ", text))), *pairs


@until_idle
@lru_cache(maxsize=20_000)
def _root(word: str) -> str:
    return stem(american(word)).removesuffix("e") or word


def _are_related(word: str, other: str) -> bool:
    """By an ending (tide, tidal), by clipping (temp), in a compound, or by a slip in the notes."""
    short, long = sorted((_root(word), _root(other)), key=len)
    if len(short) < _SHORTEST_ROOT or not (short + long).isalpha():
        return False
    if long.startswith(short):
        return len(short) > _SHORTEST_ROOT or len(long) - len(short) <= _LONGEST_SYMBOL
    # Other languages' endings, such as negiert and negieren, but not chloride and chlorine.
    if len(word) != len(other) and len(short) > _SHORTEST_IN_A_COMPOUND + 1:
        if long.startswith(short[:-1]):
            return True
    is_compound = len(short) >= _SHORTEST_IN_A_COMPOUND and long.find(short) > _LONGEST_PREFIX
    return is_compound or same_word(word, other) or is_slip(other, word)


def _differ_in_prefix(word: str, other: str) -> bool:
    """As aerobic and anaerobic do, or exothermic and endothermic."""
    endings = [{each[cut:] for cut in range(_LONGEST_PREFIX + 2)} for each in (word, other)]
    shared = max(endings[0] & endings[1], key=len, default="")
    return len(shared) > _SHORTEST_IN_A_COMPOUND + (shared not in {word, other})


def _weight(word: str, spoken: Mapping[str, float]) -> float:
    if not (share := spoken.get(word) or spoken.get(american(word))):
        share = 10**_RAREST
    weight = min(1.0, (math.log10(share) - _COMMONEST) / (_RAREST - _COMMONEST))
    weight = max(0, weight) ** _STEEPNESS
    return max(_LEAST_WEIGHT, min(weight, _SYMBOL_WEIGHT) if _is_symbol(word) else weight)


def _is_symbol(word: str) -> bool:
    return word.isascii() and len(word) <= _LONGEST_SYMBOL


def _as_in_the_notes(word: str, question: str, search: Search) -> str | None:
    """The word one slip away that the notes use beside most of the question's other words."""
    if len(word) < _SHORTEST_TYPO:
        return None
    meant, asked = set(_one_slip_from(fold(word))), set(_keywords(question))
    votes: Counter[str] = Counter()
    # A rare word may fill the first search, so the question's other words have one as well.
    for text in {*search.about(" ".join(sorted(meant))), *search.about(question)}:
        used = _keywords(text)
        beside = {each for pair in pairwise(used) if asked.intersection(pair) for each in pair}
        for each in meant.intersection(used):
            votes[each] += _VOTES_PER_WORD ** (len(asked.intersection(used)) + (each in beside))
    return max(sorted(votes), key=votes.__getitem__, default=None)


def _one_slip_from(word: str) -> Iterable[str]:
    """The first letter stays, and so do the last three, which tell an alkyne from an alkene."""
    letters = string.ascii_lowercase
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        yield from (head + letter + tail for letter in letters)
        if len(word) >= _SHORTEST_WITH_A_WRONG_LETTER and len(tail) > _LONGEST_PREFIX:
            yield from (head + letter + tail[1:] for letter in letters)


def _in_full(word: str, spoken: Mapping[str, float]) -> str | None:
    """The everyday word of which this is the start, the consonants, or all but a letter."""
    common = (each for each, share in spoken.items() if each[0] == word[0] and share > 1e-5)
    slips = set(_one_slip_from(word))
    fitting = (
        each
        for each in common
        if each.startswith(word) or each in slips or re.sub(r"\B[aeiou]", "", each) == word
    )
    return max(fitting, key=spoken.__getitem__, default=None)
