"""One backup: a zip file of both databases, the configuration and perhaps the courses."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from recite.errors import DamageError, StorageError
from recite.keeping.health import BANK, PROGRESS, VERSIONS, Health, examine, reading
from recite.keeping.sqlite import copy, damaged, inode_of, refuse_if_newer
from recite.paths import Home, writing_to

Reason = Literal["daily", "manual", "upgrade", "rescue"]
Copier = Callable[[Path, Path], None]

DRAFT = ".draft-"
_CARD = "backup.json"
_CONFIG, _COURSES = "config.toml", "courses"
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


@dataclass(frozen=True)
class Backup:
    file: Path
    taken_at: datetime
    reason: Reason
    versions: dict[str, int]
    pair: int
    questions: int
    answers: int

    def __str__(self) -> str:
        when = f"{self.taken_at.day} {self.taken_at:%B %Y, %H:%M}"
        return f"{when} (questions: {self.questions}, answers: {self.answers})"


def copy_from_disk(file: Path, target: Path) -> None:
    if inode_of(file) is None:
        raise damaged(file, "it is missing or empty")
    with reading(file) as connection:
        copy(connection, target)


def copy_pair(home: Home, target: Home, copier: Copier = copy_from_disk) -> Health:
    """Progress goes first. The bank only grows, so every answer copied has its question."""
    copier(home.progress, target.progress)
    copier(home.bank, target.bank)
    return _verified(target)


def pack(
    home: Home, file: Path, reason: Reason, now: datetime, copier: Copier = copy_from_disk
) -> Backup:
    """The file appears only once it has been read back. A daemon may be writing meanwhile."""
    with writing_to(file.parent), TemporaryDirectory(prefix=DRAFT, dir=file.parent) as folder:
        scratch = Home.at(Path(folder))
        contents = copy_pair(home, scratch, copier).contents
        bank, progress = contents[BANK], contents[PROGRESS]
        versions = {name: each.version for name, each in contents.items()}
        backup = Backup(file, now, reason, versions, bank.pair, bank.size, progress.size)
        members = {BANK: scratch.bank, PROGRESS: scratch.progress}
        members |= belongings(home, with_courses=reason == "manual")
        _write(draft := scratch.data / "backup.zip", backup, members)
        draft.replace(file)
    return backup


def belongings(home: Home, *, with_courses: bool) -> dict[str, Path]:
    """By their place in a backup. Courses may be large, and can be imported again."""
    files = {_CONFIG: home.config_file}
    for course in home.courses.glob("[!.]*") if with_courses else ():
        files |= {each.relative_to(home.data).as_posix(): each for each in course.rglob("*")}
    return {name: file for name, file in files.items() if file.is_file()}


def describe(file: Path) -> Backup:
    """What it says of itself, which is quick to read."""
    with _opened(file) as archive:
        card = json.loads(archive.read(_CARD))
        taken_at = datetime.fromisoformat(card["taken_at"])
        versions = {name: int(card["versions"][name]) for name in (BANK, PROGRESS)}
        counts = (int(card[name]) for name in ("pair", "questions", "answers"))
        return Backup(file, taken_at.astimezone(taken_at.tzinfo), card["reason"], versions, *counts)


def is_whole(backup: Backup) -> bool:
    try:
        with _opened(backup.file) as archive:
            return archive.testzip() is None
    except StorageError:
        return False


def unpack(source: Path, target: Home) -> Health:
    """From a backup or from a folder with both databases, such as an old home."""
    if source.is_dir():
        for name, file in belongings(Home.at(source), with_courses=True).items():
            (target.data / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target.data / name)
        return copy_pair(Home.at(source), target)
    for name, version in describe(source).versions.items():
        refuse_if_newer(source, version, VERSIONS[name])
    with _opened(source) as archive:
        courses = [name for name in archive.namelist() if name.startswith(f"{_COURSES}/")]
        wanted = {BANK, PROGRESS, _CONFIG}.intersection(archive.namelist())
        archive.extractall(target.data, [*wanted, *(each for each in courses if _is_plain(each))])
    return _verified(target)


def _is_plain(name: str) -> bool:
    return ".." not in name.split("/")


def _verified(home: Home) -> Health:
    health = examine(home, expected=True, thorough=True)
    for fault in health.faults.values():
        raise fault
    return health


def _write(draft: Path, backup: Backup, members: dict[str, Path]) -> None:
    card = asdict(backup) | {"taken_at": backup.taken_at.isoformat()}
    del card["file"]
    draft.touch(mode=0o600)
    with draft.open("r+b") as stream:
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped:
            zipped.writestr(_CARD, json.dumps(card, indent=2))
            for name, file in members.items():
                zipped.write(file, name)
        stream.flush()
        os.fsync(stream.fileno())
    with ZipFile(draft) as zipped:
        if zipped.testzip():
            raise StorageError(f"{backup.file} did not read back as written.", "Try another disk.")


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    others = "`recite restore --list` shows the backups that Recite has."
    try:
        stream = file.open("rb")
    except OSError as error:
        raise StorageError(f"{file} cannot be read: {error.strerror}.", others) from error
    try:
        with stream, ZipFile(stream) as archive:
            yield archive
    except _UNREADABLE as error:
        raise DamageError(f"{file} is damaged, or is not a backup of Recite's.", others) from error
