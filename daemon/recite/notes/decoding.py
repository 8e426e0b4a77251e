"""From a text file's bytes to its characters."""

import logging
import re

from bs4.dammit import UnicodeDammit

from recite.core.errors import NoteError

# About a ninth of a binary file's bytes are these, and next to none of a note's.
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_MOST_CONTROLS = 0.05
# No editor of today writes these, and short texts in Windows-1252 are taken for them.
_OBSOLETE = ["MacLatin2", "MacIceland", "MacTurkish", "hp-roman8"]

# It warns of lost characters at every empty file, and names none.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(content: bytes, declared: str = "utf-8") -> str:
    """The text, with every line ending as a line feed.

    UTF-8 goes before the encoding that a file declares, which often outlives a conversion.
    """
    found = UnicodeDammit(content, user_encodings=["utf-8", declared], exclude_encodings=_OBSOLETE)
    text = found.unicode_markup or ""
    if len(_CONTROL.findall(text)) > _MOST_CONTROLS * len(text):
        raise NoteError("It does not hold text.", "If it is a note, save it again as UTF-8.")
    # Taking a NUL out would make "59" of 5 and 9.
    return with_line_feeds(text).replace("\0", "\N{REPLACEMENT CHARACTER}")


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def with_plain_spaces(text: str) -> str:
    """Web pages, and a Mac's Option key, leave no-break spaces after a # or a bullet."""
    return text.replace("\N{NO-BREAK SPACE}", " ")


def encodable(text: str) -> str:
    """Without the half characters that JSON and file names can hold, and nothing can store."""
    return text.encode(errors="replace").decode()
