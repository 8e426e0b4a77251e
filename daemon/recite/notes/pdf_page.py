"""A picture of a PDF's page, drawn in a child process so that no file can harm the daemon."""

import threading
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from recite.core.errors import NoteError
from recite.system.child import Child, ChildError, Limits

_LIMITS = Limits(silent_seconds=30, memory_mb=1000)
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Box:
    """A rectangle, in fractions of the picture, from its top left corner."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class PagePicture:
    """A page as it is printed, with a quote marked on it."""

    image: str
    """A `data:` address."""
    boxes: list[Box]
    """Where the quote is printed. There are none on a scan, which has no text to look in."""


def picture_of(file: Path, page: int, quote: str, limits: Limits = _LIMITS) -> PagePicture:
    try:
        with _ONE_AT_A_TIME, closing(Child("recite.notes.pdf_page_worker", limits)) as child:
            picture: PagePicture = child.call("draw", file, page, quote)
    except ChildError as error:
        cause = f"Page {page} of {file.name} could not be drawn."
        raise NoteError(cause, "Open the file in your PDF reader.") from error
    return picture
