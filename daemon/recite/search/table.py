"""The search index: one row for each distinct passage, with its text and its vector.

Rows are keyed by content and say nothing of where a passage stands. The catalogue knows that, so
moving text, or renaming a file, never touches this table. The vector column is tagged with its
embedder and filled in afterwards, so keyword search never waits for a model.

The table is disposable. A search gives only keys, and each quote is then cut from its note, so
damage cannot make a citation wrong. When the table fails it is emptied, and filled again.
"""

import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from recite.core.errors import DamageError, StorageError, remedy_for_library
from recite.core.threads import started
from recite.core.vector import Vector
from recite.search.summary import TableSummary
from recite.system.child import ChildError, ChildStartError
from recite.system.worker import Worker

log = logging.getLogger(__name__)

# A search waits for the read in front of it.
_KEYS_PER_READ = 2000
# A failure that rebuilding does not cure must not keep the embedder at work for ever.
_MOST_LOSSES = 5


class IndexEmptiedError(StorageError):
    """The table failed, and has been replaced by an empty one."""


class PassageTable:
    """The table in one folder. LanceDB runs in a worker, but the counts are known without it."""

    def __init__(self, folder: Path, worker: Worker) -> None:
        self.folder = folder
        self.worker = worker
        self.losses = 0
        """How often it has been emptied, so that its passages must be read from the notes again."""
        self.on_loss: Callable[[], None] = lambda: None
        self._summary = TableSummary()
        self.check()

    def __len__(self) -> int:
        return self._summary.count

    def __contains__(self, key: str) -> bool:
        return bool(self._call("has", key))

    @property
    def unembedded_count(self) -> int:
        return self._summary.unembedded_count

    @property
    def embedder(self) -> str | None:
        """The identity of the one that made the vectors."""
        return self._summary.embedder

    def keys(self) -> set[str]:
        return set(self._call("keys"))

    def texts(self) -> dict[str, str]:
        """Every passage, by key."""
        return dict(self._call("texts"))

    def add(self, texts: Mapping[str, str]) -> None:
        """Add those passages, by key, that are not here yet."""
        if texts:
            self._call("add", dict(texts))

    def remove(self, keys: Collection[str]) -> None:
        if keys:
            self._call("remove", list(keys))

    def unembedded(self, embedder: str, limit: int) -> dict[str, str]:
        """Passages that lack this embedder's vector. Any other embedder's vectors are dropped."""
        if not self.unembedded_count and self.embedder in (embedder, None):
            return {}
        return dict(self._call("unembedded", embedder, limit))

    def set_vectors(self, embedder: str, texts: Mapping[str, str], vectors: list[Vector]) -> None:
        self._call("set_vectors", embedder, dict(texts), vectors)

    def by_keyword(self, text: str, limit: int, among: Collection[str] | None = None) -> list[str]:
        # LanceDB refuses half a surrogate pair, and its refusal would be taken for damage.
        text = text.encode(errors="replace").decode()
        return self._best("by_keyword", text, limit=limit, among=among)

    def by_meaning(
        self, embedder: str, vector: Vector, limit: int, among: Collection[str] | None = None
    ) -> list[str]:
        return self._best("by_meaning", embedder, vector, limit=limit, among=among)

    def vectors(self, keys: Collection[str]) -> dict[str, Vector]:
        """The vectors of those of the passages that have one."""
        found: dict[str, Vector] = {}
        remaining = iter(keys)
        while batch := list(islice(remaining, _KEYS_PER_READ)):
            found |= self._call("vectors", batch)
        return found

    def tidy(self) -> None:
        """Merge fragments, index new rows and drop old versions, once there are enough of them."""
        if self._summary.is_untidy:
            self._call("tidy")

    def get_ready(self) -> None:
        """Have the worker running for the next few minutes, without waiting for it to start."""
        self.worker.keep_for_student()
        if not self.worker.is_running:
            started(partial(self._call, "summary"))

    def check(self) -> None:
        """Open the table afresh, and replace it if that fails."""
        with suppress(IndexEmptiedError):
            self._request("reopen")

    def _best(
        self, method: str, *query: object, limit: int, among: Collection[str] | None
    ) -> list[str]:
        limit = min(limit, len(self))
        if limit < 1 or (among is not None and not among):
            return []
        return list(self._call(method, *query, limit, among and list(among)))

    def _call(self, method: str, *arguments: object) -> Any:
        return self._request("call", method, *arguments)

    def _request(self, function: str, *arguments: object) -> Any:
        with self.worker.turn:
            with suppress(DamageError):  # the worker may only have been ended from outside
                return self._attempt(function, *arguments)
            try:
                return self._attempt(function, *arguments)
            except DamageError as error:
                if self.losses >= _MOST_LOSSES and function != "reopen":
                    raise
                log.info("The search index is made afresh. %s", error.cause)
            self._attempt("replace")
            self.losses += 1
            self.on_loss()
        raise IndexEmptiedError(
            "The search index was damaged, so Recite is rebuilding it from your notes.",
            "Try again in a moment. No question or answer is lost.",
        )

    def _attempt(self, function: str, *arguments: object) -> Any:
        try:
            result, self._summary = self.worker.call(function, self.folder, len(self), *arguments)
        except ChildError as error:
            could_run = not (isinstance(error, ChildStartError) or self.worker.is_closed)
            raise (DamageError if could_run else StorageError)(
                f"The process for the search index failed. {error}.", remedy_for_library(error)
            ) from error
        return result
