"""The LanceDB table: one row for each distinct passage, with its text and its vector.

Rows are keyed by content and say nothing of where a passage stands. The catalogue knows that, so
moving text, or renaming a file, never touches this table.
"""

import logging
import shutil
import threading
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import lancedb
import pyarrow as pa
from lancedb.expr import col
from lancedb.index import FTS
from lancedb.query import MatchQuery

from recite.models.encoder import Vectors
from recite.models.pins import EmbedderPin

log = logging.getLogger(__name__)

_NAME = "passages"
_FORMAT = "1"
# Each write leaves a fragment and a version behind, and rows that keyword search must scan.
_WRITES_BEFORE_TIDYING = 20
_ROWS_BEFORE_TIDYING = 500


class PassageTable:
    def __init__(self, folder: Path, embedder: EmbedderPin) -> None:
        self._schema = pa.schema(
            [
                pa.field("key", pa.string(), nullable=False),
                pa.field("text", pa.string(), nullable=False),
                # Null until embedded, so that keyword search never waits for the model.
                pa.field("vector", pa.list_(pa.float32(), embedder.dimensions)),
            ],
            metadata={"embedder": embedder.identity, "format": _FORMAT},
        )
        # Readers hold it too, because tidying deletes the files of the version they are reading.
        self._lock = threading.Lock()
        self._untidy_writes = self._untidy_rows = 0
        try:
            self._table = self._open(folder)
            self._keys = set(self._keys_where("TRUE"))
        except (OSError, RuntimeError, ValueError) as error:
            log.info("Starting a new index: %s", error)
            self._table, self._keys = self._create(folder), set()
        self._unembedded = set(self._keys_where("vector IS NULL"))

    def __len__(self) -> int:
        return len(self._keys)

    def keys(self) -> set[str]:
        with self._lock:
            return set(self._keys)

    @property
    def unembedded_count(self) -> int:
        return len(self._unembedded)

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

    def unembedded(self, limit: int) -> dict[str, str]:
        with self._lock:
            if not (keys := list(islice(self._unembedded, limit))):
                return {}
            query = self._table.search().where(col("key").isin(keys)).select(["key", "text"])
            return {row["key"]: row["text"] for row in query.limit(limit).to_list()}

    def set_vectors(self, texts: Mapping[str, str], vectors: Vectors) -> None:
        with self._lock:
            rows = self._rows(texts, list(vectors))
            self._table.merge_insert("key").when_matched_update_all().execute(rows)
            self._unembedded -= texts.keys()
            self._wrote(len(texts))

    def by_keyword(self, text: str, limit: int) -> list[str]:
        # A MatchQuery takes the text as words. As a plain string, quotation marks would raise.
        words = MatchQuery(text, "text")  # type: ignore[call-arg]
        return self._best(self._table.search(words), "_score", limit)

    def by_meaning(self, vector: Vectors, limit: int) -> list[str]:
        return self._best(self._table.search(vector).distance_type("dot"), "_distance", limit)

    def tidy(self) -> None:
        """Merge fragments, index new rows and drop old versions, once there are enough of them."""
        with self._lock:
            if (
                self._untidy_writes >= _WRITES_BEFORE_TIDYING
                or self._untidy_rows >= _ROWS_BEFORE_TIDYING
            ):
                self._table.optimize(cleanup_older_than=timedelta(milliseconds=1))
                self._untidy_writes = self._untidy_rows = 0

    def _open(self, folder: Path) -> Any:
        table = lancedb.connect(folder).open_table(_NAME)
        if table.schema.metadata != self._schema.metadata or not table.list_indices():
            raise ValueError("it was left unfinished, or built by another embedder or version")
        return table

    def _create(self, folder: Path) -> Any:
        shutil.rmtree(folder, ignore_errors=True)
        table = lancedb.connect(folder).create_table(_NAME, schema=self._schema)
        # The default tokenizer finds no words in Chinese or Japanese.
        words = FTS(base_tokenizer="icu", stem=True, remove_stop_words=True)
        table.create_index("text", config=words)
        return table

    def _rows(self, texts: Mapping[str, str], vectors: Sequence[Vectors | None]) -> Any:
        return pa.table([list(texts), list(texts.values()), vectors], schema=self._schema)

    def _keys_where(self, condition: str) -> list[str]:
        found = self._table.search().where(condition).select(["key"]).limit(None).to_arrow()
        return list(found["key"].to_pylist())

    def _best(self, query: Any, score: str, limit: int) -> list[str]:
        with self._lock:
            return [row["key"] for row in query.select(["key", score]).limit(limit).to_list()]

    def _wrote(self, rows: int) -> None:
        self._untidy_writes += 1
        self._untidy_rows += rows
