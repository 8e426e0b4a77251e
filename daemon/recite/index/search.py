"""Hybrid search: by keyword always, and by meaning when the model is there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from recite.grounding.terms import terms
from recite.index.table import PassageTable
from recite.models.encoder import Encoder, Vectors
from recite.notes.note import Fact, Note, note_or_none
from recite.notes.passages import Passage
from recite.store.catalogue import Catalogue

_DEPTH = 50
_RANK_OFFSET = 60  # reciprocal rank fusion's customary constant


@dataclass(frozen=True)
class Hit:
    fact: Fact
    score: float


class Search:
    def __init__(self, catalogue: Catalogue, table: PassageTable, encoder: Encoder) -> None:
        self._catalogue = catalogue
        self._table = table
        self._encoder = encoder

    def find(self, text: str, limit: int) -> list[Hit]:
        """The best passages as their files stand now, each cited by its most telling sentence."""
        depth = max(_DEPTH, limit)
        rankings = [self._table.by_keyword(text, depth)]
        vectors = self._encoder.embed([text])
        meaning = None if vectors is None else vectors[0]
        if meaning is not None:
            rankings.append(self._table.by_meaning(meaning, depth))
        hits = (
            Hit(self._best_fact(note, passage, text, meaning), score)
            for key, score in _fuse(rankings)
            for note, passage in self._places(key)
        )
        return list(islice(hits, limit))

    def mentions(self, word: str) -> bool:
        """Whether some form of the word is anywhere in the notes."""
        return bool(self._table.by_keyword(word, 1))

    def _places(self, key: str) -> Iterator[tuple[Note, Passage]]:
        for record in self._catalogue.holding_passage(key):
            note = note_or_none(record.folder, record.path)
            if note and (passage := note.passage(key)):
                yield note, passage

    def _best_fact(self, note: Note, passage: Passage, text: str, meaning: Vectors | None) -> Fact:
        """The sentence that shares most terms with the search; among equals, the most alike."""
        wanted = set(terms(text))
        shared = [len(wanted.intersection(terms(each.text))) for each in passage.sentences]
        best = [
            s for s, count in zip(passage.sentences, shared, strict=True) if count == max(shared)
        ]
        if meaning is not None and len(best) > 1:
            vectors = self._encoder.embed([each.text for each in best])
            if vectors is not None:
                return Fact(note, passage, best[int((vectors @ meaning).argmax())])
        return Fact(note, passage, best[0])


def _fuse(rankings: Sequence[Sequence[str]]) -> list[tuple[str, float]]:
    """Reciprocal rank fusion, scaled so that first place in every ranking scores 1."""
    scores: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, key in enumerate(ranking):
            scores[key] += _RANK_OFFSET / (_RANK_OFFSET + rank) / len(rankings)
    return sorted(scores.items(), key=lambda item: -item[1])
