"""The citation that backs every question, verdict and answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    """A place in a note. What a format does not have is None."""

    folder: str
    path: str
    heading: str | None
    line_start: int | None
    line_end: int | None
    page: int | None


@dataclass(frozen=True)
class Citation(Location):
    """A quote, cut from a note as it stands, and its place there."""

    quote: str
