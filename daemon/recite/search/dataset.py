"""The passage table as LanceDB holds it. Only the table's worker imports this."""

import shutil
from array import array
from collections.abc import Collection, Mapping
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import lancedb
import numpy as np
import pyarrow as pa
from lancedb.expr import col
from lancedb.index import FTS, IvfRq
from lancedb.query import MatchQuery

from recite.core.vector import Vector
from recite.search.spellings import with_other_spellings
from recite.search.summary import TableSummary

_NAME = "passages"
_COLUMNS = pa.schema([("key", pa.string()), ("text", pa.string())])
# The default tokenizer finds no words in Chinese or Japanese.
_KEYWORD_INDEX = FTS(base_tokenizer="icu", stem=True, remove_stop_words=True)
# Below this, comparing a search with every vector is as quick as asking an index.
_VECTORS_WORTH_AN_INDEX = 15_000
# A few bits for each number, all in one partition. More partitions would spare little of the scan,
# lose neighbours at their borders, and go out of date as the student takes up new subjects.
_VECTOR_INDEX = IvfRq(distance_type="dot", num_bits=4, target_partition_size=10_000_000)
# The vector index shortlists so many times what is wanted, and the full vectors decide.
_SHORTLIST = 2
_MOST_SEGMENTS = 10
# Fragments of this size are left alone, so that tidying never copies the whole table.
_ROWS_PER_FRAGMENT = 4096
_FEWEST_WRITES, _PASSAGES_PER_WRITE = 20, 500
_FEWEST_ROWS, _PASSAGES_PER_ROW = 500, 20


def create(folder: Path) -> None:
    """Make an empty table, in place of whatever is there."""
    place = folder / f"{_NAME}.lance"
    for path in (folder, place):
        if path.is_file():
            path.unlink()
    shutil.rmtree(place, ignore_errors=True)
    table = lancedb.connect(folder).create_table(_NAME, schema=_COLUMNS)
    table.create_index("text", config=_KEYWORD_INDEX)


