"""Text from PDF, Office, HTML, notebook and picture files: parsed once, in a child process."""

import hashlib
import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from recite.core.document import Document
from recite.core.errors import NoteError, UnreachableNoteError
from recite.core.files import write_private
from recite.notes.readers import module_for
from recite.notes.readers.ocr_extra import INSTALL_OCR, has_ocr
from recite.system import priority
from recite.system.child import (
    ChildError,
    ChildMemoryError,
    ChildStartError,
    ChildStuckError,
    Limits,
)
from recite.system.worker import Worker

log = logging.getLogger(__name__)

# Raise this when a reader's output changes, and every file is extracted again.
VERSION = 3

# For one page, or a whole file without pages. OCR, the slowest and largest reader, takes 10 to 25
# seconds for a dense page, and peaks near 1,000 MB.
LIMITS = Limits(silent_seconds=120, memory_mb=2500)

_WILL_RETRY = "Recite will try it again."
_SPLIT_IT = "Export it again, or split it into smaller files."


@dataclass(frozen=True)
class _Refusal:
    cause: str
    remedy: str


class _Cached(BaseModel):
    """A file's document or, where trying again would be in vain, why there is none."""

    result: Document | _Refusal


class Extractor:
    """Extracts documents in a worker, and caches them. A cached one never waits for another."""

    def __init__(self, cache: Path, limits: Limits = LIMITS) -> None:
        self._cache = cache
        self._limits = limits
        self._worker = Worker(
            "recite.notes.extraction_worker", limits, lambda child: priority.lower(child.pid)
        )

    def extract(self, file: Path, digest: str) -> Document:
        """The document in the file whose SHA-256 is `digest`, or else a NoteError or OSError."""
        reader = module_for(file)
        assert reader, f"no reader for {file.suffix}"
        format_name = reader.rpartition(".")[2]
        if format_name == "picture" and not has_ocr():
            raise NoteError("It is a picture, and text recognition is not installed.", INSTALL_OCR)
        # The format is in the key because renaming is the remedy for a wrong suffix.
        entry = self._cache / f"{digest}.{format_name}{_edition()}"
        if not (result := _recall(entry)):
            with self._worker.turn:
                result = _recall(entry) or self._afresh(reader, file, digest, entry)
        if isinstance(result, _Refusal):
            raise NoteError(result.cause, result.remedy)
        return result

    def prune(self, keep: Collection[str]) -> None:
        """Forget all but these digests, and whatever another version extracted."""
        edition = _edition()
        for entry in self._cache.glob("*.json"):
            if entry.name.partition(".")[0] not in keep or not entry.name.endswith(edition):
                with suppress(OSError):
                    entry.unlink()

    def rest(self) -> None:
        """End the worker unless it is busy, so that its memory returns."""
        self._worker.end()

    def close(self) -> None:
        self._worker.close()

    def _afresh(self, reader: str, file: Path, digest: str, entry: Path) -> Document | _Refusal:
        _check_unchanged(file, digest)
        try:
            result: Document | _Refusal = self._run(reader, file)
        except UnreachableNoteError:
            raise
        except NoteError as error:
            result = _Refusal(error.cause, error.remedy)
        _check_unchanged(file, digest)
        try:
            entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(entry, _Cached(result=result).model_dump_json())
        except OSError as error:
            log.warning("Extracted text cannot be cached: %s", error)
        return result

    def _run(self, reader: str, file: Path, *, is_last_try: bool = False) -> Document:
        try:
            document: Document = self._worker.call(
                "extract", reader, file, on_progress=lambda: None
            )
        except ChildError as error:
            if is_last_try or self._worker.is_closed or isinstance(error, ChildStuckError):
                raise self._explained(error) from error
            # The worker may have been ended from outside, or bloated by earlier files.
            return self._run(reader, file, is_last_try=True)
        return document

    def _explained(self, error: ChildError) -> NoteError:
        match error:
            case _ if self._worker.is_closed:
                return UnreachableNoteError("Recite stopped before it was read.", _WILL_RETRY)
            case ChildStartError():
                cause = f"The process that reads it did not start: {error}."
                return UnreachableNoteError(cause, _WILL_RETRY)
            case ChildStuckError():
                cause = f"Reading it made no progress for {self._limits.silent_seconds:g} seconds."
                return (NoteError if error.was_working else UnreachableNoteError)(cause, _SPLIT_IT)
            case ChildMemoryError():
                cause = f"It needs more than {self._limits.memory_mb:,} MB of memory."
                return NoteError(cause, _SPLIT_IT)
        return NoteError("Its reader crashed on it.", _SPLIT_IT)


def digest_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _edition() -> str:
    return f".v{VERSION}{'-ocr' if has_ocr() else ''}.json"


def _recall(entry: Path) -> Document | _Refusal | None:
    try:
        return _Cached.model_validate_json(entry.read_bytes()).result
    except (OSError, ValueError):
        return None


def _check_unchanged(file: Path, digest: str) -> None:
    if digest_of(file) != digest:
        raise UnreachableNoteError("It changed while it was being read.", _WILL_RETRY)
