"""A note as it stands on disk, and citations cut from it."""

import hashlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from recite.errors import NoteError
from recite.notes.decoding import decode
from recite.notes.document import Block, Lines, Sentence, Span
from recite.notes.passages import Passage, passages
from recite.notes.readers import markdown, plain

READERS: dict[str, Callable[[str], list[Block]]] = {
    ".md": markdown.read,
    ".markdown": markdown.read,
    ".txt": plain.read,
    ".text": plain.read,
}

_LARGEST_MB = 10
_NOTES_KEPT_PARSED = 128


@dataclass(frozen=True)
class Citation:
    folder: str
    path: str
    heading: str | None
    line_start: int
    line_end: int
    page: int | None
    quote: str


@dataclass(frozen=True)
class Folder:
    """A notes folder, and the name by which citations know it."""

    root: Path
    name: str

    def is_present(self) -> bool:
        return os.path.isdir(self.root)  # noqa: PTH112 - unlike Path.is_dir, it never raises

    def subject_of(self, path: str) -> str:
        first, *rest = PurePosixPath(path).parts
        return first if rest else self.name


@dataclass(frozen=True)
class Note:
    folder: Folder
    path: str
    """Relative to the folder, with forward slashes."""
    digest: str
    text: str
    """The file's characters, with every line ending as a line feed. Spans point into this."""
    passages: tuple[Passage, ...]

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    def passage(self, key: str) -> Passage | None:
        return next((each for each in self.passages if each.key == key), None)

    def find(self, fingerprint: str) -> list["Fact"]:
        return [fact for fact in self.facts() if fact.sentence.fingerprint == fingerprint]

    def facts(self) -> Iterator["Fact"]:
        for passage in self.passages:
            for sentence in passage.sentences:
                yield Fact(self, passage, sentence)


@dataclass(frozen=True)
class Fact:
    """A sentence, where it stands."""

    note: Note
    passage: Passage
    sentence: Sentence

    @property
    def span(self) -> Span:
        return self.sentence.span

    @property
    def citation(self) -> Citation:
        """The only way a citation is made: its quote is cut from the note by offsets."""
        return Citation(
            folder=self.note.folder.name,
            path=self.note.path,
            heading=" › ".join(self.passage.headings) or None,
            line_start=self.note.lines.number_at(self.span.start),
            line_end=self.note.lines.number_at(self.span.end - 1),
            page=None,
            quote=self.span.of(self.note.text),
        )


def read_note(folder: Folder, path: str) -> Note:
    """The note as the file stands at this moment. Only the parsing is ever cached."""
    return _parse(folder, path, _read_bytes(folder.root / path))


def note_or_none(folder: Folder, path: str) -> Note | None:
    try:
        return read_note(folder, path)
    except NoteError:
        return None


def _read_bytes(file: Path) -> bytes:
    limit = _LARGEST_MB * 1_000_000
    try:
        with file.open("rb") as stream:
            content = stream.read(limit + 1)
    except OSError as error:
        raise NoteError(
            f"It cannot be read: {error.strerror}.", "Check that it exists and you may open it."
        ) from error
    if len(content) > limit:
        raise NoteError(f"It is larger than {_LARGEST_MB} MB.", "Split it into smaller notes.")
    return content


@lru_cache(maxsize=_NOTES_KEPT_PARSED)
def _parse(folder: Folder, path: str, content: bytes) -> Note:
    text = decode(content)
    blocks = READERS[PurePosixPath(path).suffix.lower()](text)
    return Note(folder, path, hashlib.sha256(content).hexdigest(), text, passages(blocks))
