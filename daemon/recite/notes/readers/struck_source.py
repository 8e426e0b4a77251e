"""Taking struck-out text from the source of a note, so that what is left reads as if so typed."""

import re

from recite.notes.document import Span
from recite.notes.readers.runs import CLOSES_UP

_SPACES = re.compile(r"[ \t]*+")


def with_its_space(text: str, struck: Span) -> Span:
    """Widened by the space on one side or, if it fills its line, by the line."""
    start, end = struck
    while start and text[start - 1] in " \t":
        start -= 1
    following = _SPACES.match(text, end)
    assert following
    opens_line = not start or text[start - 1] == "\n"
    if opens_line and text.startswith("\n", following.end()):
        return Span(start, following.end() + 1)
    if opens_line or start < struck.start or text[start - 1] in "([{":
        is_before_stop = text.startswith(CLOSES_UP, end) and following.end() == end
        return Span(start, end) if is_before_stop else Span(struck.start, following.end())
    return struck
