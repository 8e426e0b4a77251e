"""One backup: a zip file of both databases and of the settings, digests and courses."""

import json
import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from recite.storage.backups import home_files, zips
from recite.storage.backups.health import BANK, PROGRESS, VERSIONS, DatabaseHealth, examine, reading
from recite.storage.backups.sqlite import copy, damaged, inode_of, refuse_if_newer
from recite.system.paths import Home, writing_to

Reason = Literal["daily", "manual", "upgrade", "rescue"]
Copier = Callable[[Path, Path], None]

DRAFT = ".draft-"
COURSES_FOLDER = "courses"
"""Beside the automatic backups. Large courses are there once, instead of in every backup."""

_MANIFEST = "backup.json"
_LARGE_BYTES = 5_000_000
_CLOCK_DRIFT = timedelta(minutes=5)


@dataclass(frozen=True)
class Backup:
    """A backup file, and what it says of itself."""

    file: Path
    taken_at: datetime
    reason: Reason
    versions: dict[str, int]
    pair: int
    questions: int
    answers: int
    annex: str | None
    """The name of the file that has its courses, if they are not in this one."""
    number: int = 0
    """Its place among a home's backups, which a wrong clock cannot change. 0 if it has none."""

    def is_dated_after(self, now: datetime) -> bool:
        return self.taken_at > now + _CLOCK_DRIFT

    def __str__(self) -> str:
        when = f"{self.taken_at.day} {self.taken_at:%B %Y, %H:%M}"
        return f"{when} (questions: {self.questions}, answers: {self.answers})"


def copy_from_disk(file: Path, target: Path) -> None:
    if inode_of(file) is None:
        raise damaged(file, "it is missing or empty")
    with reading(file) as connection:
        copy(connection, target)


def copy_pair(home: Home, target: Home, copier: Copier = copy_from_disk) -> DatabaseHealth:
    """Progress goes first. The bank only grows, so every answer copied has its question."""
    copier(home.progress, target.progress)
    copier(home.bank, target.bank)
    return _verified(target)


def pack(
    home: Home,
    file: Path,
    reason: Reason,
    now: datetime,
    copier: Copier = copy_from_disk,
    *,
    number: int = 0,
) -> Backup:
    """A daemon may be writing meanwhile. A manual backup is always whole in one file."""
    with writing_to(file.parent), TemporaryDirectory(prefix=DRAFT, dir=file.parent) as folder:
        scratch = Home.at(Path(folder))
        contents = copy_pair(home, scratch, copier).contents
        courses, annex = home_files.courses(home), None
        if reason != "manual" and home_files.size_of(courses) > _LARGE_BYTES:
            courses, annex = {}, _pack_courses(courses, file.parent / COURSES_FOLDER, scratch.data)
        bank, progress = contents[BANK], contents[PROGRESS]
        versions = {name: each.version for name, each in contents.items()}
        backup = Backup(
            file, now, reason, versions, bank.pair, bank.size, progress.size, annex, number
        )
        (scratch.data / _MANIFEST).write_text(_manifest(backup), encoding="utf-8")
        own = {name: scratch.data / name for name in (_MANIFEST, BANK, PROGRESS)}
        zips.write(file, {**own, **home_files.settings_and_digests(home), **courses}, scratch.data)
    return backup


def describe(file: Path) -> Backup:
    """What it says of itself, which is quick to read."""
    with zips.opened(file) as archive:
        manifest = json.loads(archive.read(_MANIFEST))
        taken_at = datetime.fromisoformat(manifest["taken_at"])
        return Backup(
            file,
            taken_at.astimezone(taken_at.tzinfo),
            manifest["reason"],
            {name: int(manifest["versions"][name]) for name in (BANK, PROGRESS)},
            pair=int(manifest["pair"]),
            questions=int(manifest["questions"]),
            answers=int(manifest["answers"]),
            annex=manifest["annex"] and Path(manifest["annex"]).name,
            number=int(manifest.get("number", 0)),
        )


def unpack(source: Path, target: Home) -> DatabaseHealth:
    """From a backup, or from a folder with both databases, such as an old home."""
    if source.is_dir():
        old = Home.at(source)
        for name, file in {
            **home_files.settings_and_digests(old),
            **home_files.courses(old),
        }.items():
            (target.data / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target.data / name)
        return copy_pair(old, target)
    for name, version in describe(source).versions.items():
        refuse_if_newer(source, version, VERSIONS[name])
    with zips.opened(source) as archive:
        archive.extractall(target.data, (BANK, PROGRESS))
        home_files.extract(archive, target)
    return _verified(target)


def unpack_courses(source: Path, target: Home) -> bool:
    """Returns whether the backup's courses are all there. The history is worth having without."""
    if source.is_dir() or not (name := describe(source).annex):
        return True
    if not zips.is_whole(annex := source.parent / COURSES_FOLDER / name):
        return False
    with zips.opened(annex) as archive:
        home_files.extract(archive, target)
    return True


def _pack_courses(courses: home_files.Files, folder: Path, scratch: Path) -> str:
    folder.mkdir(mode=0o700, exist_ok=True)
    if not (file := folder / f"{home_files.stamp_of(courses)}.zip").exists():
        zips.write(file, courses, scratch)
    return file.name


def _manifest(backup: Backup) -> str:
    manifest = asdict(backup) | {"taken_at": backup.taken_at.isoformat()}
    del manifest["file"]
    return json.dumps(manifest, indent=2)


def _verified(home: Home) -> DatabaseHealth:
    health = examine(home, expected=True, thorough=True)
    for fault in health.faults.values():
        raise fault
    return health
