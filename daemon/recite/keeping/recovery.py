"""Setting damaged databases aside, so that Recite can start and offer a backup."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from recite.errors import DamageError, StorageError
from recite.keeping import backups
from recite.keeping.archive import DRAFT, Backup, copy_from_disk, unpack
from recite.keeping.health import BANK, PROGRESS, Health, examine, last_question_in, with_its_logs
from recite.keeping.loss import Loss
from recite.keeping.seal import Seal
from recite.paths import Home, writing_to

# The seal is up to a minute behind the bank. No minute's writing comes near this many questions.
_UNSEEN_IDS = 1000


def health_of(home: Home) -> Health:
    """A home with a seal or a backup has had databases, so their absence is damage."""
    return examine(home, expected=bool(Seal.of(home).pair or backups.backups_in(home)))


def set_aside(home: Home, faults: Mapping[str, DamageError], now: datetime) -> Loss:
    """A bank can go on without its progress, but answers mean nothing without their questions."""
    names = (PROGRESS, BANK) if BANK in faults else (PROGRESS,)
    folder = backups.unused_name(home.set_aside, now, "-damaged")
    has_files = any(file.exists() for name in names for file in with_its_logs(home.data / name))
    earlier, backup = Loss.of(home), backups.best(home)
    if earlier and not has_files and (earlier.includes_bank or BANK not in faults):
        return earlier  # they are missing because they have just been set aside
    if backup and not earlier and PROGRESS not in faults:
        backup = _with_later_answers(home, backup, now)
    lost = "questions and study history" if BANK in faults else "study history"
    said = [
        f"Recite has had to start without your {lost}.",
        *(fault.cause for fault in faults.values()),
        *([f"What was left is kept in {folder}."] if has_files else []),
        f"There is a backup from {backup}." if backup else "There is no backup here.",
    ]
    loss = Loss(" ".join(said), backup.file.name if backup else None, BANK in faults)
    # These come first, so that no crash can leave a loss that the student is not told of.
    retire_ids(home, unseen=_UNSEEN_IDS if BANK in faults else 0)
    loss.save(home)
    move_databases(home, names, folder)
    return loss


def _with_later_answers(home: Home, backup: Backup, now: datetime) -> Backup:
    """Its bank with today's progress, unless that has answers to questions which the bank lacks."""
    with suppress(StorageError, OSError), TemporaryDirectory(prefix=DRAFT, dir=home.data) as folder:
        unpack(backup.file, old := Home.at(Path(folder)))
        sources = {home.bank: old.bank, home.progress: home.progress}
        return backups.take(home, "rescue", now, lambda file, to: copy_from_disk(sources[file], to))
    return backup


def retire_ids(home: Home, unseen: int = 0) -> None:
    """Before a bank is replaced, so that the next one gives none of its ids to a new question."""
    seal = Seal.of(home)
    Seal(seal.pair, max(seal.last_question, last_question_in(home)) + unseen).save(home)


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
