"""Checking the folder that `recite start` was given, and confirming a very broad one."""

from pathlib import Path

from recite.clients.cli.plain_output import agrees, is_attended, warn
from recite.core.errors import NoteError, RequestError
from recite.notes.survey import SurveyedPlace, survey


def existing(folder: Path) -> Path:
    path = folder.expanduser().resolve()
    if not path.is_dir():
        cause = f"{path} is a file." if path.exists() else f"There is no folder at {path}."
        raise NoteError(cause, "Give the folder that holds your notes, or try --sample.")
    return path


def confirm_if_broad(folder: Path) -> None:
    """Show what would be read in a home folder or a drive, and raise unless the student agrees."""
    if not (found := survey(folder)):
        return
    warn(found.warning)
    for line in map(_described, found.places):
        warn(f"  {line}", "")
    if not found.places:
        warn("  There is no document in it yet.", "")
    if not is_attended():
        raise RequestError(
            f"{folder} holds more than notes, and there is no terminal in which to confirm it.",
            "Give the folder inside it that has your notes, or add --yes to read all of it.",
        )
    if not agrees("Read all of it?"):
        raise RequestError(
            "Nothing was read.", "Run `recite start` on the folder inside it that has your notes."
        )


def _described(place: SurveyedPlace) -> str:
    name = f"{place.name}/" if place.name else "At the top"
    count = f"{place.files:,} {'file' if place.files == 1 else 'files'}"
    examples = ", ".join(place.examples) + (", …" if place.files > len(place.examples) else "")
    return f"{name:<20} {count}{'' if place.is_complete else ' or more'}  {examples}".rstrip()
