"""Where Recite keeps things."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Self

import platformdirs

from recite.core.errors import StorageError

MAKE_ROOM = "Make room on the disk, and try again. Nothing that was saved is lost."
MAKE_WRITABLE = "Make it writable, and try again. Nothing that was saved is lost."

_OUT_OF_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@dataclass(frozen=True)
class _InData:
    """An attribute of a home: the path of this name in its data folder."""

    name: str

    def __get__(self, home: "Home", _: type) -> Path:
        return home.data / self.name


@dataclass(frozen=True)
class Home:
    """One student's configuration and state. Several homes can run side by side."""

    config_file: Path
    data: Path

    bank = _InData("bank.db")
    progress = _InData("progress.db")
    seal = _InData("seal.json")
    loss = _InData("loss.json")
    backups = _InData("backups")
    set_aside = _InData("set-aside")
    restoring = _InData(".restoring")
    index = _InData("index")
    extracted = _InData("extracted")
    mounts = _InData("mounts.json")
    digests = _InData("digests")
    sample = _InData("Cell biology")
    courses = _InData("courses")
    logs = _InData("logs")
    run = _InData("run")
    window_key = _InData("run/window.json")
    restored = _InData("run/restored.json")

    @classmethod
    def at(cls, folder: Path) -> Self:
        return cls(config_file=folder / "config.toml", data=folder)

    @classmethod
    def locate(cls) -> Self:
        """The folder in `RECITE_HOME`, or else the platform's usual places."""
        if chosen := os.environ.get("RECITE_HOME"):
            return cls.at(Path(chosen).expanduser().resolve())
        return cls.usual()

    @classmethod
    def usual(cls) -> Self:
        usual = platformdirs.PlatformDirs("recite", appauthor=False)
        return cls(config_file=usual.user_config_path / "config.toml", data=usual.user_data_path)

    def create(self) -> None:
        """It is tried with a write, since on a full disk a daemon could not say why it failed."""
        try:
            for folder in (self.data, self.config_file.parent, self.run, self.logs):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"Recite cannot create {error.filename}: {error.strerror}.",
                "Make that place writable, or set RECITE_HOME to a folder that is.",
            ) from error
        with writing_to(self.data), tempfile.TemporaryFile(dir=self.data, buffering=0) as probe:
            probe.write(b"?")

    def digest(self, day: date) -> Path:
        return self.digests / f"{day}.md"

    def python_arguments(self, command: str) -> list[str]:
        """To run a command for this home where neither PATH nor RECITE_HOME is passed on."""
        chosen = [] if self == self.usual() else ["--home", str(self.data)]
        return ["-P", "-m", "recite", *chosen, command]


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Puts a full disk, or a place that is read-only, in words."""
    try:
        yield
    except OSError as error:
        remedy = MAKE_ROOM if error.errno in _OUT_OF_ROOM else MAKE_WRITABLE
        cause = f"Recite cannot write to {place}: {error.strerror or error}."
        raise StorageError(cause, remedy) from error
