"""Noticing the markers that Git leaves in a file when it cannot merge two versions."""

import re

from recite.core.document import Lines
from recite.core.errors import NoteError

_PART = re.compile(
    r"""
    # Code is matched only so that nothing inside it is: notes on Git show the markers there.
      ^[ \t]*+(?P<fence>`{3,}+|~{3,}+)[^`~\n]*+\n (?s:.*?) ^[ \t]*+(?P=fence)[`~]*+[ \t]*$
    | ^[ \t]*+\#\+begin_(?P<org>src|example)\b (?s:.*?) ^[ \t]*+\#\+end_(?P=org)
    | \\begin\{(?P<tex>verbatim|lstlisting|minted)\} (?s:.*?) \\end\{(?P=tex)\}
    | (?P<opening>^<{7}(?:[ ].*)?$)
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_REST = re.compile(r"^(?:={7}|>{7}(?: .*)?)$", re.MULTILINE)


def refuse_conflicts(text: str) -> None:
    """Raise if the text has an unresolved merge conflict, since either side may be wrong."""
    if (start := _conflict_at(text)) is not None:
        raise NoteError(
            f"It has an unresolved merge conflict at line {Lines(text).number_at(start)}.",
            "Keep the right version, and delete the other with the <<<<<<<, ======= and >>>>>>> "
            "lines.",
        )


def _conflict_at(text: str) -> int | None:
    if "<<<<<<<" not in text:
        return None
    openings = (found for found in _PART.finditer(text) if found["opening"])
    first = next(openings, None)
    return first.start() if first and _REST.search(text, first.end()) else None
