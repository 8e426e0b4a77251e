"""Who comes first: a student who is waiting, then long work that was asked for, then the rest."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum, auto

import psutil

_PROCESS_NICENESS = 10
# Less, because a thread may hold a lock that a student's request is waiting for.
_THREAD_NICENESS = 5
_WINDOWS_BELOW_NORMAL = -1
_MACOS_UTILITY = 0x11

# Grading one answer takes several calls, and the next should not find the processor taken.
_LULL_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 5.0
_GLANCE_SECONDS = 0.05


class Urgency(Enum):
    """How soon the work on this thread is wanted."""

    NOW = auto()
    SOON = auto()
    """It pauses for a student who is waiting."""
    WHENEVER = auto()
    """It also lets other programs go first."""


urgency = ContextVar("urgency", default=Urgency.NOW)


class _Occupancy:
    """True while any thread is inside, or has only just left."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inside = 0
        self._free_at = 0.0

    def __bool__(self) -> bool:
        return self._inside > 0 or time.monotonic() < self._free_at

    def __enter__(self) -> None:
        with self._lock:
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._free_at = time.monotonic() + _LULL_SECONDS
            self._inside -= 1


serving = _Occupancy()
"""Entered round work that a student is waiting for."""


@contextmanager
def unhurried() -> Iterator[None]:
    """For long work that was asked for."""
    token = urgency.set(Urgency.SOON)
    try:
        yield
    finally:
        urgency.reset(token)


def let_student_pass() -> None:
    """Wait for a lull, but not for ever: an agent may keep the models busy for hours."""
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while is_in_the_way() and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)


def is_in_the_way() -> bool:
    return urgency.get() is not Urgency.NOW and bool(serving)


def lower_this_thread() -> None:
    """For the rest of its life, since Linux lets no thread rise again."""
    urgency.set(Urgency.WHENEVER)
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetThreadPriority(ctypes.c_void_p(kernel.GetCurrentThread()), _WINDOWS_BELOW_NORMAL)
    elif sys.platform == "darwin":
        ctypes.CDLL(None).pthread_set_qos_class_self_np(_MACOS_UTILITY, 0)
    elif sys.platform == "linux":
        with suppress(OSError):  # it is lower already, or a sandbox forbids it
            level = max(_THREAD_NICENESS, psutil.Process().nice())
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), level)


def lower(pid: int) -> None:
    """Let other programs go ahead of this process."""
    with suppress(psutil.Error):
        if sys.platform == "win32":
            _set(pid, psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            _set(pid, max(_PROCESS_NICENESS, psutil.Process().nice()))


def restore(pid: int) -> bool:
    """Give it this process's priority. Windows allows that, but Linux and macOS seldom do."""
    try:
        _set(pid, psutil.Process().nice())
    except psutil.Error:
        return False
    return True


def _set(pid: int, level: int) -> None:
    process = psutil.Process(pid)
    # In a Windows virtual environment, python.exe only launches the real one.
    for each in (process, *process.children(recursive=True)):
        each.nice(level)
    if sys.platform == "linux":  # where each thread has a priority of its own
        for thread in process.threads():
            with suppress(psutil.NoSuchProcess):
                psutil.Process(thread.id).nice(level)
