"""Folders that hold far more than notes, and what Recite would read in one."""

import os
from dataclasses import dataclass
from pathlib import Path

from recite.core.note import Folder
from recite.notes.folders import is_same_folder
from recite.notes.scanning import sample

_SECONDS = 4.0
_EXAMPLES = 3
_WHERE_DRIVES_APPEAR = ("/Volumes", "/mnt", "/media", "/media/*", "/run/media", "/run/media/*")


@dataclass(frozen=True)
class SurveyedPlace:
    """The files that would be read in one subfolder or, with no name, in the folder itself."""

    name: str
    files: int
    is_complete: bool
    """False if time ran out, so that there may be more."""
    examples: list[str]


@dataclass(frozen=True)
class FolderSurvey:
    """What a student is shown before they confirm a folder."""

    warning: str
    places: list[SurveyedPlace]


def why_too_broad(folder: Path) -> str | None:
    """Why a folder needs the student's confirmation, if it does. The path is a resolved one."""
    home = Path.home().resolve()
    if folder == folder.parent or (os.path.ismount(folder) and not is_same_folder(folder, home)):
        return f"{folder} is a whole drive."
    if is_same_folder(folder, home):
        return f"{folder} is your home folder."
    if any(is_same_folder(folder, each) for each in home.parents):
        return f"{folder} holds your home folder."
    if any(map(folder.match, _WHERE_DRIVES_APPEAR)) and any(map(os.path.ismount, folder.glob("*"))):
        return f"{folder} holds whole drives."
    return None


def survey(folder: Path, seconds: float = _SECONDS) -> FolderSurvey | None:
    """None for a folder that needs no confirmation. No file is opened."""
    if not (cause := why_too_broad(folder)):
        return None
    places = []
    for name, entries, is_complete in sample(Folder(folder, folder.name), seconds):
        paths = [each.path.removeprefix(f"{name}/") for each in entries if not each.problem]
        if paths or not is_complete:
            places.append(SurveyedPlace(name, len(paths), is_complete, paths[:_EXAMPLES]))
    return FolderSurvey(
        f"{cause} Recite would read every document in it, private ones too, and may show them in "
        "pop-up questions and exports.",
        sorted(places, key=lambda place: place.name.casefold()),
    )
