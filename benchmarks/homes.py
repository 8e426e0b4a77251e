"""A scratch home for a benchmark, and running `recite eval` in one."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomlkit

from recite.system.paths import Home


def new_home(folder: Path, notes: Path | None = None, **tables: dict[str, str]) -> Home:
    home = Home.at(folder)
    home.create()
    folders = [str(notes.resolve())] if notes else []
    settings = tomlkit.dumps({"notes": {"folders": folders}, **tables})
    home.config_file.write_text(settings, encoding="utf-8")
    return home


def copy_of(notes: Path, paths: Iterable[str], folder: Path) -> Path:
    """A folder with only these of the notes."""
    for path in set(paths):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(notes / path, folder / path)
    return folder


def evaluated(home: Home, what: str, file: Path) -> list[dict[str, Any]]:
    """The results of `recite eval WHAT FILE`. The daemon that it starts is stopped again."""
    recite = [sys.executable, "-m", "recite", "--home", str(home.data)]
    try:
        printed = subprocess.check_output([*recite, "eval", what, str(file), "--json"])
    finally:
        subprocess.run([*recite, "stop"], check=True, capture_output=True)
    return list(json.loads(printed)["results"])
