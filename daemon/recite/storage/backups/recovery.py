"""Setting damaged databases aside, so that Recite can start and offer a backup."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path

from recite.core.errors import DamageError
from recite.storage.backups import backups
from recite.storage.backups.damage_report import DamageReport
from recite.storage.backups.database_ids import DatabaseIds
from recite.storage.backups.health import (
    BANK,
    PROGRESS,
    DatabaseHealth,
    examine,
    last_question_in,
    with_its_logs,
)
from recite.system.paths import Home, writing_to

# The record of ids is up to a minute behind the bank. No minute's writing comes near this.
_UNSEEN_IDS = 1000
_WHAT_RETURNS = {
    BANK: "Restoring it also brings back your later answers to its questions.",
    PROGRESS: "Restoring it keeps any answers that you give meanwhile.",
}


def health_of(home: Home) -> DatabaseHealth:
    """A home with recorded ids or a backup has had databases, so their absence is damage."""
    return examine(home, expected=bool(DatabaseIds.of(home).pair or backups.backups_in(home)))


def set_aside(home: Home, faults: Mapping[str, DamageError], now: datetime) -> DamageReport:
    """A bank can go on without its progress, but answers mean nothing without their questions."""
    names = (PROGRESS, BANK) if BANK in faults else (PROGRESS,)
    folder = backups.unused_name(home.set_aside, now, "-damaged")
    has_files = any(file.exists() for name in names for file in with_its_logs(home.data / name))
    earlier, backup = DamageReport.of(home), backups.best(home, now)
    if earlier and not has_files and (earlier.includes_bank or BANK not in faults):
        return earlier  # they are missing because they have just been set aside
    lost = "questions and study history" if BANK in faults else "study history"
    said = [
        f"Recite has had to start without your {lost}.",
        *(fault.cause for fault in faults.values()),
        *([f"What was left is kept in {folder}."] if has_files else []),
        f"There is a backup from {backup}." if backup else "There is no backup here.",
        *([_WHAT_RETURNS[names[-1]]] if backup and len(faults) == 1 else []),
    ]
    report = DamageReport(
        " ".join(said),
        backup.file.name if backup else None,
        includes_bank=BANK in faults or bool(earlier and earlier.includes_bank),
        folders=[each.name for each in (*(earlier.folders_in(home) if earlier else ()), folder)],
    )
    # These come first, so that no crash can leave a loss that the student is not told of.
    retire_ids(home, unseen=_UNSEEN_IDS if BANK in faults else 0)
    report.save(home)
    move_databases(home, names, folder)
    return report


def retire_ids(home: Home, unseen: int = 0) -> None:
    """Before a bank is replaced, so that the next one gives none of its ids to a new question."""
    known = DatabaseIds.of(home)
    DatabaseIds(known.pair, max(known.last_question, last_question_in(home)) + unseen).save(home)


def move_databases(home: Home, names: Iterable[str], folder: Path) -> None:
    for name in names:
        for file in with_its_logs(home.data / name):
            move(file, folder / file.name)


def move(source: Path, target: Path) -> None:
    """If there is anything to move."""
    if source.exists():
        with writing_to(target.parent):
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            source.rename(target)
