"""What a restore keeps of the time since its backup, and what it tells the student of the rest."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from recite.core.errors import DamageError, StorageError
from recite.core.files import read_record, write_private
from recite.storage.backups.archive import copy_from_disk
from recite.storage.backups.damage_report import DamageReport
from recite.storage.backups.health import BANK, inspect
from recite.storage.backups.merging import answers_lacking, merge
from recite.storage.backups.recovery import health_of
from recite.system.paths import Home


@dataclass(frozen=True)
class Restored:
    """What a home holds after a restore."""

    questions: int
    answers: int
    answers_set_aside: int
    """Those that it held before, and that are now only in `set-aside/`."""
    set_aside: str | None = None
    """The folder that has what was replaced, if anything."""

    @classmethod
    def read(cls, file: Path) -> Self | None:
        return read_record(file, cls)

    def save(self, file: Path) -> None:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        write_private(file, json.dumps(asdict(self)))


def add_later_history(home: Home, ready: Home) -> Restored:
    """After damage, make the backup in `ready` hold all that is still sound.

    Without damage, a restore is a wish to go back, and the backup stays as it is.
    """
    report, faults = DamageReport.of(home), _faults(home)
    sources = [*map(Home.at, report.folders_in(home) if report else ()), home]
    if report or faults:
        if not (BANK in faults or (report and report.includes_bank)):
            _keep_the_bank(home, ready)
        for source in sources:
            merge(source, ready)
    questions, answers = inspect(ready.bank).size, inspect(ready.progress).size
    return Restored(questions, answers, answers_lacking(ready, sources))


def _faults(home: Home) -> dict[str, DamageError]:
    """Damage that no daemon has met yet. A home of a newer Recite has none."""
    with suppress(StorageError):
        return health_of(home).faults
    return {}


def _keep_the_bank(home: Home, ready: Home) -> None:
    """If it is the backup's own bank, grown since."""
    try:
        present = inspect(home.bank, thorough=True)
    except StorageError:
        return
    backed_up = inspect(ready.bank)
    if present.pair == backed_up.pair and present.last_question >= backed_up.last_question:
        draft = ready.data / "grown.db"
        draft.unlink(missing_ok=True)
        copy_from_disk(home.bank, draft)
        draft.replace(ready.bank)
