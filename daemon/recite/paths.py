"""Where Recite keeps things."""

import os
import tempfile
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Self

import platformdirs

from recite.errors import StorageError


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
        try:
            for folder in (self.data, self.config_file.parent, self.run, self.logs):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"Recite cannot create {error.filename}: {error.strerror}.",
                "Make that place writable, or set RECITE_HOME to a folder that is.",
            ) from error

    @property
    def bank(self) -> Path:
        return self.data / "bank.db"

    @property
    def progress(self) -> Path:
        return self.data / "progress.db"

    @property
    def index(self) -> Path:
        return self.data / "index"

    @property
    def extracted(self) -> Path:
        return self.data / "extracted"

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


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, so that no reader sees half of it and no other user any."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
