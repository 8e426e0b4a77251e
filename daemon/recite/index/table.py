"""The LanceDB table: one row for each distinct passage, with its text and its vector.

Rows are keyed by content and say nothing of where a passage stands. The catalogue knows that, so
moving text, or renaming a file, never touches this table. The vector column is tagged with its
embedder and filled in afterwards, so keyword search never waits for a model.
"""

import logging
import shutil
import threading
from collections.abc import Collection, Mapping
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import lancedb
import pyarrow as pa
from lancedb.expr import col
from lancedb.index import FTS
from lancedb.query import MatchQuery

from recite.models.encoders import Vectors

log = logging.getLogger(__name__)

_NAME = "passages"
_COLUMNS = pa.schema([("key", pa.string()), ("text", pa.string())])
# Each write leaves a fragment and a version behind, and rows that keyword search must scan.
_WRITES_BEFORE_TIDYING = 20
_ROWS_BEFORE_TIDYING = 500
# A search waits for the read in front of it.
_KEYS_PER_READ = 2000


class PassageTable:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Readers hold it too, because tidying deletes the files of the version they are reading.
        self._lock = threading.Lock()
        self._untidy_writes = self._untidy_rows = 0
        try:
            self._table = _open(folder)
            self._keys = self._keys_where("TRUE")
        except (OSError, RuntimeError, ValueError) as error:
            log.info("Starting a new index: %s", error)
            self._table, self._keys = _create(folder), set()
        schema = self._table.schema
        self._vector: Any = schema.field("vector") if "vector" in schema.names else None
        self._unembedded = self._keys_where("vector IS NULL" if self._vector else "TRUE")

    def __len__(self) -> int:
        return len(self._keys)

    def keys(self) -> set[str]:
        with self._lock:
            return set(self._keys)

    @property
    def unembedded_count(self) -> int:
        return len(self._unembedded)

    @property
    def embedder(self) -> str | None:
        """The identity of the one that made the vectors."""
        vector = self._vector
        return vector.metadata[b"embedder"].decode() if vector else None

    def add(self, texts: Mapping[str, str]) -> None:
        """Add those passages, by key, that are not here yet."""
        with self._lock:
            if new := {key: text for key, text in texts.items() if key not in self._keys}:
                self._table.add(self._rows(new, [None] * len(new)))
                self._keys |= new.keys()
                self._unembedded |= new.keys()
                self._wrote(len(new))

    def remove(self, keys: Collection[str]) -> None:
        with self._lock:
            if present := self._keys.intersection(keys):
                self._table.delete(col("key").isin(list(present)))
                self._keys -= present
                self._unembedded -= present
                self._wrote(0)

    def unembedded(self, embedder: str, limit: int) -> dict[str, str]:
        """Passages that lack this embedder's vector. Any other embedder's vectors are dropped."""
        with self._lock:
            if self._vector and not self._is_from(embedder):
                self._drop_vectors()
            if not (keys := list(islice(self._unembedded, limit))):
                return {}
            query = self._table.search().where(col("key").isin(keys)).select(["key", "text"])
            return {row["key"]: row["text"] for row in query.limit(limit).to_list()}

    def set_vectors(self, embedder: str, texts: Mapping[str, str], vectors: Vectors) -> None:
        with self._lock:
            if not self._fits(embedder, vectors[0]):
                self._drop_vectors()
                kind = pa.list_(pa.float32(), vectors.shape[1])
                field = pa.field("vector", kind, metadata={"embedder": embedder})
                self._table.add_columns(field)
                self._vector = field
            rows = self._rows(texts, list(vectors))
            self._table.merge_insert("key").when_matched_update_all().execute(rows)
            self._unembedded -= texts.keys()
            self._wrote(len(texts))

    def by_keyword(self, text: str, limit: int, among: Collection[str] | None = None) -> list[str]:
        # A MatchQuery takes the text as words. As a plain string, quotation marks would raise.
        words = MatchQuery(text, "text")  # type: ignore[call-arg]
        with self._lock:
            return _best(self._table.search(words), "_score", limit, among)

    def by_meaning(
        self, embedder: str, vector: Vectors, limit: int, among: Collection[str] | None = None
    ) -> list[str]:
        with self._lock:
            if not self._fits(embedder, vector):
                return []
            return _best(self._table.search(vector).distance_type("dot"), "_distance", limit, among)

    def vectors(self, keys: Collection[str]) -> dict[str, Vectors]:
        """Of those passages that have one."""
        found: dict[str, Vectors] = {}
        remaining = iter(keys)
        while batch := list(islice(remaining, _KEYS_PER_READ)):
            with self._lock:
                if ready := [k for k in batch if k in self._keys and k not in self._unembedded]:
                    query = self._table.search().where(col("key").isin(ready))
                    rows = query.select(["key", "vector"]).limit(None).to_arrow()
                    numbers = rows["vector"].combine_chunks().flatten().to_numpy()
                    vectors = numbers.reshape(len(rows), -1)
                    found.update(zip(rows["key"].to_pylist(), vectors, strict=True))
        return found

    def texts(self) -> dict[str, str]:
        """Every passage, by key."""
        with self._lock:
            rows = self._table.search().select(["key", "text"]).limit(None).to_list()
        return {row["key"]: row["text"] for row in rows}

    def tidy(self) -> None:
        """Merge fragments, index new rows and drop old versions, once there are enough of them."""
        with self._lock:
            if (
                self._untidy_writes >= _WRITES_BEFORE_TIDYING
                or self._untidy_rows >= _ROWS_BEFORE_TIDYING
            ):
                self._table.optimize(cleanup_older_than=timedelta(milliseconds=1))
                self._untidy_writes = self._untidy_rows = 0

    def _is_from(self, embedder: str) -> bool:
        return self.embedder == embedder

    def _fits(self, embedder: str, vector: Vectors) -> bool:
        return self._is_from(embedder) and self._vector.type.list_size == len(vector)

    def _drop_vectors(self) -> None:
        if self._vector:
            self._table.drop_columns(["vector"])
            self._vector, self._unembedded = None, set(self._keys)

    def _rows(self, texts: Mapping[str, str], vectors: list[Any]) -> Any:
        rows = pa.table([list(texts), list(texts.values())], schema=_COLUMNS)
        if not self._vector:
            return rows
        return rows.append_column(self._vector, pa.array(vectors, self._vector.type))

    def _keys_where(self, condition: str) -> set[str]:
        found = self._table.search().where(condition).select(["key"]).limit(None).to_arrow()
        return set(found["key"].to_pylist())

    def _wrote(self, rows: int) -> None:
        self._untidy_writes += 1
        self._untidy_rows += rows


def _open(folder: Path) -> Any:
    table = lancedb.connect(folder).open_table(_NAME)
    if not table.list_indices():
        raise ValueError("it was left unfinished")
    return table


def _create(folder: Path) -> Any:
    shutil.rmtree(folder, ignore_errors=True)
    table = lancedb.connect(folder).create_table(_NAME, schema=_COLUMNS)
    # The default tokenizer finds no words in Chinese or Japanese.
    table.create_index("text", config=FTS(base_tokenizer="icu", stem=True, remove_stop_words=True))
    return table


def _best(query: Any, score: str, limit: int, among: Collection[str] | None) -> list[str]:
    if among is not None:
        if not among:
            return []
        query = query.where(col("key").isin(list(among)))
    return [row["key"] for row in query.select(["key", score]).limit(limit).to_list()]
