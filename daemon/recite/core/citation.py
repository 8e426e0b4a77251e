"""The citation that backs every question, verdict and answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Citation:
    """A quote from a note, and its place there. What a format does not have is None."""

    folder: str
    path: str
    heading: str | None
    line_start: int | None
    line_end: int | None
    page: int | None
    quote: str
