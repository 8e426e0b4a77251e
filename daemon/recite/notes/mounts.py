"""Telling a notes folder that was emptied from the empty place that an unplugged drive leaves."""

import json
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from recite.core.files import read_record, write_private
from recite.core.note import Folder
from recite.notes.folders import is_present


class Mounts:
    """Remembers each notes folder's identity on its drive.

    An emptied folder is still the one that held the notes. A bare mount point is another.

    Nothing may be written among the notes, so each folder's identity is kept in a file at home.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        # Without the file, an empty folder is taken at its word, and that still loses no history.
        self._held_notes: dict[str, str] = read_record(file, dict) or {}

    def is_missing(self, folder: Folder) -> bool:
        if is_present(folder):
            return False
        found = _if_listed(folder.root)
        return not found or found != self._held_notes.get(str(folder.root), found)

    def remember(self, folders: Iterable[Folder]) -> None:
        """Note where these folders are now, and forget every other."""
        held_notes = {}
        for folder in folders:
            root = str(folder.root)
            # The identity comes first, or a drive pulled out in between would leave the wrong one.
            if (found := _if_listed(folder.root)) and is_present(folder):
                held_notes[root] = found
            elif root in self._held_notes and found != self._held_notes[root]:
                held_notes[root] = self._held_notes[root]
        if held_notes != self._held_notes:
            write_private(self._file, json.dumps(held_notes))
            self._held_notes = held_notes


def identity(folder: Path) -> str | None:
    """What tells a folder from any other that takes its path. None if there is no folder."""
    try:
        status = folder.stat()
    except OSError:
        return None
    return f"{status.st_dev}:{status.st_ino}" if stat.S_ISDIR(status.st_mode) else None


def _if_listed(folder: Path) -> str | None:
    """Its identity. A drive that was pulled out may still give one, though it can list nothing."""
    try:
        with suppress(PermissionError), os.scandir(folder) as children:
            next(children, None)
    except OSError:
        return None
    return identity(folder)
