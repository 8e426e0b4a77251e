"""Finding the stretches of a recollection that are nearest to each point, with no entailment."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from recite.models.encoders import Vectors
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
    embed: Callable[[Sequence[str]], Vectors],
) -> list[list[Match]]:
    """For each point, the nearest stretch of each of the two nearest sentences."""
    texts = [each.text for each in stretches]
    nearness = (embed(points) @ embed(texts).T + _shared_words(points, texts)) / 2
    second, first = np.sort(np.vstack([nearness, np.zeros(len(texts))]), axis=0)[-2:]
    lead = nearness - np.where(nearness == first, second, first)
    places = np.array([each.place for each in stretches])
    wanted = min(2, len(set(places)))

    def matches(row: int) -> Iterator[Match]:
        left = nearness[row].copy()
        for _ in range(wanted):
            at = row, int(left.argmax())
            yield Match(stretches[at[1]], float(nearness[at]), float(lead[at]))
            left[places == places[at[1]]] = -np.inf

    return [list(matches(row)) for row in range(len(points))]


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


def _shared_words(points: Sequence[str], texts: Sequence[str]) -> Vectors:
    """By point and text, their Dice coefficient. A word that few points have counts for more."""
    theirs = [set(terms(each)) for each in points]
    counts = Counter(term for each in theirs for term in each)
    known = {term: column for column, term in enumerate(counts)}
    weights = np.array([1 / math.sqrt(count) for count in counts.values()], np.float32)
    ours = [set(terms(each)) for each in texts]
    spelt = {term: _as_in_the_notes(term, known) for term in set().union(*ours)}
    ours = [{spelt[term] for term in each} for each in ours]

    def table(rows: Sequence[set[str]]) -> Vectors:
        cells = np.zeros((len(rows), len(known)), np.float32)
        for row, found in enumerate(rows):
            cells[row, [known[term] for term in found if term in known]] = 1
        return cells

    wanted, said = table(theirs) * weights, table(ours)
    unknown = np.array([len(each - known.keys()) for each in ours]) * _WEIGHT_OF_AN_OWN_WORD
    sizes = wanted.sum(axis=1, keepdims=True) + said @ weights + unknown
    return np.asarray(2 * wanted @ said.T / sizes, np.float32)


def _as_in_the_notes(term: str, known: dict[str, int]) -> str:
    """The term that a misspelt or shortened one stands for."""
    if term in known or is_number(term) or len(term) < _SHORTEST_ROOT:
        return term
    if alike := process.extractOne(term, known.keys(), scorer=fuzz.ratio, score_cutoff=_ALIKE):
        return alike[0]
    return next((each for each in known if each.startswith(term)), term)
