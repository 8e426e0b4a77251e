"""Locks between processes, which the system frees when their holder dies.

Every command takes one, and `filelock` alone would double the time that `recite status` needs.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from recite.system.waiting import wait_until

_POLL_SECONDS = 0.005

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _free(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _free(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


@contextmanager
def locked(file: Path, patience: float = 0.0) -> Iterator[bool]:
    """Hold the lock if it comes free within so many seconds, and say whether it did."""
    with ExitStack() as stack:
        descriptor = _open(file)
        stack.callback(os.close, descriptor)
        if is_ours := wait_until(lambda: _try(descriptor), patience, _POLL_SECONDS):
            stack.callback(_free, descriptor)
        yield is_ours


def _open(file: Path) -> int:
    try:
        return os.open(file, os.O_RDWR | os.O_CREAT, 0o600)  # NFS locks only what is writable
    except OSError:
        if not file.exists():
            raise
        return os.open(file, os.O_RDONLY)  # a home that has turned read-only


def _try(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    return True
