"""Telling one installation of Recite from another, even where their version is the same."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

_METADATA = re.compile(r"recite_notes-(\d+(?:\.\d+)*).*\.dist-info")


class Installation(NamedTuple):
    """Where a Recite is installed, its version, and when it was installed."""

    place: str
    version: list[int]
    installed_at: int

    @classmethod
    def on_disk(cls) -> Self | None:
        """What a new process would run. None while pip is at work, since it writes RECORD last."""
        for place in sys.path:  # `importlib.metadata` would do, but is slow to import
            with suppress(OSError):
                for name in os.listdir(place):  # noqa: PTH208 - no need for a Path apiece
                    if found := _METADATA.fullmatch(name):
                        version = [int(part) for part in found[1].split(".")]
                        return cls(place, version, Path(place, name, "RECORD").stat().st_mtime_ns)
        return None

    def supersedes(self, other: "Installation") -> bool:
        """Of two that stand side by side only one can win, so they never take turns."""
        if self.place == other.place:
            return self != other
        return (self.version, self.installed_at) > (other.version, other.installed_at)
