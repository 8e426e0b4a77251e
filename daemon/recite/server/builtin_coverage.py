"""How much of the notes the built-in writer can ask about, and examples of what it cannot."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from random import Random

from recite.core.citation import Citation
from recite.notes.folders import is_studied
from recite.notes.library import Library
from recite.notes.note import Fact, Note
from recite.questions.finders import candidates_in
from recite.questions.finders.asides import is_aside
from recite.server.parts import Parts
from recite.storage.catalogue import Record
from recite.storage.listing import open_listing
from recite.study.wording import counted

# So many passages give a share to within five points, 19 times in 20.
_SAMPLE = 400
# An estimate stands until this share of the notes has changed.
_DRIFT = 0.05
# A fact may run on from an earlier passage, as an answer does below its question.
_PASSAGES_OF_A_FACT = 3
_EXAMPLES = 2
# In characters: enough to teach something, and little enough to read at a glance.
_EXAMPLE_LENGTHS = range(60, 400)


@dataclass(frozen=True)
class BuiltinCoverage:
    """Of the passages that teach something, how many the built-in writer has a question for."""

    passages: int
    askable: int
    is_estimate: bool
    """Whether the counts are of a random sample."""
    examples: list[Citation]
    """Passages for which it has none."""
    summary: str


@dataclass(frozen=True)
class _Count:
    """A coverage, with the notes as they were when it was counted."""

    notes: frozenset[Record]
    coverage: BuiltinCoverage

    def holds_for(self, notes: frozenset[Record]) -> bool:
        changed = self.notes ^ notes
        quoted = {(each.folder, each.path) for each in self.coverage.examples}
        if any((each.folder.name, each.path) in quoted for each in changed):
            return False
        return len(changed) <= (_DRIFT * len(notes) if self.coverage.is_estimate else 0)


class CoverageCounter:
    """Counts when it is asked to, and again only when the notes have changed."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._lock = threading.Lock()
        self._latest: _Count | None = None
        self._checked_at: object = None

    def coverage(self) -> BuiltinCoverage | None:
        """None while the notes are being read, and if none of them teaches anything."""
        parts = self._parts
        if parts.indexer.reading:
            return None
        with self._lock:
            version = parts.bank.version(), parts.config()
            if not self._latest or version != self._checked_at:
                self._latest, self._checked_at = self._up_to_date(), version
            return self._latest.coverage if self._latest.coverage.passages else None

    def _up_to_date(self) -> _Count:
        parts, config = self._parts, self._parts.config()
        readable = (each for each in parts.catalogue.records() if each.digest and each.signature)
        notes = frozenset(each for each in readable if is_studied(config, each.folder, each.path))
        if self._latest and self._latest.holds_for(notes):
            return self._latest
        with open_listing(parts.home.bank) as listing:
            passages = listing.passage_counts()
        sizes = {each: passages[each.id] for each in sorted(notes, key=lambda each: each.id)}
        # A library of its own, so that the notes in use are not pushed out of the daemon's cache.
        with closing(Library(parts.home.extracted)) as library:
            return _Count(notes, count_coverage(library, sizes))


def count_coverage(library: Library, sizes: Mapping[Record, int]) -> BuiltinCoverage:
    """`sizes` gives the number of passages in each note."""
    askable, unasked, examples = 0, 0, []
    for note, position in _sampled(library, sizes):
        if _has_a_question(note, position):
            askable += 1
        elif teaching := _teaching(note, position):
            unasked += 1
            if example := _example(teaching):
                examples.append(example)
    is_estimate = sum(sizes.values()) > _SAMPLE
    summary = _in_words(askable, askable + unasked, is_estimate=is_estimate)
    return BuiltinCoverage(askable + unasked, askable, is_estimate, _best(examples), summary)


def _sampled(library: Library, sizes: Mapping[Record, int]) -> Iterator[tuple[Note, int]]:
    """Passages, by note and position. Each has the same chance, whatever the size of its note."""
    places = [(record, position) for record, size in sizes.items() for position in range(size)]
    drawn = Random(0).sample(range(len(places)), min(_SAMPLE, len(places)))
    for record, position in (places[each] for each in sorted(drawn)):
        note = library.try_read(record.folder, record.path)
        if note and position < len(note.passages):
            yield note, position


def _has_a_question(note: Note, position: int) -> bool:
    passages = note.passages[: position + 1][-_PASSAGES_OF_A_FACT:]
    return any(
        found.fact.span.overlaps(passages[-1].span)
        for passage in reversed(passages)
        for found in candidates_in(note, passage)
    )


def _teaching(note: Note, position: int) -> list[Fact]:
    """A passage's lines, without logistics, links and exercises, which no writer asks about."""
    passage = note.passages[position]
    facts = (Fact(note, passage, sentence) for sentence in passage.sentences)
    return [each for each in facts if not is_aside(each)]


def _example(teaching: Sequence[Fact]) -> Citation | None:
    """The start of a passage of prose, in as many whole sentences as can be read at a glance."""
    first, passage = teaching[0], teaching[0].passage
    if [each.sentence for each in teaching] != passage.prose:
        return None
    starts = (first.note.extended(first, by) for by in reversed(range(len(teaching))))
    quotable = (each for each in starts if len(each.span.of(each.note.text)) in _EXAMPLE_LENGTHS)
    return next((each.citation for each in quotable), None)


def _best(examples: Sequence[Citation]) -> list[Citation]:
    """The fullest, no two from one note."""
    by_length = sorted(examples, key=lambda each: len(each.quote))
    fullest = {(each.folder, each.path): each for each in by_length}
    return sorted(fullest.values(), key=lambda each: -len(each.quote))[:_EXAMPLES]


def _in_words(askable: int, passages: int, *, is_estimate: bool) -> str:
    share = f"{askable / max(passages, 1):.0%}"
    amount = f"{askable} of {counted(passages, 'passage')} in your notes ({share})"
    if is_estimate:
        amount = f"about {share} of the passages in your notes, going by {passages} drawn at random"
    return f"Without a language model, Recite finds something to ask in {amount}."
