"""Telling a damaged table from a sound one, and from a machine that is short of something."""

import errno
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from recite.core.errors import StorageError
from recite.notes.document import fingerprint
from recite.search import dataset, seals
from recite.system.paths import MAKE_ROOM, MAKE_WRITABLE

_ROWS_PER_READ = 4096
_LENGTH_SLACK = 0.05
_OUT_OF_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_READ_ONLY = {errno.EACCES, errno.EPERM, errno.EROFS}
_OVERSTRETCHED = {errno.EMFILE, errno.ENFILE, errno.ENOMEM}

Inventory = dict[str, tuple[int, int]]
"""The size of each file, and when it was written."""


@dataclass(frozen=True)
class Contents:
    keys: set[str]
    unembedded: set[str]
    """With no vector, or a garbled one."""

    @property
    def vector_count(self) -> int:
        return len(self.keys) - len(self.unembedded)


def survey(folder: Path) -> Contents:
    """Read all of the table, and raise if any of it cannot be used."""
    if seals.is_any_broken(folder):
        raise ValueError("one of its indices is garbled")
    table, found = dataset.connect(folder), Contents(set(), set())
    if not (indices := table.list_indices()):
        raise ValueError("it was left unfinished")
    table.list_versions()  # tidying reads the old ones, so it would fail on any that is damaged
    # In one query, LanceDB would read hundreds of megabytes ahead.
    for start in range(0, table.count_rows(), _ROWS_PER_READ):
        rows = table.search().offset(start).limit(_ROWS_PER_READ).to_arrow()
        keys = rows["key"].to_pylist()
        if keys != [fingerprint(text) for text in rows["text"].to_pylist()]:
            raise ValueError("its text is garbled")
        found.keys.update(keys)
        found.unembedded.update(keys[each] for each in np.flatnonzero(~_have_vectors(rows)))
    for index in indices:
        table.prewarm_index(index.name)
    return found


def inventory(folder: Path) -> Inventory:
    """LanceDB never changes a file that it has written, but for a hint that it can do without."""
    found = {}
    for parent, _, names in os.walk(dataset.place(folder)):
        for name in (each for each in names if "version_hint" not in each):
            path = f"{parent}/{name}"
            try:
                status = os.stat(path)  # noqa: PTH116 - a Path takes longer to make than to ask
            except OSError:
                continue
            found[path] = status.st_size, status.st_mtime_ns
    return found


def shortage(error: BaseException, folder: Path) -> StorageError | None:
    """The error in words, if the machine is at fault. That must never cost a sound index."""
    code = _errno_of(error)
    for codes, remedy in (
        (_OUT_OF_ROOM, MAKE_ROOM),
        (_READ_ONLY, MAKE_WRITABLE),
        (_OVERSTRETCHED, "Close some other programs, and try again."),
    ):
        if code and code in codes:
            return StorageError(f"Recite cannot use {folder}: {os.strerror(code)}.", remedy)
    return None


def _errno_of(error: BaseException) -> int | None:
    """LanceDB only quotes the system's number. On Windows, OSError translates that to an errno."""
    if quoted := re.search(r"(?:\(os error|Os \{ code:) (\d+)", str(error)):
        return OSError(int(quoted[1]), "", None, int(quoted[1])).errno
    return error.errno if isinstance(error, OSError) else None


def _have_vectors(rows: Any) -> Any:
    are_sound = np.zeros(len(rows), bool)
    if "vector" in rows.schema.names:
        column = rows["vector"].combine_chunks()
        vectors = column.flatten().to_numpy().reshape(-1, column.type.list_size)
        with np.errstate(all="ignore"):
            is_unit = abs(np.linalg.norm(vectors, axis=1) - 1) < _LENGTH_SLACK
        are_sound[column.is_valid().to_numpy(zero_copy_only=False)] = is_unit
    return are_sound
