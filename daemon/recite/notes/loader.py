"""Reading a note as its file stands now. Only the work of parsing is ever cached."""

import hashlib
import importlib
import logging
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path, PurePosixPath

from recite.core.document import Document
from recite.core.errors import NoteError, UnreachableNoteError
from recite.core.note import Folder, Note
from recite.notes import readers
from recite.notes.cards.marking import with_cards
from recite.notes.conflicts import refuse_conflicts
from recite.notes.decoding import decode
from recite.notes.extraction import VERSION, Extractor, digest_of
from recite.notes.readers.ocr_extra import has_ocr
from recite.notes.secrets import refuse_a_table_of_logins, without_secrets
from recite.notes.skipping import NOT_DOWNLOADED, is_placeholder

log = logging.getLogger(__name__)

# Raise it when a text reader changes what it finds, so that every note is read again.
_READERS_VERSION = 3
_LARGEST_TEXT_MB = 20
_NOTES_KEPT_PARSED = 128


class NoteLoader:
    """Reads notes from their files, and keeps the recent ones parsed."""

    def __init__(self, cache: Path) -> None:
        self.edition = f"{_READERS_VERSION}.{VERSION}{'+ocr' if has_ocr() else ''}"
        """Changes when the same file may read differently."""
        self.parsed = 0
        """How many times a note has been parsed, or a document's text fetched."""
        self._extractor = Extractor(cache)
        self._parsed = lru_cache(_NOTES_KEPT_PARSED)(self._parse)
        self._extracted = lru_cache(_NOTES_KEPT_PARSED)(self._extract)
        self._was_used = False

    def read(self, folder: Folder, path: str) -> Note:
        file, self._was_used = folder.root / path, True
        try:
            if is_placeholder(status := file.stat()):
                raise UnreachableNoteError(NOT_DOWNLOADED, "")
            if file.suffix.lower() in readers.TEXT_READERS:
                return self._parsed(folder, path, _content(file))
            # A book is too large to hash for every citation, and is not saved twice in a moment.
            version = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
            return self._extracted(folder, path, version)
        except OSError as error:
            raise UnreachableNoteError(
                f"It cannot be read: {error.strerror}.", "Check that you may open it."
            ) from error

    def try_read(self, folder: Folder, path: str) -> Note | None:
        try:
            return self.read(folder, path)
        except NoteError:
            return None

    def digest_of(self, folder: Folder, path: str) -> str | None:
        """What `read` would give the note, found without parsing it."""
        try:
            return digest_of(folder.root / path)
        except OSError:
            return None

    def keep_only(self, digests: Collection[str]) -> None:
        """Drop the text that was extracted from any other file."""
        self._extractor.prune(digests)

    def rest(self) -> None:
        """Give memory back, if nothing has been read since this was last called."""
        if not self._was_used:
            self._parsed.cache_clear()
            self._extracted.cache_clear()
            self._extractor.rest()
        self._was_used = False

    def close(self) -> None:
        self._extractor.close()

    def _parse(self, folder: Folder, path: str, content: bytes) -> Note:
        self.parsed += 1
        digest = hashlib.sha256(content).hexdigest()
        refuse_a_table_of_logins(text := decode(content))
        document = without_secrets(_document(path, text), PurePosixPath(path).stem)
        return Note(folder, path, digest, document, has_lines=True)

    def _extract(self, folder: Folder, path: str, _version: object) -> Note:
        file = folder.root / path
        self.parsed += 1
        digest = digest_of(file)
        document = without_secrets(with_cards(self._extractor.extract(file, digest)), file.stem)
        return Note(folder, path, digest, document, has_lines=False)


def _content(file: Path) -> bytes:
    limit = _LARGEST_TEXT_MB * 1_000_000
    if file.stat().st_size > limit:
        raise NoteError(f"It is larger than {_LARGEST_TEXT_MB} MB.", "Split it into smaller notes.")
    return file.read_bytes()


def _document(path: str, text: str) -> Document:
    refuse_conflicts(text)
    reader = importlib.import_module(str(readers.module_for(PurePosixPath(path))))
    try:
        return with_cards(Document(text, tuple(reader.read(text))))
    except NoteError:
        raise
    except Exception as error:  # one odd file must not stop all the others from being read
        log.exception("The reader failed on %s", path)
        raise NoteError(
            f"Recite's reader failed on it ({type(error).__name__}).",
            "Simplify any very deep nesting, or report this with the file.",
        ) from error
