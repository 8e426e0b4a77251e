"""A student's question as the words that matter in it, and what kind of answer it wants."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from recite.core.caches import until_idle
from recite.notes.text.dictionary import everyday_words
from recite.notes.text.forms import american, is_slip, same_word
from recite.notes.text.language import likeliest_language
from recite.notes.text.terms import UNSPACED, content_words, fold, has_run, stem, stems, words
from recite.notes.text.vocabulary import QUESTION_WORDS
from recite.notes.text.word_lists import word_set
from recite.search.ask.aspects import ASPECTS
from recite.search.ask.spelling import Speller
from recite.search.search import Search

# These say what to do with a topic, and are too rare in speech for their frequency to show it.
_COMMANDS = word_set(
    "explain describe define definition meaning summarise summarize summary outline compare "
    "contrast between diff difference differences different differ vs versus"
)
_BETWEEN_SIDES = re.compile(r"\b(?:vs|versus|v|and|or|with|from|to|und|oder|et|ou|y|e|o)\b|[&和与]")
_COMPARES = re.compile(
    r"\b(?:vs?|versus)\b|\b(?:compar|dif+er|diff\b|contrast|untersch|vergleich)|区别|比较"
)
_WANTS_A_REASON = re.compile(r"\bwhy\b|\bhow (?:do|does|to)\b|\bwhat happens\b")
_WANTS_A_DETAIL = re.compile(
    r"^(?:who|when|where)\b|\bhow (?:many|much|long|old)\b|\b(?:what|which) year"
)
_HOW_MANY = re.compile(r"\bhow \w+", re.IGNORECASE)
_AFTER_A_PREFIX = re.compile(r"\b([^\W\d]{2}|[Nn]on)-(?=[^\W\d]{4})")
_UNSPACED = re.compile(f"[{UNSPACED}]+")
# Shares of all words spoken. A word's weight climbs from the first of these to the last.
_COMMONEST, _RAREST = 1e-3, 1e-6
# These were set on the same questions as the weights in `choosing`.
_LEAST_WEIGHT, _ASPECT_WEIGHT, _SYMBOL_WEIGHT, _STEEPNESS = 0.05, 0.3, 0.3, 1.5
_SAME_STEM, _RELATED, _NEARLY_ALL = 0.9, 0.7, 0.85
# In letters.
_LONGEST_SYMBOL, _LONGEST_PREFIX = 2, 3
_SHORTEST_ROOT, _SHORTEST_IN_A_COMPOUND = 3, 5


@dataclass(frozen=True)
class WeightedQuery:
    """A question, and how much each of its words counts."""

    text: str
    weights: Mapping[str, float]

    @property
    def asks_for_a_fact(self) -> bool:
        """Whether it is a whole question, as opposed to a topic or a command."""
        has_mark = self.text.rstrip().endswith(("?", "？")) or bool(_UNSPACED.search(self.text))
        return has_mark or not QUESTION_WORDS.isdisjoint(words(self.text))

    @property
    def asks_for_a_reason(self) -> bool:
        """Whether it wants an explanation, which no few words of a sentence give."""
        return bool(_WANTS_A_REASON.search(fold(self.text)))

    @property
    def asks_for_an_account(self) -> bool:
        """Whether it is a why, a how, a topic or a command, which one sentence seldom settles."""
        return self.asks_for_a_reason or not self.asks_for_a_fact

    @property
    def asks_for_a_detail(self) -> bool:
        """Whether it wants a person, time, place or amount, which a line on its topic may lack."""
        return bool(_WANTS_A_DETAIL.search(fold(self.text)))

    @property
    def compares(self) -> bool:
        return bool(_COMPARES.search(fold(self.text)))

    def share_in(self, *texts: str) -> float:
        """How much of it the texts have between them, from 0 to 1."""
        found = sum(weight * presence(word, *texts) for word, weight in self.weights.items())
        return found / sum(self.weights.values()) if found else 0.0

    def is_all_in(self, text: str) -> bool:
        """Whether the text has every word of it that counts for much."""
        return self.share_in(text) >= _NEARLY_ALL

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
        missing, asked = self.missing_from(*texts), words(_HOW_MANY.sub("", self.text))
        others = {word for text in texts for word in _keywords(text)}.difference(asked)
        named = [pair for name in names for pair in pairwise(_keywords(name))]
        return any(_differ_in_prefix(word, other) for word in missing for other in others) or any(
            ours[at] in missing
            and _is_symbol(ours[at]) == _is_symbol(theirs[at]) == at
            and not presence(theirs[at], self.text)
            and same_word(ours[1 - at], theirs[1 - at])
            for ours, theirs, at in product(pairwise(asked), named, (0, 1))
        )

    def sides(self) -> Iterator[tuple["WeightedQuery", "WeightedQuery"]]:
        """Each way of reading it as two things to be compared."""
        text = fold(self.text)
        for joint in _BETWEEN_SIDES.finditer(text):
            left, right = self._part(text[: joint.start()]), self._part(text[joint.end() :])
            if left.weights and right.weights:
                yield left, right

    def without(self, other: "WeightedQuery") -> "WeightedQuery":
        return WeightedQuery(self.text, self.missing_from(other.text))

    def _part(self, text: str) -> "WeightedQuery":
        return WeightedQuery(
            text, {w: self.weights[w] for w in _keywords(text) if w in self.weights}
        )


def read_query(typed: str, search: Search) -> WeightedQuery:
    """Put its spelling right, and weigh each word by how rare it is in everyday speech."""
    found = " ".join(search.about(typed))
    language = likeliest_language(f"{typed} {found}")
    speller = Speller(search, typed, frozenset(words(found)), language)
    text, spoken = speller.respelt(), everyday_words(language)

    def weight(word: str) -> float:
        """A letter or two may be a name from the notes, as UV is, and are otherwise shorthand."""
        share = spoken.get(word) or spoken.get(american(word)) or _RAREST
        rarity = max(0, math.log(share / _COMMONEST) / math.log(_RAREST / _COMMONEST))
        is_a_name = len(word) > 1 and word.isalpha() and word in speller.nearby
        most = _SYMBOL_WEIGHT * (1 + is_a_name) if _is_symbol(word) else 1.0
        most = _ASPECT_WEIGHT if word in ASPECTS else most
        return float(min(most, max(_LEAST_WEIGHT, rarity**_STEEPNESS)))

    return WeightedQuery(
        text, {word: weight(word) for word in _keywords(text) if word not in _COMMANDS}
    )


def presence(word: str, *texts: str) -> float:
    """1 if a text has some form of the word, and less if it has only a related one."""
    return max((_presence(word, text) for text in texts), default=0.0)


@until_idle
@lru_cache(maxsize=20_000)
def _presence(word: str, text: str) -> float:
    others, root = _keywords(text), _root(word)
    if kin := [other for other in others if root == _root(other)]:
        # The stemmer also takes operant for operating.
        return 1.0 if any(same_word(word, other) for other in kin) else _SAME_STEM
    if word in ASPECTS and not ASPECTS[word].isdisjoint(others):
        return _SAME_STEM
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
    is_long = len(word) != len(other) and len(short) > _SHORTEST_IN_A_COMPOUND + 1
    if is_long and long.startswith(short[:-1]):
        return True
    is_compound = len(short) >= _SHORTEST_IN_A_COMPOUND and long.find(short) > _LONGEST_PREFIX
    return is_compound or same_word(word, other) or is_slip(other, word)


def _differ_in_prefix(word: str, other: str) -> bool:
    """As aerobic and anaerobic do, or exothermic and endothermic."""
    endings = [{each[cut:] for cut in range(_LONGEST_PREFIX + 2)} for each in (word, other)]
    shared = max(endings[0] & endings[1], key=len, default="")
    return len(shared) > _SHORTEST_IN_A_COMPOUND + (shared not in {word, other})


def _is_symbol(word: str) -> bool:
    return word.isascii() and len(word) <= _LONGEST_SYMBOL
