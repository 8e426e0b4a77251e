"""Imported courses: notes folders that lie in Recite's own home."""

from pathlib import Path

from recite.core.note import Folder
from recite.core.places import place_key
from recite.core.subject import DEFAULT_SUBJECTS, SubjectResolver

CARD = ".course.json"
"""An import writes it last, so a folder without one is not yet a course."""


def courses_in(courses: Path) -> list[Folder]:
    cards = sorted(courses.resolve().glob(f"*/{CARD}"))
    return [Folder(card.parent, card.parent.name) for card in cards]


def with_courses(
    folders: list[Folder], courses: Path, subject_resolver: SubjectResolver = DEFAULT_SUBJECTS
) -> list[Folder]:
    """Citations know a folder by name, so a course gives way to a folder that was added later."""
    found = list(folders)
    for course in courses_in(courses):
        if all(course.root != each.root for each in folders):
            name = course.name
            while any(place_key(name) == place_key(each.name) for each in found):
                name += " (imported)"
            found.append(Folder(course.root, name, subject_resolver))
    return found
