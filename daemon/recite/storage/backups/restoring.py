"""Putting a backup in the place of the databases.

It is unpacked and verified beside them, and one rename then marks it as ready. From there every
step can be repeated, and the next start finishes whatever a crash left undone.
"""

import filecmp
import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from recite.core.errors import DamageError, StorageError
from recite.core.files import write_private
from recite.storage.backups import backups, damage_report
from recite.storage.backups.archive import DRAFT, unpack, unpack_courses
from recite.storage.backups.database_ids import DatabaseIds
from recite.storage.backups.health import BANK, PROGRESS, inspect
from recite.storage.backups.later_history import Restored, add_later_history
from recite.storage.backups.recovery import move, move_databases, retire_ids
from recite.system.paths import Home, writing_to

_REPLACED = "replaced"
_MERGED = "merged.json"


@dataclass(frozen=True)
class VerifiedBackup:
    """A backup that is unpacked and verified."""

    source: Path
    courses: list[str]
    has_settings: bool
    lacks_courses: bool


def prepare(home: Home, now: datetime, source: Path | None = None) -> VerifiedBackup:
    """Nothing of the home's is touched yet, so the daemon may be running.

    The settings come too if there are none here, or if the backup is of another home.
    """
    source = source or _best(home, now)
    backups.clear_drafts(home.data)
    with writing_to(home.data), TemporaryDirectory(prefix=DRAFT, dir=home.data) as folder:
        draft = Home.at(Path(folder) / "backup")
        draft.data.mkdir(mode=0o700)
        try:
            contents = unpack(source, draft).contents
        except DamageError as error:
            raise DamageError(
                f"{source} cannot be restored. {error.cause.replace(str(source), 'It')}",
                "Nothing was changed. `recite restore --list` shows the other backups.",
            ) from error
        if home.config_file.exists() and contents[BANK].pair == DatabaseIds.of(home).pair:
            draft.config_file.unlink(missing_ok=True)
        lacks_courses = not unpack_courses(source, draft)
        courses = sorted(each.name for each in draft.courses.glob("*"))
        prepared = VerifiedBackup(source, courses, draft.config_file.exists(), lacks_courses)
        if home.restoring.exists():
            raise StorageError(
                "Another restore has yet to finish.", "Run `recite stop` and then `recite start`."
            )
        draft.data.rename(home.restoring)
    return prepared


def finish_restoring(home: Home, now: datetime) -> Restored | None:
    """With no daemon on the home. Returns None if no backup was ready."""
    if not home.restoring.exists():
        return None
    ready, replaced = Home.at(home.restoring), Home.at(home.restoring / _REPLACED)
    retire_ids(home)
    with writing_to(home.data):
        restored = _merged(home, ready)
        for name in (PROGRESS, BANK):
            if (ready.data / name).exists():
                move_databases(home, [name], replaced.data)
                move(ready.data / name, home.data / name)
        for course in list(ready.courses.glob("*")):
            if not _is_same(course, present := home.courses / course.name):
                move(present, replaced.courses / course.name)
                move(course, present)
        for digest in list(ready.digests.glob("*")):
            if not (home.digests / digest.name).exists():
                move(digest, home.digests / digest.name)
        if ready.config_file.exists():
            _swap_settings(home, ready, replaced)
        damage_report.forget(home)
        kept = backups.unused_name(home.set_aside, now, "-replaced")
        move(replaced.data, kept)
        restored = replace(restored, set_aside=str(kept) if kept.exists() else None)
        restored.save(home.restored)
        shutil.rmtree(ready.data)
    return restored


def _merged(home: Home, ready: Home) -> Restored:
    """The later history is added once, before any file is moved."""
    if restored := Restored.read(ready.data / _MERGED):
        return restored
    if not ready.progress.exists():  # a crash came after the move, as the folder was being removed
        return Restored(inspect(home.bank).size, inspect(home.progress).size, 0)
    restored = add_later_history(home, ready)
    restored.save(ready.data / _MERGED)
    return restored


def _is_same(folder: Path, other: Path) -> bool:
    ours, theirs = (
        {file.relative_to(root) for file in root.rglob("*") if file.is_file()}
        for root in (folder, other)
    )
    return ours == theirs and all(
        filecmp.cmp(folder / name, other / name, shallow=False) for name in ours
    )


def _swap_settings(home: Home, ready: Home, replaced: Home) -> None:
    """By copying, since the configuration may be on another disk, or be a link."""
    if home.config_file.exists() and not replaced.config_file.exists():
        replaced.data.mkdir(mode=0o700, exist_ok=True)
        shutil.copyfile(home.config_file, draft := ready.data / "former.toml")
        draft.rename(replaced.config_file)
    text = ready.config_file.read_bytes().decode("utf-8", errors="replace")
    write_private(home.config_file.resolve(), text)
    ready.config_file.unlink()


def _best(home: Home, now: datetime) -> Path:
    if backup := backups.best(home, now):
        return backup.file
    raise StorageError(
        f"There is no sound backup in {home.backups}.",
        "If you have one elsewhere, run `recite restore FILE`.",
    )
