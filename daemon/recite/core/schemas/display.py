"""A note's blocks as the window draws them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class StyledText:
    """Part of a sentence in one style, cut here because a browser counts differently."""

    text: str
    styles: tuple[str, ...] = ()


@dataclass(frozen=True)
class ShownSentence:
    """A sentence as the window draws it."""

    runs: list[StyledText]
    line: int | None
    is_cited: bool


@dataclass(frozen=True)
class NoteFigure:
    """A picture that a note names, and where it was found."""

    description: str
    path: str | None
    """Within the notes folder. None if it is anywhere else, or nowhere."""
    is_remote: bool


@dataclass(frozen=True)
class Shown:
    """A heading, block or figure as the window draws it."""

    kind: str
    """`heading`, `figure`, or a block's kind."""
    line: int | None
    page: int | None
    sentences: Sequence[ShownSentence] = ()
    depth: int = 0
    """A heading's level, or how many lists a block lies within."""
    number: str | None = None
    """An item's, in a numbered list."""
    figure: NoteFigure | None = None
