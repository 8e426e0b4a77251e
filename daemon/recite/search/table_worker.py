"""What the table's worker runs. One worker can serve the tables of several folders."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from recite.core.errors import DamageError, StorageError
from recite.search.summary import TableSummary
from recite.system.memory import frugal_start, postpone_import
from recite.system.paths import MAKE_ROOM, MAKE_WRITABLE

with frugal_start():
    postpone_import("lance_namespace_urllib3_client")  # unused, and half of LanceDB's start
    from recite.search import dataset

_REMEDIES = (
    dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), MAKE_ROOM)
    | dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), MAKE_WRITABLE)
    | dict.fromkeys(
        (errno.EMFILE, errno.ENFILE, errno.ENOMEM), "Close some other programs, and try again."
    )
)

# The student's table, and that of a course that is being imported.
_opened = lru_cache(2)(dataset.Dataset)


def call(folder: Path, count: int, method: str, *arguments: object) -> tuple[Any, TableSummary]:
    """The result of a method of the `Dataset`, which must still have so many passages."""
    with _explained(folder):
        table = _opened(folder)
        if table.summary().count < count:
            raise ValueError("passages are missing")
        return getattr(table, method)(*arguments), table.summary()


def reopen(folder: Path, count: int) -> tuple[Any, TableSummary]:
    """Read the table from its files again, and try its keyword index."""
    _opened.cache_clear()
    return call(folder, count, "by_keyword", "word", 1, None)


def replace(folder: Path, _count: int) -> tuple[Any, TableSummary]:
    with _explained(folder):
        dataset.create(folder)
    return reopen(folder, 0)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    """Raise a StorageError if the machine is at fault, and for anything else a DamageError."""
    try:
        yield
    except Exception as error:
        _opened.cache_clear()
        if (code := _errno_of(error)) and (remedy := _REMEDIES.get(code)):
            raise StorageError(
                f"Recite cannot use {folder}: {os.strerror(code)}.", remedy
            ) from error
        raise DamageError(
            f"Recite cannot use its search index in {folder}: {error}.",
            "Delete that folder, which is rebuilt from your notes, and try again.",
        ) from error


def _errno_of(error: BaseException) -> int | None:
    """LanceDB only quotes the system's number. On Windows, OSError translates that to an errno."""
    if quoted := re.search(r"(?:\(os error|Os \{ code:) (\d+)", str(error)):
        return OSError(int(quoted[1]), "", None, int(quoted[1])).errno
    return error.errno if isinstance(error, OSError) else None
