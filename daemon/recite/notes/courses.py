"""Imported courses: notes folders that lie in Recite's own home."""

from pathlib import Path

from recite.notes.note import Folder


def with_courses(folders: list[Folder], courses: Path) -> list[Folder]:
    return folders
