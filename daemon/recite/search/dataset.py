"""LanceDB's side of the table: making it, opening it, and keeping it small and quick."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import lancedb
import pyarrow as pa
from lancedb.index import FTS, IvfRq

COLUMNS = pa.schema([("key", pa.string()), ("text", pa.string())])

_NAME = "passages"
# Below this, comparing a search with every vector is as quick as asking an index.
_VECTORS_WORTH_AN_INDEX = 15_000
# A few bits for each number, all in one partition. More partitions would spare little of the scan,
# lose neighbours at their borders, and go out of date as the student takes up new subjects.
_VECTOR_INDEX = IvfRq(distance_type="dot", num_bits=4, target_partition_size=10_000_000)
_MOST_SEGMENTS = 10
# Fragments of this size are left alone, so that tidying never copies the whole table.
_ROWS_PER_FRAGMENT = 4096
_FEWEST_WRITES, _PASSAGES_PER_WRITE = 20, 500
_FEWEST_ROWS, _PASSAGES_PER_ROW = 500, 20


@dataclass(frozen=True)
class Clutter:
    """Each write leaves a fragment and a version behind, and rows that every search must scan."""

    writes: int = 0
    rows: int = 0

    def after_writing(self, rows: int) -> "Clutter":
        return Clutter(self.writes + 1, self.rows + rows)

    def is_worth_tidying(self, passages: int) -> bool:
        """A larger table takes longer to tidy, so less often: each save bears the same cost."""
        most_writes = max(_FEWEST_WRITES, passages // _PASSAGES_PER_WRITE)
        most_rows = max(_FEWEST_ROWS, passages // _PASSAGES_PER_ROW)
        return self.writes >= most_writes or self.rows >= most_rows


def place(folder: Path) -> Path:
    return folder / f"{_NAME}.lance"


def connect(folder: Path) -> Any:
    """A new connection has nothing cached."""
    return lancedb.connect(folder).open_table(_NAME)


def create(folder: Path) -> None:
    """An empty table, in place of whatever is there."""
    for path in (folder, place(folder)):
        if path.is_file():
            path.unlink()
    shutil.rmtree(place(folder), ignore_errors=True)
    lancedb.connect(folder).create_table(_NAME, schema=COLUMNS)
    index_afresh(folder)


def index_afresh(folder: Path) -> None:
    """Drop the indices, and make the one for keywords. Tidying makes the one for vectors."""
    table = connect(folder)
    for index in table.list_indices():
        table.drop_index(index.name)
    # The default tokenizer finds no words in Chinese or Japanese.
    table.create_index("text", config=FTS(base_tokenizer="icu", stem=True, remove_stop_words=True))


def clutter_of(table: Any, vectors: int) -> Clutter:
    """What earlier runs left."""
    unindexed = max(each.num_unindexed_rows for each in table.list_indices())
    rows = vectors if _wants_vector_index(table, vectors) else unindexed
    return Clutter(len(table.list_versions()), rows)


def tidy(table: Any, vectors: int) -> None:
    """Merge fragments, index new rows, and delete old versions and whatever a crash left."""
    if _wants_vector_index(table, vectors):
        table.create_index("vector", config=_VECTOR_INDEX)
    table.optimize(
        cleanup_older_than=timedelta(milliseconds=1),
        delete_unverified=True,
        compaction_options={"target_rows_per_fragment": _ROWS_PER_FRAGMENT},
    )


def _wants_vector_index(table: Any, vectors: int) -> bool:
    """Each tidying adds a segment to it, and only making it afresh joins them."""
    segments = [each.num_segments for each in table.list_indices() if "vector" in each.columns]
    return segments[0] > _MOST_SEGMENTS if segments else vectors >= _VECTORS_WORTH_AN_INDEX
