"""The daemon's handle on a model's worker: a child process, so that its memory really returns."""

import json
import logging
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any, Literal

from recite.core.errors import ModelError
from recite.models.pins import Pin
from recite.models.runtime import RuntimeUnusableError
from recite.system import priority
from recite.system.priority import Urgency, urgency

log = logging.getLogger(__name__)

_RETRY_SECONDS = 300.0
_IDLE_SECONDS = 300.0
_BACKGROUND_IDLE_SECONDS = 20.0
_SILENCE_SECONDS = 90.0
# Both libraries report their use to their makers unless told otherwise before they are imported.
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class ModelStatus:
    purpose: str
    state: Literal["waiting", "downloading", "ready", "failed"]
    done: int = 0
    total: int = 0
    """Bytes of the file that is being downloaded."""
    problem: str | None = None


class Worker:
    """Starts the process when there is work for it, and ends it when there has not been.

    The process has low priority, except for a few minutes after it has served a student.
    """

    def __init__(self, pin: Pin, monotonic: Callable[[], float] = time.monotonic) -> None:
        self.pin = pin
        self.status = ModelStatus(pin.purpose, "ready" if pin.folder.exists() else "waiting")
        self._monotonic = monotonic
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._is_lowered = False
        self._last_used = monotonic()
        self._last_served = -math.inf
        self._retries_by_itself = True
        self._is_closed = False

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def prepare(self, *, retry_now: bool = False) -> bool:
        """Make the model usable, downloading it if need be. Returns whether it is."""
        if self.status.state != "ready":
            with self._lock:
                is_time = self._retries_by_itself and self._unused_for() >= _RETRY_SECONDS
                if self.status.state != "failed" or retry_now or is_time:
                    self._attempt(None)
                    self._end()  # or a first start would leave every model in memory at once
        return self.status.state == "ready"

    def call(self, **request: object) -> Any:
        """The result of the model's task, or None while it is not to be had.

        It never downloads. With no request, it only starts the process.
        """
        if self.status.state != "ready":
            return None
        priority.let_student_pass()
        is_urgent = urgency.get() is Urgency.NOW
        with priority.serving if is_urgent else nullcontext(), self._lock:
            if urgency.get() is not Urgency.WHENEVER:
                self._last_served = self._monotonic()
            return self._attempt(request)

    def rest_if_idle(self) -> None:
        is_idle = self._unused_for() >= _BACKGROUND_IDLE_SECONDS and not self._is_in_attendance()
        if is_idle and self._lock.acquire(blocking=False):
            try:
                self._end()
            finally:
                self._lock.release()

    def close(self) -> None:
        self._is_closed = True
        while not self._lock.acquire(timeout=0.05):
            if process := self._process:
                process.kill()  # or a download would hold the lock for minutes
        try:
            self._end()
        finally:
            self._lock.release()

    def _attempt(self, request: object) -> Any:
        if self._is_closed:
            return None
        try:
            process = self._started()
            return self._exchange(process, request)["result"] if request else None
        except ModelError as error:
            if not self._is_closed:
                log.warning("%s", error)
            self._end()
            self._retries_by_itself = not isinstance(error, RuntimeUnusableError)
            self.status = ModelStatus(self.pin.purpose, "failed", problem=str(error))
            return None
        finally:
            self._last_used = self._monotonic()

    def _started(self) -> "subprocess.Popen[str]":
        if self._process and self._process.poll() is None and self._reprioritise(self._process):
            return self._process
        self._end()
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "recite.models", self.pin.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="ascii",
            env=os.environ | _NO_TELEMETRY,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # A child takes after the thread that starts it, so this holds even in attendance.
        self._is_lowered = urgency.get() is Urgency.WHENEVER
        if self._is_lowered:
            priority.lower(process.pid)
        while progress := self._exchange(process, None).get("progress"):
            self.status = ModelStatus(self.pin.purpose, "downloading", *progress)
        self.status = ModelStatus(self.pin.purpose, "ready")
        return process

    def _reprioritise(self, process: "subprocess.Popen[str]") -> bool:
        """False if the system will not let it rise, so that only a new process will do."""
        if urgency.get() is not Urgency.WHENEVER:
            self._is_lowered = self._is_lowered and not priority.restore(process.pid)
            return not self._is_lowered
        if not (self._is_lowered or self._is_in_attendance()):
            priority.lower(process.pid)
            self._is_lowered = True
        return True

    def _is_in_attendance(self) -> bool:
        return self._monotonic() - self._last_served < _IDLE_SECONDS

    def _exchange(self, process: "subprocess.Popen[str]", request: object) -> dict[str, Any]:
        """Send a request, if there is one, and read the next line. A silent worker is ended."""
        assert process.stdin
        assert process.stdout
        deadline = threading.Timer(_SILENCE_SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            if request:
                print(json.dumps(request), file=process.stdin, flush=True)
            reply: dict[str, Any] = json.loads(process.stdout.readline())
        except (OSError, ValueError) as error:
            raise ModelError(
                f"Recite lost touch with {self.pin.purpose} while it was being downloaded or run.",
                "It will try again by itself; `recite sync` tries now.",
            ) from error
        finally:
            deadline.cancel()
        if "error" in reply:
            raise (RuntimeUnusableError if reply["is_lasting"] else ModelError)(*reply["error"])
        return reply

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()

    def _unused_for(self) -> float:
        return self._monotonic() - self._last_used
