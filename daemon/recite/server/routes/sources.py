"""A note as the window shows it: its text, figures and pages."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse
from pydantic import Field

from recite.core.citation import Citation
from recite.core.config import LiveConfig
from recite.core.errors import RequestError
from recite.core.schemas.display import Shown
from recite.notes import display
from recite.notes.excerpt import span_of
from recite.notes.figures import MEDIA_TYPES, FolderPictures
from recite.notes.pdf_page import PagePicture, picture_of
from recite.search.indexed_notes import IndexedNotes
from recite.server.routes import Body, Given
from recite.system import editor

router = APIRouter()

_PIECES_IN_A_PART = 400
# An SVG that is opened by itself is a document, and must not act as one of Recite's own.
_INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class ExcerptRequest(Body):
    """A citation to show, with this many blocks on each side."""

    citation: Citation
    context: int = Field(default=0, ge=0, le=100)


class InNote(Body):
    """A note, as a citation names it."""

    folder: str
    path: str


class OnPage(InNote):
    """A page of a PDF, and the words to mark on it."""

    page: int = Field(ge=1)
    quote: str = ""


class AtLine(InNote):
    """A place in a note."""

    line: int | None = Field(default=None, ge=1)
    page: int | None = Field(default=None, ge=1)
    heading: str | None = None


class InPart(AtLine):
    """Where to open a note in the reader."""

    part: int | None = Field(default=None, ge=1)
    quote: str = ""
    """The passage to mark, in a format that has no lines to go by."""

    def citation(self) -> Citation:
        return Citation(**self.model_dump(exclude={"line", "part"}), line_start=None, line_end=None)


@dataclass(frozen=True)
class Excerpt:
    """The blocks of a note that a citation lies in."""

    blocks: list[Shown]
    """Empty if the quote is no longer in the note."""


@dataclass(frozen=True)
class NotePart:
    """As much of a note as the reader shows at once."""

    blocks: list[Shown]
    part: int
    parts: int
    """A book is sent a part at a time."""
    omission: str | None


@router.post("/source")
def excerpt(wanted: ExcerptRequest, notes: Given[IndexedNotes]) -> Excerpt:
    note = notes.read(wanted.citation.folder, wanted.citation.path)
    if not (span := span_of(wanted.citation, note)):
        return Excerpt([])
    return Excerpt(display.shown(note, display.around(note, span, wanted.context), span))


@router.get("/source/note")
def read(place: Annotated[InPart, Query()], notes: Given[IndexedNotes]) -> NotePart:
    """The part that is asked for, or else the one that holds the place."""
    note = notes.read(place.folder, place.path)
    pieces = display.pieces_of(note)
    count = max(1, ceil(len(pieces) / _PIECES_IN_A_PART))
    cited = span_of(place.citation(), note)
    index = display.index_at(note, pieces, place.line or 0, place.page or 0, place.heading or "")
    if cited:
        index = next((i for i, each in enumerate(pieces) if each.span.overlaps(cited)), index)
    part = min(place.part or index // _PIECES_IN_A_PART + 1, count)
    wanted = pieces[(part - 1) * _PIECES_IN_A_PART : part * _PIECES_IN_A_PART]
    return NotePart(display.shown(note, wanted, cited), part, count, note.document.omission)


@router.get("/source/figure")
def figure(folder: str, path: str, notes: Given[IndexedNotes]) -> FileResponse:
    if not (file := FolderPictures(notes.folder(folder)).file(path)):
        raise RequestError(f"There is no picture at {path} in {folder}.", "Put it in that folder.")
    headers = {"Content-Security-Policy": _INERT}
    return FileResponse(file, media_type=MEDIA_TYPES[file.suffix.lower()], headers=headers)


@router.post("/source/page")
def page_picture(wanted: OnPage, notes: Given[IndexedNotes]) -> PagePicture:
    note = notes.read(wanted.folder, wanted.path)
    if not note.path.lower().endswith(".pdf") or wanted.page > len(note.document.page_starts):
        raise RequestError(f"{note.path} has no page {wanted.page} to show.", "Open the file.")
    return picture_of(note.folder.root / note.path, wanted.page, wanted.quote)


@router.post("/source/open")
def open_in_editor(
    wanted: AtLine, notes: Given[IndexedNotes], config: Given[LiveConfig]
) -> editor.Opened:
    note = notes.read(wanted.folder, wanted.path)
    line = (wanted.line or 1) if note.has_lines else None
    place = editor.EditorTarget(note.folder.root / note.path, line, wanted.heading, wanted.page)
    return editor.open_at(place, config().window.editor)
