"""The LanceDB table: one row for each distinct passage, with its text and its vector.

Rows are keyed by content and say nothing of where a passage stands. The catalogue knows that, so
moving text, or renaming a file, never touches this table. The vector column is tagged with its
embedder and filled in afterwards, so keyword search never waits for a model.
"""

from collections.abc import Collection, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from lancedb.expr import col
from lancedb.query import MatchQuery

from recite.models.encoders import Vectors
from recite.search.custody import Custody
from recite.search.dataset import COLUMNS

# A search waits for the read in front of it.
_KEYS_PER_READ = 2000
# The vector index shortlists so many times what is wanted, and the full vectors decide.
_SHORTLIST = 2


class PassageTable:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.custody = Custody(folder)

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def keys(self) -> set[str]:
        with self.custody.using():
            return set(self._keys)

    @property
    def unembedded_count(self) -> int:
        return len(self._unembedded)

    @property
    def embedder(self) -> str | None:
        """The identity of the one that made the vectors."""
        vector = self.custody.vector
        return vector.metadata[b"embedder"].decode() if vector else None

    def add(self, texts: Mapping[str, str]) -> None:
        """Add those passages, by key, that are not here yet."""
        with self.custody.using() as table:
            if new := {key: text for key, text in texts.items() if key not in self}:
                table.add(self._rows(new, [None] * len(new)))
                self._keys.update(new)
                self._unembedded.update(new)
                self.custody.wrote(len(new))

    def remove(self, keys: Collection[str]) -> None:
        with self.custody.using() as table:
            if present := self._keys.intersection(keys):
                table.delete(col("key").isin(list(present)))
                self._keys.difference_update(present)
                self._unembedded.difference_update(present)
                self.custody.wrote(0)

    def unembedded(self, embedder: str, limit: int) -> dict[str, str]:
        """Passages that lack this embedder's vector. Any other embedder's vectors are dropped."""
        with self.custody.using() as table:
            if self.embedder != embedder:
                self._drop_vectors(table)
            if not (keys := list(islice(self._unembedded, limit))):
                return {}
            query = table.search().where(col("key").isin(keys)).select(["key", "text"])
            return {row["key"]: row["text"] for row in query.limit(limit).to_list()}

    def set_vectors(self, embedder: str, texts: Mapping[str, str], vectors: Vectors) -> None:
        with self.custody.using() as table:
            if not self._fits(embedder, vectors[0]):
                self._drop_vectors(table)
                kind = pa.list_(pa.float32(), vectors.shape[1])
                field = pa.field("vector", kind, metadata={"embedder": embedder})
                table.add_columns(field)
                self.custody.vector = field
            rows = self._rows(texts, list(vectors))
            table.merge_insert("key").when_matched_update_all().execute(rows)
            self._unembedded.difference_update(texts)
            self.custody.wrote(len(texts))

    def by_keyword(self, text: str, limit: int, among: Collection[str] | None = None) -> list[str]:
        # A MatchQuery takes the text as words. As a plain string, quotation marks would raise.
        words = MatchQuery(text, "text")  # type: ignore[call-arg]
        with self.custody.using() as table:
            return _best(table.search(words), "_score", limit, among)

    def by_meaning(
        self, embedder: str, vector: Vectors, limit: int, among: Collection[str] | None = None
    ) -> list[str]:
        with self.custody.using() as table:
            if not self._fits(embedder, vector):
                return []
            query = table.search(vector).distance_type("dot").refine_factor(_SHORTLIST)
            return _best(query, "_distance", limit, among)

    def vectors(self, keys: Collection[str]) -> dict[str, Vectors]:
        """Of those passages that have one."""
        found: dict[str, Vectors] = {}
        remaining = iter(keys)
        while batch := list(islice(remaining, _KEYS_PER_READ)):
            with self.custody.using() as table:
                if ready := [key for key in batch if key in self and key not in self._unembedded]:
                    query = table.search().where(col("key").isin(ready))
                    rows = query.select(["key", "vector"]).limit(None).to_arrow()
                    numbers = rows["vector"].combine_chunks().flatten().to_numpy()
                    vectors = numbers.reshape(len(rows), -1)
                    found.update(zip(rows["key"].to_pylist(), vectors, strict=True))
        return found

    def texts(self) -> dict[str, str]:
        """Every passage, by key."""
        with self.custody.using() as table:
            rows = table.search().select(["key", "text"]).limit(None).to_list()
        return {row["key"]: row["text"] for row in rows}

    def tidy(self) -> None:
        """Merge fragments, index new rows and drop old versions, once there are enough of them."""
        self.custody.tidy()

    @property
    def _keys(self) -> set[str]:
        return self.custody.contents.keys

    @property
    def _unembedded(self) -> set[str]:
        return self.custody.contents.unembedded

    def _fits(self, embedder: str, vector: Vectors) -> bool:
        return self.embedder == embedder and self.custody.vector.type.list_size == len(vector)

    def _drop_vectors(self, table: Any) -> None:
        if self.custody.vector:
            table.drop_columns(["vector"])
            self.custody.vector = None
            self._unembedded.update(self._keys)

    def _rows(self, texts: Mapping[str, str], vectors: list[Any]) -> Any:
        rows = pa.table([list(texts), list(texts.values())], schema=COLUMNS)
        if not (field := self.custody.vector):
            return rows
        return rows.append_column(field, pa.array(vectors, field.type))


def _best(query: Any, score: str, limit: int, among: Collection[str] | None) -> list[str]:
    if among is not None:
        if not among:
            return []
        query = query.where(col("key").isin(list(among)))
    return [row["key"] for row in query.select(["key", score]).limit(limit).to_list()]
