"""A child process that runs the functions of one module, held to limits of time and memory.

`child_main` is the other end. Calls and replies cross the pipes as pickles, so they must hold no
type whose library the parent should not import.
"""

import math
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import psutil

from recite.core.threads import started

OnProgress = Callable[..., None]

_TICK_SECONDS = 0.1
# A call that is over this soon would take longer to watch than to run.
_QUICK_SECONDS = 0.005
# Both libraries report their use to their makers unless told otherwise before they are imported.
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class Limits:
    """What one call may take."""

    silent_seconds: float
    """Without a reply or a report of progress."""
    memory_mb: float = math.inf


_TO_START = Limits(silent_seconds=120)


class ChildError(Exception):
    """The child crashed, or its function raised something other than a ReciteError."""


class ChildStartError(ChildError):
    """The child could not be started, or could not import its module."""


class ChildMemoryError(ChildError):
    """The child took more memory than its limit."""


class ChildStuckError(ChildError):
    """The child made no progress in the time allowed."""

    def __init__(self, *, was_working: bool) -> None:
        super().__init__("It made no progress")
        self.was_working = was_working
        """False if it hardly ran, being kept waiting by a slow drive or a busy machine."""


class Child:
    """One process, for one caller at a time. Close it after any ChildError."""

    def __init__(self, module: str, limits: Limits, *, is_quiet: bool = False) -> None:
        """Unless it `is_quiet`, what the child prints goes to this process's standard error."""
        try:
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-m", "recite.system.child_main", module, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if is_quiet else None,
                env=os.environ | _NO_TELEMETRY,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise ChildStartError(error.strerror) from error
        self.pid = self._popen.pid
        self._limits = limits
        self._python: psutil.Process | None = None
        """In a virtual environment on Windows, the process that was started only launches it."""
        self._silent_ticks = 0

    @property
    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def call(self, function: str, *arguments: object, on_progress: OnProgress | None = None) -> Any:
        """The function's result. Given `on_progress`, the function gets it as `report`."""
        if not self._python:
            try:
                self._python = psutil.Process(self._within(_TO_START, self._reply))
            except (ChildError, psutil.Error) as error:
                raise ChildStartError(str(error)) from error
        request = pickle.dumps((function, arguments, on_progress is not None))
        return self._within(self._limits, partial(self._reply, request, on_progress))

    def kill(self) -> None:
        """End the process, and so any call to it. Any thread may do this."""
        self._popen.kill()

    def close(self) -> None:
        with suppress(OSError), self._popen:
            self.kill()

    def _reply(self, request: bytes = b"", on_progress: OnProgress | None = None) -> Any:
        assert self._popen.stdin
        assert self._popen.stdout
        try:
            self._popen.stdin.write(request)
            self._popen.stdin.flush()
            while (message := pickle.load(self._popen.stdout))[0] == "progress":
                self._silent_ticks = 0
                if on_progress:
                    on_progress(*message[1])
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.kill()
            raise ChildError(f"It ended with code {self._popen.wait()}") from error
        kind, value = message
        if kind == "result":
            return value
        raise value if kind == "error" else ChildError(value)

    def _within(self, limits: Limits, exchange: Callable[[], Any]) -> Any:
        """Run the exchange on a thread, since Windows cannot wait on a pipe with a timeout.

        It counts ticks rather than reading a clock, which would run on while a laptop sleeps.
        """
        self._silent_ticks, worked_before = 0, 0.0
        reply = started(exchange)
        try:
            wait([reply], _QUICK_SECONDS)
            while not reply.done():
                megabytes, worked = self._usage()
                if self._silent_ticks <= 1:
                    worked_before = worked
                if megabytes > limits.memory_mb:
                    raise ChildMemoryError("It took too much memory")
                if self._silent_ticks * _TICK_SECONDS >= limits.silent_seconds:
                    was_working = worked - worked_before > limits.silent_seconds / 4
                    raise ChildStuckError(was_working=was_working)
                self._silent_ticks += 1
                wait([reply], _TICK_SECONDS)
        except BaseException:
            self.kill()
            wait([reply])
            raise
        return reply.result()

    def _usage(self) -> tuple[float, float]:
        """Its memory in megabytes, and its processor time."""
        with suppress(psutil.Error):
            if python := self._python:
                return python.memory_info().rss / 1e6, sum(python.cpu_times()[:2])
        return 0, 0
