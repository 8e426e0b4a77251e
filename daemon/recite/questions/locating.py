"""Finding a fact in the notes: by its fingerprint, or by a quote that may be inexact.

A quote is matched word by word, since a score for the whole would let a changed number through.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from recite.core.citation import Citation
from recite.core.document import Span
from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.core.question import Question, State
from recite.notes.loader import NoteLoader
from recite.notes.text.forms import is_slip, same_word
from recite.notes.text.terms import words
from recite.notes.text.vocabulary import ARTICLES, NEGATIONS
from recite.storage.catalogue import Catalogue

LONGEST_QUOTE = 4000
_MOST_SENTENCES = 24
_WORDS_TO_A_SLIP = 4
_MOST_SLIPS = 4
_SHORTEST_MISTYPED = 5
_VOWELS = frozenset("aeiou")
_NEARLY_NOT = frozenset({"rarely", "hardly", "seldom", "barely", "scarcely", "only"})
_NEGATING = frozenset({"a", "an", "un", "in", "im", "ir", "il", "non", "dis", "anti"})
_COMPARISON = re.compile(r"(?<=\S )[<>](?= )|[≤≥≠]")


def current_fact(loader: NoteLoader, question: Question) -> Fact | None:
    """The fact of an active question, if its file holds it at this moment."""
    note = loader.try_read(question.folder, question.citation.path)
    if note and question.state is State.ACTIVE:
        return _nearest(note, question.fingerprint, question.citation)
    return None


def find_fact(
    loader: NoteLoader, catalogue: Catalogue, fingerprint: str, near: Citation | None = None
) -> Fact | None:
    """In whichever note holds it. That of `near` is tried first, which spares reading the rest."""
    records = catalogue.holding_fact(fingerprint)
    if near:
        records.sort(key=lambda each: (each.folder.name, each.path) != (near.folder, near.path))
    notes = (loader.try_read(record.folder, record.path) for record in records)
    return next(filter(None, (_nearest(note, fingerprint, near) for note in notes if note)), None)


def locate(quote: str, note: Note, passage: Passage) -> list[Fact]:
    """Each run of whole sentences that holds the quote, in the passage or reaching out of it."""
    reach = Span(passage.span.start - 2 * len(quote), passage.span.end + 2 * len(quote))
    facts = [fact for fact in note.facts() if fact.sentence.span.overlaps(reach)]
    quoted, found = _words(quote), {}
    for pieces in (_as_shown(facts), _as_written(facts)):
        placed = [(word, place) for text, place in pieces for word in _words(text)]
        for start, end in _Matcher(quoted, [word for word, _ in placed]).runs():
            places = [place for _, place in placed[start:end] if place is not None]
            # What lies between sentences may be a comment, which is no part of the notes.
            if 2 * len(places) >= end - start and places[-1] - places[0] < _MOST_SENTENCES:
                fact = note.extended(facts[places[0]], places[-1] - places[0])
                found[fact.span] = fact
    return list(found.values())


def is_same_text(one: str, other: str) -> bool:
    """Whether two texts differ by no more than a quote may."""
    ours, theirs = _words(one), _words(other)
    return ours == theirs or (0, len(theirs)) in _Matcher(ours, theirs).runs()


@dataclass(frozen=True)
class _Matcher:
    quoted: Sequence[str]
    text: Sequence[str]

    def runs(self) -> Iterator[tuple[int, int]]:
        slips = min(len(self.quoted) // _WORDS_TO_A_SLIP, _MOST_SLIPS)
        for start in range(len(self.text)):
            if (end := self._end(0, start, slips)) and end > start:
                yield start, end

    def _end(self, at: int, place: int, slips: int) -> int | None:
        """Where in the text the rest of the quote ends, if it goes on from this place."""
        quoted, text = self.quoted, self.text
        while at < len(quoted) and place < len(text) and quoted[at] == text[place]:
            at, place = at + 1, place + 1
        if at == len(quoted):
            return place
        ends = (
            self._end(at + ours, place + theirs, slips - cost)
            for ours, theirs, cost in self._ways_past(at, place)
            if cost <= slips
        )
        return next(filter(None, ends), None)

    def _ways_past(self, at: int, place: int) -> Iterator[tuple[int, int, int]]:
        """How many words of the quote and of the text to step over, and how many slips that is."""
        ours, theirs = self.quoted[at : at + 2], self.text[place : place + 2]
        if theirs and ours[0].isalpha() and theirs[0].isalpha():
            typed, word = ours[0], theirs[0]
            if typed == "".join(theirs):
                yield 1, len(theirs), 0
            if word == "".join(ours):
                yield len(ours), 1, 0
            if _is_mistyped(typed, word, self.text) or self._is_cut_short(at, word):
                yield 1, 1, 1
        if at and theirs and theirs[0].isalpha() and theirs[0] not in NEGATIONS | _NEARLY_NOT:
            yield 0, 1, 1 if theirs[0] in ARTICLES else 2
        if ours[0] in ARTICLES:
            yield 1, 0, 1

    def _is_cut_short(self, at: int, word: str) -> bool:
        """A fragment may begin or end within a word."""
        typed = self.quoted[at]
        if at == 0:
            return word.endswith(typed) and word.removesuffix(typed) not in _NEGATING
        return at == len(self.quoted) - 1 and word.startswith(typed)


def _is_mistyped(typed: str, word: str, known: Collection[str]) -> bool:
    """Not another word of the note, nor one that differs as alkene does from alkane."""
    if not NEGATIONS.isdisjoint((typed, word)):
        return False
    if same_word(typed, word):
        return True
    if OSA.distance(typed, word) > 1 or typed in known:
        return False
    if is_slip(typed, word) or is_slip(word, typed) or sorted(typed) == sorted(word):
        return True
    changed = next(({a, b} for a, b in zip(typed, word, strict=False) if a != b), set())
    is_other_vowel = len(typed) == len(word) and changed <= _VOWELS
    return len(word) >= _SHORTEST_MISTYPED and typed[0] == word[0] and not is_other_vowel


def _as_shown(facts: Sequence[Fact]) -> Iterator[tuple[str, int | None]]:
    return ((fact.sentence.text, place) for place, fact in enumerate(facts))


def _as_written(facts: Sequence[Fact]) -> Iterator[tuple[str, int | None]]:
    """With the markup, list numbers and headings that a quote copied from the file would have."""
    end = facts[0].note.text.rfind("\n", 0, facts[0].span.start) + 1 if facts else 0
    for place, fact in enumerate(facts):
        yield fact.note.text[end : fact.span.start], None
        yield fact.span.of(fact.note.text), place
        end = fact.span.end


def _words(text: str) -> list[str]:
    """A comparison's sign becomes a number, so that it is held to as strictly."""
    return words(_COMPARISON.sub(lambda sign: f" {ord(sign[0])} ", text))


def _nearest(note: Note, fingerprint: str, was: Citation | None) -> Fact | None:
    """Of several identical sentences, the one most like where it was last seen."""

    def distance(fact: Fact) -> tuple[bool, int]:
        now, then = fact.citation, was or fact.citation
        return now.heading != then.heading, abs(_position(now) - _position(then))

    return min(note.find(fingerprint), key=distance, default=None)


def _position(citation: Citation) -> int:
    return citation.line_start or citation.page or 0
