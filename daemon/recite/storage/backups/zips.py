"""Writing a zip file that can be relied on, and reading one that cannot."""

import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from recite.core.errors import DamageError, StorageError

_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


def write(file: Path, members: Mapping[str, Path], scratch: Path) -> None:
    """The file appears only once it is on the disk and has been read back."""
    draft = scratch / "draft.zip"
    draft.touch(mode=0o600)
    with draft.open("r+b") as stream:
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped:
            for name, member in members.items():
                zipped.write(member, name)
        stream.flush()
        os.fsync(stream.fileno())
    if not is_whole(draft):
        raise StorageError(f"{file} did not read back as written.", "Try another disk.")
    draft.replace(file)


def is_whole(file: Path) -> bool:
    try:
        with opened(file) as archive:
            return archive.testzip() is None
    except StorageError:
        return False


@contextmanager
def opened(file: Path) -> Iterator[ZipFile]:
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
