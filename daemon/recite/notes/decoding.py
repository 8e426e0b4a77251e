"""From a text file's bytes to its characters."""

import codecs
from contextlib import suppress

from recite.core.errors import NoteError

_LOST = "\N{REPLACEMENT CHARACTER}"
_UTF_16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


def decode(content: bytes, declared: str | None = None) -> str:
    """The text, with every line ending as a line feed. A file may declare its own encoding."""
    return with_line_feeds(_characters(content, declared))


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def with_plain_spaces(text: str) -> str:
    """Web pages, and a Mac's Option key, leave no-break spaces after a # or a bullet."""
    return text.replace("\N{NO-BREAK SPACE}", " ")


def encodable(text: str) -> str:
    """Without the half characters that JSON and file names can hold, and nothing can store."""
    return text.encode(errors="replace").decode()


def _characters(content: bytes, declared: str | None) -> str:
    """The detector comes last, since on its own it misreads about 1 in 100 notes in UTF-8."""
    if content.startswith(_UTF_16_MARKS) and not content.startswith(codecs.BOM_UTF32_LE):
        return content.decode("utf-16", errors="replace").replace("\0", _LOST)
    if b"\0" not in content:
        # UTF-8 is first, as a declaration often outlives a conversion to it.
        for encoding in filter(None, ("utf-8-sig", declared)):
            with suppress(UnicodeError, LookupError):
                return content.decode(encoding)
    if text := _slightly_damaged(content):
        return text
    import charset_normalizer  # large, and most notes are UTF-8

    # Short texts fit several code pages equally well, and Windows-1252 is by far the commonest.
    best = min(
        charset_normalizer.from_bytes(content),
        key=lambda guess: (guess.chaos, "cp1252" not in guess.could_be_from_charset),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise NoteError("It does not hold text.", "If it is a note, save it again as UTF-8.")
    return str(best)


def _slightly_damaged(content: bytes) -> str | None:
    """UTF-8 that was cut off, or has a stray NUL. Any other reading would garble all of it."""
    text = content.decode("utf-8-sig", errors="replace")
    broken = text.count(_LOST)
    sound = sum(not character.isascii() for character in text) - broken
    if 4 * broken > sound or 20 * text.count("\0") > len(text):
        return None
    return text.replace("\0", _LOST)  # taking it out would make "59" of 5 and 9
