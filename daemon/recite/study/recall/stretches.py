"""Finding the stretches of a recollection that are nearest to each point, with no entailment."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from recite.core.vector import Vector, similarity
from recite.notes import sentences
from recite.notes.text.terms import is_number, terms, words
from recite.notes.text.vocabulary import POINTERS

_BETWEEN_CLAUSES = re.compile(
    r"((?<!\d),\s*|,\s+|[;，；、]\s*|\s+(?=\()|(?<=\))\s+|\s+(?=(?:and|but|so|et|mais|und|aber)\s))"
)
_AFTER_A_LABEL = re.compile(r"[:：]| [-–—] ")
_BULLET = re.compile(r"^[-*•>#]+\s+")
_MOST_CLAUSES = 4
_MOST_WORDS = 14  # in a clause; text with no punctuation is cut so
_ALIKE, _SHORTEST_ROOT = 80, 4  # out of 100, and in letters
_WEIGHT_OF_AN_OWN_WORD = 0.5


@dataclass(frozen=True)
class RecalledClauses:
    """A few clauses in a row, from one sentence of the recollection."""

    text: str
    sentence: str
    before: str
    """The sentence before."""
    heading: str
    """The heading or lead-in of the note that the student wrote it under, if any."""
    place: int
    """Of its sentence."""

    @property
    def in_context(self) -> str:
        """Its sentence, after the one before if that may name what this one calls "it"."""
        leans_back = self.before and not POINTERS.isdisjoint(words(self.sentence)[:2])
        return sentences.as_prose(self.before, self.sentence) if leans_back else self.sentence

    @property
    def with_heading(self) -> str:
        return self.text if self.text.startswith(self.heading) else f"{self.heading}: {self.text}"

    def overlaps(self, other: "RecalledClauses") -> bool:
        """Whether one of them lies within the other."""
        return self.place == other.place and (self.text in other.text or other.text in self.text)


@dataclass(frozen=True)
class Match:
    """A stretch, and how near it is to one point."""

    stretch: RecalledClauses
    nearness: float
    """Half by embedding and half by shared words, from 0 to 1."""
    lead: float
    """Its nearness, less that of the nearest other point."""


def stretches_of(text: str, headings: Iterable[str]) -> list[RecalledClauses]:
    """In the order of writing. `headings` are those that the note has over its points."""
    names = {tuple(terms(each)) for each in headings} - {()}
    found: list[RecalledClauses] = []
    heading = before = ""
    for place, sentence in enumerate(_sentences(text)):
        opening, *rest = _AFTER_A_LABEL.split(sentence)
        if tuple(terms(opening)) in names:
            heading = opening
        elif rest or not sentence:
            heading = ""
        runs = filter(terms, dict.fromkeys(_runs(sentence)))
        found += [RecalledClauses(run, sentence, before, heading, place) for run in runs]
        before = sentence
    return found


def nearest(
    points: Sequence[str],
    stretches: Sequence[RecalledClauses],
    embed: Callable[[Sequence[str]], list[Vector]],
) -> list[list[Match]]:
    """For each point, the nearest stretch of each of the two nearest sentences."""
    texts = [each.text for each in stretches]
    said = embed(texts)
    nearness = [
        [(similarity(point, text) + share) / 2 for text, share in zip(said, shares, strict=True)]
        for point, shares in zip(embed(points), _shared_words(points, texts), strict=True)
    ]
    best_two = [heapq.nlargest(2, [*column, 0.0]) for column in zip(*nearness, strict=True)]

    def matches(row: Sequence[float]) -> list[Match]:
        by_sentence: dict[int, Match] = {}
        for at in sorted(range(len(row)), key=lambda at: -row[at]):
            first, second = best_two[at]
            lead = row[at] - (second if row[at] == first else first)
            by_sentence.setdefault(stretches[at].place, Match(stretches[at], row[at], lead))
            if len(by_sentence) == 2:
                break
        return list(by_sentence.values())

    return [matches(row) for row in nearness]


def _sentences(text: str) -> Iterator[str]:
    """A blank line gives an empty one."""
    for line in text.splitlines():
        found = [_BULLET.sub("", span.of(line).strip()) for span in sentences.split(line)]
        yield from found or [""]


def _runs(sentence: str) -> Iterator[str]:
    pieces = _BETWEEN_CLAUSES.split(sentence)
    clauses = [
        piece
        for clause, joint in zip(pieces[::2], [*pieces[1::2], ""], strict=True)
        for piece in re.findall(rf"\s*(?:\S+\s*){{1,{_MOST_WORDS}}}", clause + joint)
    ]
    for start in range(len(clauses)):
        for end in range(start + 1, min(start + _MOST_CLAUSES, len(clauses)) + 1):
            yield "".join(clauses[start:end]).strip(" ,;，；、")


def _shared_words(points: Sequence[str], texts: Sequence[str]) -> Iterator[list[float]]:
    """By point and text, their Dice coefficient. A word that few points have counts for more."""
    theirs = [set(terms(each)) for each in points]
    counts = Counter(term for each in theirs for term in each)
    weights = {term: 1 / math.sqrt(count) for term, count in counts.items()}
    ours = [set(terms(each)) for each in texts]
    spelt = {term: _as_in_the_notes(term, counts) for term in set().union(*ours)}
    ours = [{spelt[term] for term in each} for each in ours]

    def weight(found: set[str]) -> float:
        return sum(weights.get(term, _WEIGHT_OF_AN_OWN_WORD) for term in found)

    sizes = [weight(each) for each in ours]
    for wanted in theirs:
        size = weight(wanted)
        yield [2 * weight(wanted & said) / (size + n) for said, n in zip(ours, sizes, strict=True)]


def _as_in_the_notes(term: str, known: dict[str, int]) -> str:
    """The term that a misspelt or shortened one stands for."""
    if term in known or is_number(term) or len(term) < _SHORTEST_ROOT:
        return term
    if alike := process.extractOne(term, known.keys(), scorer=fuzz.ratio, score_cutoff=_ALIKE):
        return alike[0]
    return next((each for each in known if each.startswith(term)), term)
