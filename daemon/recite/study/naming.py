"""Finding the subject, topic or note that the student means."""

import difflib
from collections.abc import Collection
from typing import TypeVar

from recite.core.errors import RequestError
from recite.core.places import place_key

_Name = TypeVar("_Name", bound=str)

_MOST_NAMES_SHOWN = 12


def named(name: str, names: Collection[_Name], noun: str) -> _Name:
    """The name as Recite spells it, whatever case it was typed in."""
    key, by_key = place_key(name.strip()), {place_key(each.strip()): each for each in sorted(names)}
    if found := next((each for each in names if each == name), by_key.get(key)):
        return found
    if close := difflib.get_close_matches(key, by_key, n=1):
        remedy = f"Did you mean “{by_key[close[0]]}”?"
    elif shown := list(by_key.values())[:_MOST_NAMES_SHOWN]:
        remedy = f"Choose from: {', '.join(shown)}{'…' if len(by_key) > len(shown) else '.'}"
    else:
        remedy = "There are none yet. `recite status` shows how things stand."
    raise RequestError(f"There is no {noun} called “{name}”.", remedy)
