"""Finding the subject, topic or note that the student means."""

import difflib
from collections.abc import Collection

from recite.core.config import subject_key
from recite.core.errors import RequestError

_MOST_NAMES_SHOWN = 12


def named(name: str, names: Collection[str], noun: str) -> str:
    """The name as Recite spells it, whatever case it was typed in."""
    by_key = {subject_key(each): each for each in sorted(names)}
    if found := name if name in names else by_key.get(subject_key(name)):
        return found
    if close := difflib.get_close_matches(subject_key(name), by_key, n=1):
        remedy = f"Did you mean “{by_key[close[0]]}”?"
    elif shown := list(by_key.values())[:_MOST_NAMES_SHOWN]:
        remedy = f"Choose from: {', '.join(shown)}{'…' if len(by_key) > len(shown) else '.'}"
    else:
        remedy = "There are none yet. `recite status` shows how things stand."
    raise RequestError(f"There is no {noun} called “{name}”.", remedy)