class Dataset:
    """An open table. `PassageTable` calls these methods by name, and says what each is for."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._table = table = self._connect()
        self._keys = self._keys_of(table.search())
        self._unembedded = set(self._keys)
        self._vector = table.schema.field("vector") if "vector" in table.schema.names else None
        if self._vector:
            self._unembedded = self._keys_of(table.search().where("vector IS NULL"))
        # Each write leaves a fragment and a version behind, and rows that every search must scan.
        self._writes = len(table.list_versions())
        self._loose_rows = max(each.num_unindexed_rows for each in table.list_indices())
        if self._wants_vector_index():
            self._loose_rows = len(self._keys)

    def summary(self) -> TableSummary:
        count = len(self._keys)
        # A larger table takes longer to tidy, so less often: each save bears the same cost.
        has_many_writes = self._writes >= max(_FEWEST_WRITES, count // _PASSAGES_PER_WRITE)
        has_many_rows = self._loose_rows >= max(_FEWEST_ROWS, count // _PASSAGES_PER_ROW)
        is_untidy = has_many_writes or has_many_rows
        return TableSummary(count, len(self._unembedded), self._embedder, is_untidy)

    def has(self, key: str) -> bool:
        return key in self._keys

    def keys(self) -> set[str]:
        return self._keys

    def texts(self) -> dict[str, str]:
        return _texts(self._table.search())

    def add(self, texts: Mapping[str, str]) -> None:
        if new := {key: text for key, text in texts.items() if key not in self._keys}:
            self._table.add(self._rows(new, [None] * len(new)))
            self._keys.update(new)
            self._unembedded.update(new)
            self._wrote(len(new))

    def remove(self, keys: Collection[str]) -> None:
        if present := self._keys.intersection(keys):
            self._table.delete(col("key").isin(list(present)))
            self._keys -= present
            self._unembedded -= present
            self._wrote(0)

    def unembedded(self, embedder: str, limit: int) -> dict[str, str]:
        if self._embedder != embedder:
            self._drop_vectors()
        keys = list(islice(self._unembedded, limit))
        return _texts(self._table.search().where(col("key").isin(keys))) if keys else {}

    def set_vectors(self, embedder: str, texts: Mapping[str, str], vectors: list[Vector]) -> None:
        if not self._fits(embedder, vectors[0]):
            self._drop_vectors()
            kind = pa.list_(pa.float32(), len(vectors[0]))
            self._vector = pa.field("vector", kind, metadata={"embedder": embedder})
            self._table.add_columns(self._vector)
        rows = self._rows(texts, [np.asarray(each) for each in vectors])
        self._table.merge_insert("key").when_matched_update_all().execute(rows)
        self._unembedded.difference_update(texts)
        self._wrote(len(texts))

    def by_keyword(self, text: str, limit: int, among: list[str] | None) -> list[str]:
        # A MatchQuery takes the text as words. As a plain string, quotation marks would raise.
        words = MatchQuery(with_other_spellings(text), "text")  # type: ignore[call-arg]
        return _best(self._table.search(words), "_score", limit, among)

    def by_meaning(
        self, embedder: str, vector: Vector, limit: int, among: list[str] | None
    ) -> list[str]:
        if not self._fits(embedder, vector):
            return []
        query = (
            self._table.search(np.asarray(vector)).distance_type("dot").refine_factor(_SHORTLIST)
        )
        return _best(query, "_distance", limit, among)

    def vectors(self, keys: Collection[str]) -> dict[str, Vector]:
        if not (ready := list(self._keys.intersection(keys) - self._unembedded)):
            return {}
        query = self._table.search().where(col("key").isin(ready))
        rows = query.select(["key", "vector"]).limit(None).to_arrow()
        numbers = rows["vector"].combine_chunks().flatten().to_numpy()
        vectors = (array("f", each.tobytes()) for each in numbers.reshape(len(rows), -1))
        return dict(zip(rows["key"].to_pylist(), vectors, strict=True))

    def tidy(self) -> None:
        if self._wants_vector_index():
            self._table.create_index("vector", config=_VECTOR_INDEX)
        self._table.optimize(
            cleanup_older_than=timedelta(milliseconds=1),
            delete_unverified=True,
            compaction_options={"target_rows_per_fragment": _ROWS_PER_FRAGMENT},
        )
        self._table = self._connect()  # or the old indices would stay cached
        self._writes = self._loose_rows = 0

    @property
    def _embedder(self) -> str | None:
        return self._vector.metadata[b"embedder"].decode() if self._vector else None

    def _connect(self) -> Any:
        return lancedb.connect(self._folder).open_table(_NAME)

    @staticmethod
    def _keys_of(query: Any) -> set[str]:
        return set(query.select(["key"]).limit(None).to_arrow()["key"].to_pylist())

    def _wrote(self, rows: int) -> None:
        self._writes += 1
        self._loose_rows += rows

    def _wants_vector_index(self) -> bool:
        """Each tidying adds a segment to it, and only making it afresh joins them."""
        for index in self._table.list_indices():
            if "vector" in index.columns:
                return bool(index.num_segments > _MOST_SEGMENTS)
        return len(self._keys) - len(self._unembedded) >= _VECTORS_WORTH_AN_INDEX

    def _fits(self, embedder: str, vector: Vector) -> bool:
        field = self._vector
        return bool(field and self._embedder == embedder and field.type.list_size == len(vector))

    def _drop_vectors(self) -> None:
        if self._vector:
            self._table.drop_columns(["vector"])
            self._vector = None
            self._unembedded.update(self._keys)

    def _rows(self, texts: Mapping[str, str], vectors: list[Any]) -> Any:
        rows = pa.table([list(texts), list(texts.values())], schema=_COLUMNS)
        if not (field := self._vector):
            return rows
        return rows.append_column(field, pa.array(vectors, field.type))


def _texts(query: Any) -> dict[str, str]:
    return {row["key"]: row["text"] for row in query.select(["key", "text"]).limit(None).to_list()}


def _best(query: Any, score: str, limit: int, among: list[str] | None) -> list[str]:
    if among:
        query = query.where(col("key").isin(among))
    return [row["key"] for row in query.select(["key", score]).limit(limit).to_list()]
