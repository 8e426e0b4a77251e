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
class Home:
    """One student's configuration and state. Several homes can run side by side."""

    config_file: Path
    data: Path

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

    @property
    def bank(self) -> Path:
        return self.data / "bank.db"

    @property
    def progress(self) -> Path:
        return self.data / "progress.db"

    @property
    def seal(self) -> Path:
        return self.data / "seal.json"

    @property
    def loss(self) -> Path:
        return self.data / "loss.json"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    @property
    def set_aside(self) -> Path:
        return self.data / "set-aside"

    @property
    def restoring(self) -> Path:
        return self.data / ".restoring"

    @property
    def index(self) -> Path:
        return self.data / "index"

    @property
    def extracted(self) -> Path:
        return self.data / "extracted"

    @property
    def mounts(self) -> Path:
        return self.data / "mounts.json"

    @property
    def digests(self) -> Path:
        return self.data / "digests"

    def digest(self, day: date) -> Path:
        return self.digests / f"{day}.md"

    @property
    def sample(self) -> Path:
        return self.data / "Cell biology"

    @property
    def courses(self) -> Path:
        return self.data / "courses"

    @property
    def logs(self) -> Path:
        return self.data / "logs"

    @property
    def run(self) -> Path:
        return self.data / "run"

    @property
    def window_key(self) -> Path:
        return self.run / "window.json"

    @property
    def restored(self) -> Path:
        return self.run / "restored.json"


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Puts a full disk, or a place that is read-only, in words."""
    try:
        yield
    except OSError as error:
        remedy = MAKE_ROOM if error.errno in _OUT_OF_ROOM else MAKE_WRITABLE
        cause = f"Recite cannot write to {place}: {error.strerror or error}."
        raise StorageError(cause, remedy) from error
