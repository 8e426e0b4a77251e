"""From a text file's bytes to its characters."""

from contextlib import suppress

import charset_normalizer

from recite.errors import NoteError


def decode(content: bytes) -> str:
    """The text, with every line ending as a line feed."""
    return _characters(content).replace("\r\n", "\n").replace("\r", "\n")


def _characters(content: bytes) -> str:
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig")
    # Short texts fit several code pages equally well, and Windows-1252 is by far the commonest.
    best = min(
        charset_normalizer.from_bytes(content),
        key=lambda guess: (guess.chaos, "cp1252" not in guess.could_be_from_charset),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise NoteError("It does not hold text.", "If it is a note, save it again as UTF-8.")
    return str(best)
