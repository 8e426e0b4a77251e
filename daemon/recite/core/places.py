"""Places: the files and folders within a notes folder that settings name."""

import unicodedata
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def nearest(by_place: Mapping[str, T], folder_name: str, path: str) -> T | None:
    """What is set for the deepest place that holds a note.

    A place is a file or folder within a notes folder, with or without that folder's name in front.
    """
    if not by_place:
        return None
    folder, inner = place_key(folder_name), place_key(path)
    while inner:
        for place in (f"{folder}/{inner}", inner):
            if place in by_place:
                return by_place[place]
        inner = inner.rpartition("/")[0]
    return by_place.get(folder)


def place_key(place: str) -> str:
    return unicodedata.normalize("NFC", place).casefold()
