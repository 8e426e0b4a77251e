"""What cannot be rebuilt, besides the databases. Each file goes by its place in a backup."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZipFile

from recite.system.paths import Home

Files = Mapping[str, Path]

_CONFIG = "config.toml"
_FOLDERS = "courses/", "digests/"


def settings_and_digests(home: Home) -> Files:
    config = {_CONFIG: home.config_file} if home.config_file.is_file() else {}
    return config | _placed(home, home.digests.glob("*"))


def courses(home: Home) -> Files:
    folders = home.courses.glob("[!.]*")
    return _placed(home, (file for folder in folders for file in folder.rglob("*")))


def size_of(files: Files) -> int:
    return sum(file.stat().st_size for file in files.values())


def stamp_of(files: Files) -> str:
    """It changes when any of them does."""
    seen = [(name, file.stat().st_size, file.stat().st_mtime_ns) for name, file in files.items()]
    return hashlib.sha256(ascii(sorted(seen)).encode()).hexdigest()[:16]


def extract(archive: ZipFile, target: Home) -> None:
    """Whatever else the file may hold stays in it."""
    for name in archive.namelist():
        if name == _CONFIG or (name.startswith(_FOLDERS) and ".." not in name.split("/")):
            archive.extract(name, target.data)


def _placed(home: Home, paths: Iterable[Path]) -> dict[str, Path]:
    return {each.relative_to(home.data).as_posix(): each for each in paths if each.is_file()}
