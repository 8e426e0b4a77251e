"""What is known of one call to a model server. It holds no text, and no key."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Purpose(StrEnum):
    """What a call was made for."""

    WRITING = "writing"
    READING = "reading"
    """Judging, for the gate, whether the notes state a key."""
    ASKING = "asking"
    SECOND_OPINION = "second_opinion"
    CALIBRATION = "calibration"
    EMBEDDING = "embedding"


@dataclass(frozen=True)
class Call:
    """One call's cost in tokens and time."""

    purpose: Purpose
    model: str
    tokens_in: int
    tokens_out: int
    seconds: float
    failed: bool = False


Tracer = Callable[[Call], None]


def untraced(_call: Call) -> None:
    """For a call that belongs to no home."""
