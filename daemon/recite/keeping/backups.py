"""A home's backups: taking one, choosing one, and thinning them out."""

import shutil
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count, pairwise
from pathlib import Path

from recite.errors import StorageError
from recite.keeping.archive import (
    ANNEXES,
    DRAFT,
    Backup,
    Copier,
    Reason,
    copy_from_disk,
    describe,
    pack,
)
from recite.keeping.loss import Loss
from recite.keeping.zips import is_whole
from recite.paths import Home, writing_to

_Period = Callable[[datetime], Hashable]
_KEPT: Sequence[tuple[_Period, int]] = (
    (lambda moment: moment.date(), 7),
    (lambda moment: moment.isocalendar()[:2], 4),
    (lambda moment: (moment.year, moment.month), 6),
)
_ABANDONED = timedelta(hours=1)


def backups_in(home: Home) -> list[Backup]:
    """The earliest first. A file that cannot be read is passed over, and so never deleted."""
    found = []
    for file in home.backups.glob("*.zip"):
        with suppress(StorageError):
            found.append(describe(file))
    return sorted(found, key=lambda each: (each.taken_at, each.answers, each.questions))


def best(home: Home) -> Backup | None:
    """The one on offer after a loss, since later ones lack that history. Otherwise the latest."""
    offered = _name_on_offer(home)
    backups = backups_in(home)
    until = next((n for n, each in enumerate(backups, 1) if each.file.name == offered), None)
    return next((each for each in reversed(backups[:until]) if is_whole(each.file)), None)


def take(home: Home, reason: Reason, now: datetime, copier: Copier = copy_from_disk) -> Backup:
    with writing_to(home.backups):
        home.backups.mkdir(mode=0o700, exist_ok=True)
    clear_drafts(home.backups)
    return pack(home, unused_name(home.backups, now, f"-{reason}.zip"), reason, now, copier)


def thin_out(home: Home, latest: Backup) -> None:
    """Only ever after a backup has been verified, so failures push nothing out."""
    offered = _name_on_offer(home)
    with writing_to(home.backups):
        for backup in spare(backups_in(home)):
            if backup.file.name not in (latest.file.name, offered):
                backup.file.unlink(missing_ok=True)
        in_use = {each.annex for each in backups_in(home)}
        for annex in (home.backups / ANNEXES).glob("*.zip"):
            if annex.name not in in_use:
                annex.unlink(missing_ok=True)


def spare(backups: Sequence[Backup]) -> list[Backup]:
    """The daily ones that are not the last of a recent day, week or month.

    History only grows. So one that holds more than the next is the last before a loss, and stays.
    """
    daily = [each for each in backups if each.reason == "daily"]
    kept = {
        before.file
        for before, after in pairwise(daily)
        if before.answers > after.answers
        or before.questions > after.questions
        or before.pair != after.pair
    }
    for period, how_many in _KEPT:
        last_of_each = {period(each.taken_at): each.file for each in daily}
        kept.update(list(last_of_each.values())[-how_many:])
    return [each for each in daily if each.file not in kept]


def unused_name(folder: Path, now: datetime, ending: str = "") -> Path:
    stamps = (f"{now:%Y-%m-%d-%H%M%S}{f'-{n}' if n > 1 else ''}" for n in count(1))
    return next(path for stamp in stamps if not (path := folder / (stamp + ending)).exists())


def clear_drafts(folder: Path) -> None:
    """Those that a crash left. A young one may be another process's work in hand."""
    for draft in folder.glob(f"{DRAFT}*"):
        with suppress(OSError):
            changed = datetime.fromtimestamp(draft.stat().st_mtime).astimezone()
            if datetime.now().astimezone() - changed > _ABANDONED:
                shutil.rmtree(draft)


def _name_on_offer(home: Home) -> str | None:
    return loss.backup if (loss := Loss.of(home)) else None
