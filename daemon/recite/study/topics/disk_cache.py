"""Outlines and groupings kept beside the index. Like it, they can be rebuilt from the notes."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from recite.core.document import fingerprint
from recite.core.files import write_private

log = logging.getLogger(__name__)

_T = TypeVar("_T")


@dataclass(frozen=True)
class DiskCache:
    """A folder of JSON files, each holding one named value."""

    folder: Path
    edition: str
    """What another edition wrote is not read."""

    def load(self, name: str, kind: type[_T]) -> _T | None:
        try:
            found: _T = TypeAdapter(kind).validate_json(self._file(name).read_bytes())
        except (OSError, ValueError):
            return None
        return found

    def save(self, name: str, kind: type[_T], value: _T) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
            write_private(self._file(name), TypeAdapter(kind).dump_json(value).decode())
        except OSError as error:
            log.warning("Topics will be worked out again at the next start: %s", error)

    def keep_only(self, names: list[str]) -> None:
        for file in set(self.folder.glob("*.json")).difference(map(self._file, names)):
            file.unlink(missing_ok=True)

    def _file(self, name: str) -> Path:
        return self.folder / f"{fingerprint(f'{self.edition} {name}')}.json"
