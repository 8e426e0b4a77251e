"""Search: by keyword and by meaning, fused, and then reranked if it is in English."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from recite.core.document import tidy
from recite.core.errors import RequestError
from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.core.subject import Subject
from recite.core.vector import similarity
from recite.models.registry import ModelRegistry
from recite.notes.loader import NoteLoader
from recite.notes.text.language import Language, is_english, language_of
from recite.notes.text.terms import terms
from recite.search.table import PassageTable
from recite.storage.catalogue import Catalogue, NoteRecord

_DEPTH = 50
_RERANKED = 12
_FEW = 8
# A search in one subject first looks so many times as deep in all of them.
_DEEPER = 20
_RANK_OFFSET = 60  # reciprocal rank fusion's customary constant

_Ranking = Callable[[int, Collection[str] | None], list[str]]
"""The keys of so many of the best passages, among some or all."""


@dataclass(frozen=True)
class Hit:
    """A passage that a search found, with its scores."""

    note: Note
    passage: Passage
    score: float
    """From 0 to 1, and comparable only within one search."""
    relevance: float | None = None
    """The reranker's logit, which is comparable between searches."""


@dataclass(frozen=True)
class Search:
    """Finds passages by keyword and by meaning, and reads them from the notes as they are now."""

    loader: NoteLoader
    catalogue: Catalogue
    table: PassageTable
    models: ModelRegistry

    def find(self, text: str, limit: int, subject: str | None = None) -> list[Hit]:
        """The best passages, as their files stand now."""
        return self.reranked(text, self._shortlist(text, limit, subject))[:limit]

    def finds(self, text: str, passage: Passage, limit: int) -> bool:
        """Whether `find` would give this passage. It reranks only until that is settled."""
        hits = self._shortlist(text, limit, None)
        rivals = [hit.passage for hit in hits if hit.passage.key != passage.key]
        if len(rivals) == len(hits) or len(hits) <= limit:
            return len(rivals) < len(hits)
        score = partial(self.models.reranker.scores, text)
        if not _can_rerank(text, hits) or not (own := score([passage.text])):
            return any(hit.passage.key == passage.key for hit in hits[:limit])
        beaten = (rival for rival in reversed(rivals) if (score([rival.text]) or own) <= own)
        to_beat = len(hits) - limit
        return len(list(islice(beaten, to_beat))) == to_beat

    def has_caught_up_with(self, passage: Passage) -> bool:
        """Whether the passage is in the index, and nothing there still waits for its vector."""
        is_in = passage.key in self.table and self.catalogue.holding_passage(passage.key)
        return bool(is_in) and not self.table.unembedded_count

    def with_words(self, text: str, path: str | None = None) -> Iterator[tuple[Note, Passage]]:
        """The passages that have most of these words, in every note or in those at a path."""
        named = [each for each in self.catalogue.records() if _is_at(each, path)] if path else None
        among = None if named is None else self.catalogue.keys_of(named)
        for key in self.table.by_keyword(text, _RERANKED, among):
            for record in self.catalogue.holding_passage(key):
                if named is None or record in named:
                    note = self.loader.try_read(record.folder, record.path)
                    if note and (passage := note.passage(key)):
                        yield note, passage

    def by_meaning(self, text: str, limit: int, subject: str | None = None) -> list[str]:
        embedder = self.models.embedder()
        vectors = embedder.embed([text], as_query=True)
        if vectors is None:
            return []
        rank = partial(self.table.by_meaning, embedder.identity, vectors[0])
        return self._ranked(rank, limit, subject)

    def hits(
        self, scored: Iterable[tuple[str, float]], subject: str | None = None
    ) -> Iterator[Hit]:
        """Each passage in the first note that still holds it."""
        for key, score in scored:
            for record in self.catalogue.holding_passage(key):
                if subject is None or _is_in(record, subject):
                    note = self.loader.try_read(record.folder, record.path)
                    if note and (passage := note.passage(key)):
                        yield Hit(note, passage, score)
                        break

    def reranked(self, text: str, hits: list[Hit]) -> list[Hit]:
        if not _can_rerank(text, hits):
            return hits
        logits = self.models.reranker.scores(text, [hit.passage.text for hit in hits])
        if logits is None:
            return hits
        judged = (
            replace(hit, score=1 / (1 + math.exp(-logit)), relevance=logit)
            for hit, logit in zip(hits, logits, strict=True)
        )
        return sorted(judged, key=lambda hit: -hit.score)

    def best_fact(self, hit: Hit, text: str) -> Fact:
        """The sentence that shares most terms with the search; among equals, the most alike."""
        wanted, sentences = set(terms(text)), hit.passage.sentences
        shared = [len(wanted.intersection(terms(each.text))) for each in sentences]
        best = [each for each, count in zip(sentences, shared, strict=True) if count == max(shared)]
        texts = [text, *(each.text for each in best)]
        if best[1:] and (vectors := self.models.english.embed(texts)):
            likeness = [similarity(vectors[0], each) for each in vectors[1:]]
            return Fact(hit.note, hit.passage, best[likeness.index(max(likeness))])
        return Fact(hit.note, hit.passage, best[0])

    def mentions(self, word: str) -> bool:
        """Whether some form of the word is anywhere in the notes."""
        return bool(self.table.by_keyword(word, 1))

    def about(self, text: str) -> list[str]:
        """The text of a few passages that use these words."""
        return [hit.passage.text for hit in self.hits(fuse([self.table.by_keyword(text, _FEW)]))]

    def subjects(self) -> list[Subject]:
        records = (each for each in self.catalogue.records() if each.digest)
        return sorted({each.folder.subject_of(each.path) for each in records})

    def keys_of(self, subject: str) -> set[str]:
        return self.catalogue.keys_of(self.of_subject(subject, self.catalogue.records()))

    def of_subject(self, subject: str, among: Iterable[NoteRecord]) -> list[NoteRecord]:
        """The notes of a subject. It is an error if there are none."""
        if records := [each for each in among if _is_in(each, subject)]:
            return records
        raise RequestError(
            f"There is no subject called {subject}.",
            f"Your subjects are: {', '.join(self.subjects()) or 'none yet'}.",
        )

    def _shortlist(self, text: str, limit: int, subject: str | None) -> list[Hit]:
        depth = max(_DEPTH, limit)
        rankings = [self._ranked(partial(self.table.by_keyword, text), depth, subject)]
        # An English embedder adds little but noise to a search in another language.
        if self.models.embedder() is not self.models.english or self._is_english(text, rankings[0]):
            rankings.append(self.by_meaning(text, depth, subject))
        return list(islice(self.hits(fuse(rankings), subject), max(limit, _RERANKED)))

    def _ranked(self, rank: _Ranking, limit: int, subject: str | None) -> list[str]:
        """Naming every passage of a large subject to the table is slow, so that comes last."""
        if subject is None:
            return rank(limit, None)
        deep, holders = rank(limit * _DEEPER, None), self.catalogue.holding_passage
        ours = (key for key in deep if any(_is_in(each, subject) for each in holders(key)))
        found = list(islice(ours, limit))
        is_complete = len(found) == limit or (found and len(deep) < limit * _DEEPER)
        return found if is_complete else rank(limit, self.keys_of(subject))

    def _is_english(self, text: str, keys: Sequence[str]) -> bool:
        """A few keywords do not show their language, so the passage that they match decides."""
        if is_english(text):
            return True
        match = next(self.hits((key, 0) for key in keys), None)
        return not match or _is_in_english(match)


def fuse(rankings: Sequence[Sequence[str]]) -> list[tuple[str, float]]:
    """Reciprocal rank fusion, scaled so that first place in every ranking scores 1."""
    scores: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, key in enumerate(ranking):
            scores[key] += _RANK_OFFSET / (_RANK_OFFSET + rank) / len(rankings)
    return sorted(scores.items(), key=lambda item: -item[1])


def _can_rerank(text: str, hits: Sequence[Hit]) -> bool:
    return bool(hits) and (is_english(text) or _is_in_english(hits[0]))


def _is_in_english(hit: Hit) -> bool:
    """A table or a terse list does not show its language, so the rest of its note decides."""
    return is_english(hit.passage.text) or language_of(hit.note.text) is Language.ENGLISH


def _is_at(record: NoteRecord, path: str) -> bool:
    """A path may be given from any folder above the file, with either kind of slash."""
    ending = "/" + tidy(path).replace("\\", "/").removeprefix("./").lstrip("/").casefold()
    homes = record.folder.root.as_posix(), record.folder.name
    return any(tidy(f"/{home}/{record.path}").casefold().endswith(ending) for home in homes)


def _is_in(record: NoteRecord, subject: str) -> bool:
    return record.folder.subject_of(record.path) == subject
