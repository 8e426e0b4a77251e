"""Looking for what has become of a fact that is no longer there word for word."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from rapidfuzz import fuzz, process
from rapidfuzz.utils import default_process

from recite.core.note import Fact
from recite.core.question import Question
from recite.grading.keys import recalled
from recite.notes.loader import NoteLoader
from recite.notes.text.terms import terms
from recite.questions.edits.respelling import Corrections, corrections
from recite.storage.catalogue import Catalogue, NoteRecord, SavedNote

# Likeness out of 100. These only choose between stale and orphaned, and neither is ever asked.
_WORTH_A_LOOK = 45
_WORTH_ANOTHER_LOOK = 70
_EDITED_IN_PLACE = 60
_EDITED_ELSEWHERE = 85
_MOST_STARTS = 8
_MOST_RETELLINGS = 3
_MOST_ITEMS_GAINED = 20


@dataclass(frozen=True)
class LikelyEdit:
    """A text that may be the edited form of a fact, with their likeness out of 100."""

    fact: Fact
    likeness: float


class NewSentences:
    """The sentences that have just arrived in the notes.

    Only such a sentence can be an edit of another. A neighbour that was already there is not one,
    however like it.
    """

    def __init__(
        self, loader: NoteLoader, catalogue: Catalogue, saved: Sequence[SavedNote]
    ) -> None:
        self._loader = loader
        self._catalogue = catalogue
        self._saved = saved
        self._records = {each.record for each in saved}
        self._arrived = {found for each in saved for found in each.arrived}
        self._unheard_of = {found for each in saved for found in each.unheard_of}

    def notes_holding(self, question: Question) -> list[NoteRecord]:
        """The notes that were just saved and have the first sentence of its fact."""
        return [r for r in self._catalogue.holding_fact(question.fingerprint) if r in self._records]

    def possible_starts(self, question: Question) -> list[Fact]:
        """The sentences with which its fact may now begin."""
        opening = default_process(question.sentence.partition("\n")[0])
        least = _WORTH_ANOTHER_LOOK if question.lost else _WORTH_A_LOOK
        alike = process.extract(
            opening, self._texts, scorer=fuzz.ratio, score_cutoff=least, limit=_MOST_STARTS
        )
        places = [
            (record, question.fingerprint.split()[0]) for record in self.notes_holding(question)
        ]
        return self._facts_at(places + [place for _, _, place in alike])

    def edit(self, question: Question, starts: Iterable[Fact]) -> LikelyEdit | None:
        """The text most likely to be its fact in a changed form."""
        edits = (self._as_edit(question, self.extent(question, start)) for start in starts)
        return max(filter(None, edits), key=lambda edit: edit.likeness, default=None)

    def retellings(self, question: Question) -> list[Fact]:
        """New sentences that name most of what its own did, in whatever order and form."""
        named, key = set(terms(question.sentence)), set(terms(recalled(question)))
        fresh = self._unheard_of if question.lost else self._arrived
        shared = {
            place: len(named & theirs)
            for place, theirs in self._terms.items()
            if place[1] in fresh and key & theirs and 2 * len(named & theirs) >= len(named)
        }
        return self._facts_at(sorted(shared, key=lambda p: -shared[p])[:_MOST_RETELLINGS])

    def extent(self, question: Question, start: Fact) -> Fact:
        """A fact of several sentences reaches as far as they are its own, or new beside them."""
        own = question.fingerprint.split()
        if len(own) == 1:
            return start
        following = start.note.extended(start, len(own) + _MOST_ITEMS_GAINED).rest
        kept = takewhile(
            lambda s: s.fingerprint in own or s.fingerprint in self._arrived, following
        )
        within = [
            each for each in kept if each.fingerprint in own or each in start.passage.sentences
        ]
        return start.note.extended(start, following.index(within[-1]) + 1 if within else 0)

    def _facts_at(self, places: Iterable[tuple[NoteRecord, str]]) -> list[Fact]:
        return [
            fact
            for record, fingerprint in places
            if (note := self._loader.try_read(record.folder, record.path))
            for fact in note.find(fingerprint)
        ]

    @cached_property
    def _terms(self) -> dict[tuple[NoteRecord, str], set[str]]:
        return {place: set(terms(text)) for place, text in self._texts.items()}

    @cached_property
    def _texts(self) -> dict[tuple[NoteRecord, str], str]:
        """Only the text is kept, since a whole vault can arrive at once."""
        return {
            (saved.record, fact.fingerprint): default_process(fact.text)
            for saved in self._saved
            if saved.arrived
            and (note := self._loader.try_read(saved.record.folder, saved.record.path))
            for fact in note.facts()
            if fact.fingerprint in saved.arrived
        }

    def _as_edit(self, question: Question, fact: Fact) -> LikelyEdit | None:
        old, new = set(question.fingerprint.split()), set(fact.fingerprint.split())
        fresh = self._unheard_of if question.lost else self._arrived
        if not (new - old) & fresh and len(old & new) * 2 <= len(old):
            return None
        texts = default_process(question.sentence), default_process(fact.text)
        likeness = (fuzz.ratio(*texts) + fuzz.token_set_ratio(*texts)) / 2
        is_in_place = (fact.note.folder, fact.note.path) == (
            question.folder,
            question.citation.path,
        )
        least = _EDITED_IN_PLACE if is_in_place and not question.lost else _EDITED_ELSEWHERE
        return LikelyEdit(fact, likeness) if likeness >= least else None


def respellings(question: Question, starts: Iterable[Fact]) -> Iterator[tuple[Fact, Corrections]]:
    """A full stop more or less changes the number of sentences, and nothing else."""
    others = question.fingerprint.count(" ")
    for start in starts:
        for by in dict.fromkeys([others, others + 1, max(others - 1, 0)]):
            fact = start.note.extended(start, by)
            if (fixes := corrections(question.sentence, fact.text)) is not None:
                yield fact, fixes
                break
