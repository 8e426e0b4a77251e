"""The causes for which any binary file may be refused."""

import os
from pathlib import Path

from recite.core.errors import NoteError

# A scanned textbook, or a lecture with its videos, is a few hundred.
LARGEST_MB = 1000
# Pages or slides. The longest textbooks have about 4,000.
MOST_PAGES = 10_000

_PEEK = 2048


def ends_of(file: Path) -> tuple[bytes, bytes]:
    """The first and last bytes of a file, unless its size rules it out."""
    with file.open("rb") as stream:
        head = stream.read(_PEEK)
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - _PEEK))
        tail = stream.read()
    if not size:
        raise NoteError("It is empty.", "Let it finish saving or syncing, or fetch it again.")
    if size > LARGEST_MB * 1_000_000:
        raise too_large(f"It is larger than {LARGEST_MB:,} MB.")
    return head, tail


def check_length(count: int, unit: str) -> None:
    if count > MOST_PAGES:
        raise too_large(f"It has more than {MOST_PAGES:,} {unit}.")


def too_large(cause: str) -> NoteError:
    return NoteError(cause, "Split it into smaller files.")


def locked() -> NoteError:
    return NoteError("It is password-protected.", "Save a copy without the password.")


def incomplete() -> NoteError:
    return NoteError(
        "It is incomplete: its end is missing.",
        "Let it finish saving or syncing, or fetch it again.",
    )


def damaged() -> NoteError:
    return NoteError("It is damaged.", "Fetch it again, or open it and save a new copy.")


def misnamed(kind: str) -> NoteError:
    return NoteError(
        f"It is damaged, or is not {kind} despite its name.",
        "Fetch it again, or give it the ending of its real format.",
    )
