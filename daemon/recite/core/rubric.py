"""A question's key, split into the points that earn it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    """One thing that a right answer says, and where the note says it.

    `first` and `last` count the cited sentences from 0, so that they hold wherever the text moves.
    """

    text: str
    first: int = 0
    last: int = 0


Rubric = tuple[Point, ...]
