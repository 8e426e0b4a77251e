"""Helping a student to find their notes folder. No file's name or content is ever given out."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import psutil

from recite.core.errors import RequestError

_MOST_FOLDERS = 500
_REMOVABLE_MOUNTS = ("/Volumes/", "/media/", "/run/media/", "/mnt/")


@dataclass(frozen=True)
class NamedFolder:
    """A folder, and the name under which it is offered."""

    name: str
    path: Path

    @classmethod
    def at(cls, path: Path) -> "NamedFolder":
        return cls(path.name or path.anchor, path)


@dataclass(frozen=True)
class FolderListing:
    """The way to a folder, and the folders in it."""

    trail: list[NamedFolder]
    """From the top of the disk down to the folder itself."""
    folders: list[NamedFolder]
    left_out: int


def browse(typed: str) -> FolderListing:
    folder = _existing(typed)
    names = _subfolders(folder)
    return FolderListing(
        trail=[NamedFolder.at(each) for each in (*reversed(folder.parents), folder)],
        folders=[NamedFolder(name, folder / name) for name in names[:_MOST_FOLDERS]],
        left_out=max(0, len(names) - _MOST_FOLDERS),
    )


def notes_folder(typed: str) -> Path:
    """The folder that a student means, provided that it can be followed."""
    folder = _existing(typed)
    _subfolders(folder)  # raises if it cannot be read
    return folder


def usual_places() -> list[NamedFolder]:
    documents, desktop = platformdirs.user_documents_path(), platformdirs.user_desktop_path()
    mounts = (each.mountpoint for each in psutil.disk_partitions())
    drives = [Path(e) for e in mounts if sys.platform == "win32" or e.startswith(_REMOVABLE_MOUNTS)]
    others = dict.fromkeys([documents, desktop, *drives])
    return [NamedFolder("Home", Path.home()), *(NamedFolder.at(e) for e in others if _is_folder(e))]


def obsidian_vaults() -> list[NamedFolder]:
    return [NamedFolder.at(each) for each in dict.fromkeys(_vault_paths()) if _is_folder(each)]


def _vault_paths() -> Iterator[Path]:
    for folder in (
        platformdirs.user_config_path("obsidian", appauthor=False, roaming=True),
        Path.home() / ".var/app/md.obsidian.Obsidian/config/obsidian",
        Path.home() / "snap/obsidian/current/.config/obsidian",
    ):
        # The file is Obsidian's own, and nothing promises its form.
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            vaults = json.loads((folder / "obsidian.json").read_bytes())["vaults"]
            yield from (Path(each["path"]) for each in vaults.values())


def _existing(typed: str) -> Path:
    text = typed.strip().strip("\"'")  # "Copy as path" adds quotation marks
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - Path raises on `~nobody`
    if not (path.is_absolute() and text.isprintable()):
        raise RequestError(
            f"“{text}” is not a full path.", f"Give one like {Path.home() / 'Notes'}."
        )
    if not _is_folder(path):
        is_file = os.path.isfile(path)  # noqa: PTH113 - this one never raises
        cause = f"{path} is a file." if is_file else f"There is no folder at {path}."
        raise RequestError(cause, "Choose the folder that holds your notes.")
    return path.resolve()


def _subfolders(folder: Path) -> list[str]:
    try:
        shown = (e for e in folder.iterdir() if e.name.isprintable() and not e.name.startswith("."))
        return sorted((each.name for each in shown if _is_folder(each)), key=str.casefold)
    except OSError as error:
        raise RequestError(
            f"{folder} cannot be opened: {error.strerror}.",
            "Give Recite permission to read it, or choose another folder.",
        ) from error


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - unlike Path.is_dir, it never raises
