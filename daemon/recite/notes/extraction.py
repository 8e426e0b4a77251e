"""Text from PDF, Office, HTML, notebook and picture files: parsed once, in a child process."""

import hashlib
import logging
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from recite.core.errors import NoteError, UnreachableNoteError
from recite.core.files import write_private
from recite.notes.document import Document
from recite.notes.extraction_child import Caps, Child, ChildLostError, ChildStuckError
from recite.notes.outcome import Outcome
from recite.notes.readers import module_for
from recite.notes.readers.ocr_extra import INSTALL_OCR, PICTURE_NEEDS_OCR, has_ocr

__all__ = ["Extractor", "has_ocr"]

log = logging.getLogger(__name__)

# Raise this when a reader's output changes, and every file is extracted again.
VERSION = 3

_WILL_RETRY = "Recite will try it again."


class Extractor:
    """Safe to share between threads. Files take turns, but a cached one never waits."""

    def __init__(self, cache: Path, caps: Caps | None = None) -> None:
        self._cache = cache
        self._caps = caps or Caps()
        self._turn = threading.Lock()
        self._child: Child | None = None
        self._is_closed = False

    def extract(self, file: Path, digest: str) -> Document:
        """The document in the file whose SHA-256 is `digest`, or else a NoteError."""
        reader = module_for(file)
        assert reader, f"no reader for {file.suffix}"
        format_name = reader.rpartition(".")[2]
        if format_name == "picture" and not has_ocr():
            raise NoteError(PICTURE_NEEDS_OCR, INSTALL_OCR)
        # The format is in the key because renaming is the remedy for a wrong suffix.
        entry = self._cache / f"{digest}.{format_name}{_edition()}"
        if not (outcome := _recall(entry)):
            with self._turn:
                outcome = _recall(entry) or self._afresh(reader, file, digest, entry)
        return outcome.unwrap()

    def prune(self, keep: Collection[str]) -> None:
        """Forget all but these digests, and whatever another version extracted."""
        edition = _edition()
        for entry in self._cache.glob("*.json"):
            if entry.name.partition(".")[0] not in keep or not entry.name.endswith(edition):
                with suppress(OSError):
                    entry.unlink()

    def rest(self) -> None:
        """End the child unless it is busy, so that its memory returns."""
        if self._turn.acquire(blocking=False):
            try:
                self._end_child()
            finally:
                self._turn.release()

    def close(self) -> None:
        self._is_closed = True
        if child := self._child:
            child.kill()  # frees the turn if a long file holds it
        with self._turn:
            self._end_child()

    def _afresh(self, reader: str, file: Path, digest: str, entry: Path) -> Outcome:
        _check_unchanged(file, digest)
        outcome = self._run(reader, file)
        _check_unchanged(file, digest)
        if outcome.is_lasting:
            _remember(entry, outcome)
        return outcome

    def _run(self, reader: str, file: Path, *, is_last_try: bool = False) -> Outcome:
        try:
            return self._started().extract(reader, file)
        except ChildLostError as lost:
            self._end_child()
            self._check_open()
            if is_last_try or isinstance(lost, ChildStuckError):
                return lost.outcome
        # The child may have been ended from outside, or bloated by earlier files.
        return self._run(reader, file, is_last_try=True)

    def _started(self) -> Child:
        self._check_open()
        try:
            self._child = self._child or Child(self._caps)
        except OSError as error:
            cause = f"The process that reads it did not start: {error.strerror}."
            raise UnreachableNoteError(cause, _WILL_RETRY) from error
        self._check_open()  # `close` cannot kill a child that was still being started
        return self._child

    def _check_open(self) -> None:
        if self._is_closed:
            raise UnreachableNoteError("Recite stopped before it was read.", _WILL_RETRY)

    def _end_child(self) -> None:
        if child := self._child:
            self._child = None
            child.close()


def _edition() -> str:
    return f".v{VERSION}{'-ocr' if has_ocr() else ''}.json"


def _recall(entry: Path) -> Outcome | None:
    try:
        return Outcome.model_validate_json(entry.read_bytes())
    except (OSError, ValueError):
        return None


def _remember(entry: Path, outcome: Outcome) -> None:
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(entry, outcome.model_dump_json())
    except OSError as error:
        log.warning("Extracted text cannot be cached: %s", error)


def _check_unchanged(file: Path, digest: str) -> None:
    try:
        with file.open("rb") as stream:
            found = hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise UnreachableNoteError(
            f"It cannot be read: {error.strerror}.", "Check that it exists and you may open it."
        ) from error
    if found != digest:
        raise UnreachableNoteError("It changed while it was being read.", _WILL_RETRY)
