"""Which subject a note belongs to."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class Filing:
    """How one home sorts its notes into subjects. Its folders share it, and so see each change."""

    def __init__(self, courses: Path | None = None) -> None:
        self._courses = courses.resolve() if courses else None
        self._subjects: dict[str, str] = {}

    def remap(self, subjects_by_place: Mapping[str, str]) -> None:
        self._subjects = {place_key(place): name for place, name in subjects_by_place.items()}

    def is_course(self, root: Path) -> bool:
        return self._courses is not None and root.parent == self._courses

    def mapped_subject(self, folder_name: str, path: str) -> str | None:
        return nearest(self._subjects, folder_name, path)


UNFILED = Filing()
"""For notes that belong to no home, such as those of a course on trial."""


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
