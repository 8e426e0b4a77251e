"""A home's backups: taking one, choosing one, and thinning them out."""

import shutil
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import count, pairwise
from pathlib import Path

from recite.core.errors import StorageError
from recite.storage.backups.archive import (
    COURSES_FOLDER,
    DRAFT,
    Backup,
    Copier,
    Reason,
    copy_from_disk,
    describe,
    pack,
)
from recite.storage.backups.damage_report import DamageReport
from recite.storage.backups.zips import is_whole
from recite.system.paths import Home, writing_to

_Period = Callable[[datetime], Hashable]
_DAYS_KEPT = 7
_GAP = timedelta(days=_DAYS_KEPT)
_KEPT: Sequence[tuple[_Period, int]] = (
    (lambda moment: moment.date(), _DAYS_KEPT),
    (lambda moment: moment.isocalendar()[:2], 4),
    (lambda moment: (moment.year, moment.month), 6),
)
_ABANDONED = timedelta(hours=1)


def backups_in(home: Home) -> list[Backup]:
    """In the order of making. A file that cannot be read is passed over, and so never deleted."""
    found = []
    for file in home.backups.glob("*.zip"):
        with suppress(StorageError):
            found.append(describe(file))
    return sorted(
        found, key=lambda each: (each.number, each.taken_at, each.answers, each.questions)
    )


def best(home: Home, now: datetime) -> Backup | None:
    """The one on offer after a loss, since later ones lack that history. Otherwise the latest.

    One that is dated in the future is taken only for the sake of answers that would be lost.
    """
    offered = _name_on_offer(home)
    backups = backups_in(home)
    until = next((n for n, each in enumerate(backups, 1) if each.file.name == offered), None)
    sound = (each for each in reversed(backups[:until]) if is_whole(each.file))
    latest = next(sound, None)
    if not latest or latest.file.name == offered or not latest.is_dated_after(now):
        return latest
    past = next((each for each in sound if not each.is_dated_after(now)), latest)
    return past if past.answers >= latest.answers else latest


def take(home: Home, reason: Reason, now: datetime, copier: Copier = copy_from_disk) -> Backup:
    with writing_to(home.backups):
        home.backups.mkdir(mode=0o700, exist_ok=True)
    clear_drafts(home.backups)
    file = unused_name(home.backups, now, f"-{reason}.zip")
    number = 1 + max((each.number for each in backups_in(home)), default=0)
    return pack(home, file, reason, now, copier, number=number)


def thin_out(home: Home, latest: Backup) -> None:
    """Only ever after a backup has been verified, so failures push nothing out."""
    offered = _name_on_offer(home)
    with writing_to(home.backups):
        for backup in spare(backups_in(home), latest.taken_at):
            if backup.file.name not in (latest.file.name, offered):
                backup.file.unlink(missing_ok=True)
        in_use = {each.annex for each in backups_in(home)}
        for annex in (home.backups / COURSES_FOLDER).glob("*.zip"):
            if annex.name not in in_use:
                annex.unlink(missing_ok=True)


def spare(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """The daily ones that are not the last of a recent day, week or month.

    History only grows. So one that holds more than the next is the last before a loss, and stays.
    So does one that is dated in the future, since it may be the present clock that is wrong.
    """
    daily = [each for each in backups if each.reason == "daily"]
    kept = {
        before.file
        for before, after in pairwise(daily)
        if before.answers > after.answers
        or before.questions > after.questions
        or before.pair != after.pair
    }
    past = sorted((b for b in daily if not b.is_dated_after(now)), key=lambda each: each.taken_at)
    kept |= _last_of_each_period(past) | _last_of_each_period(_before_a_recent_gap(past))
    return [each for each in past if each.file not in kept]


def _last_of_each_period(by_date: Sequence[Backup]) -> set[Path]:
    kept: set[Path] = set()
    for period, how_many in _KEPT:
        last_of_each = {period(each.taken_at): each.file for each in by_date}
        kept.update(list(last_of_each.values())[-how_many:])
    return kept


def _before_a_recent_gap(by_date: Sequence[Backup]) -> Sequence[Backup]:
    """A gap may be a clock that leapt ahead. What follows it pushes nothing out for a week."""
    days = sorted({each.taken_at.date() for each in by_date})[-_DAYS_KEPT - 1 :]
    last = next((day for day, following in pairwise(days) if following - day > _GAP), date.min)
    return [each for each in by_date if each.taken_at.date() <= last]


def unused_name(folder: Path, now: datetime, ending: str = "") -> Path:
    stamps = (f"{now:%Y-%m-%d-%H%M%S}{f'-{n}' if n > 1 else ''}" for n in count(1))
    return next(path for stamp in stamps if not (path := folder / (stamp + ending)).exists())


def clear_drafts(folder: Path) -> None:
    """Those that a crash left. A young one may be another process's work in hand."""
    for draft in folder.glob(f"{DRAFT}*"):
        with suppress(OSError):
            changed = datetime.fromtimestamp(draft.stat().st_mtime).astimezone()
            if abs(datetime.now().astimezone() - changed) > _ABANDONED:
                shutil.rmtree(draft)


def _name_on_offer(home: Home) -> str | None:
    return report.backup if (report := DamageReport.of(home)) else None
