"""Damage that the student has been told of, until they restore a backup or carry on without."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from recite.core.files import read_record, write_private
from recite.system.paths import Home, writing_to


@dataclass(frozen=True)
class DamageReport:
    """What the student is told of a damaged database, and the backup on offer."""

    text: str
    backup: str | None
    """The name of the file that is offered."""
    includes_bank: bool = False
    folders: list[str] = field(default_factory=list)
    """The names of those in `set-aside/` that have what was left, the earliest first."""

    @classmethod
    def of(cls, home: Home) -> Self | None:
        return read_record(home.loss, cls)

    def folders_in(self, home: Home) -> list[Path]:
        """An earlier Recite named its folder only in the text."""
        listed = [home.set_aside / name for name in self.folders]
        return listed or [each for each in home.set_aside.glob("*") if each.name in self.text]

    @property
    def remedy(self) -> str:
        restore = "`recite restore`" if self.backup else "`recite restore FILE` if you have one"
        return f"Run {restore}, or `recite restore --decline` to carry on as things are."

    def __str__(self) -> str:
        return f"{self.text} {self.remedy}"

    def save(self, home: Home) -> None:
        with writing_to(home.data):
            write_private(home.loss, json.dumps(asdict(self)))


def forget(home: Home) -> None:
    """The backup and the files that were set aside stay."""
    with writing_to(home.data):
        home.loss.unlink(missing_ok=True)
