"""From a text file's bytes to its characters."""

from contextlib import suppress

import charset_normalizer

from recite.errors import NoteError


def decode(content: bytes, declared: str | None = None) -> str:
    """The text, with every line ending as a line feed. A file may declare its own encoding."""
    return with_line_feeds(_characters(content, declared))


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _characters(content: bytes, declared: str | None) -> str:
    if b"\0" not in content:
        # UTF-8 is first, as a declaration often outlives a conversion to it.
        for encoding in filter(None, ("utf-8-sig", declared)):
            with suppress(UnicodeError, LookupError):
                return content.decode(encoding)
    # Short texts fit several code pages equally well, and Windows-1252 is by far the commonest.
    best = min(
        charset_normalizer.from_bytes(content),
        key=lambda guess: (guess.chaos, "cp1252" not in guess.could_be_from_charset),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise NoteError("It does not hold text.", "If it is a note, save it again as UTF-8.")
    return str(best)
