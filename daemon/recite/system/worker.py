"""A child process that starts when it is called and ends when idle, so that its memory returns."""

import atexit
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from recite.system.child import Child, ChildError, ChildStartError, Limits, OnProgress
from recite.system.priority import Urgency, urgency

_AFTER_THE_STUDENT_SECONDS = 300.0
_AFTER_BACKGROUND_WORK_SECONDS = 20.0


class Worker:
    """A `Child` that threads share, and that is replaced whenever it has ended."""

    def __init__(
        self,
        module: str,
        limits: Limits,
        on_start: Callable[[Child], None] = lambda child: None,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self.child: Child | None = None
        self.is_closed = False
        self.turn = threading.RLock()
        """Held during a call. A caller may hold it over several."""
        self._module = module
        self._limits = limits
        self._on_start = on_start
        self._monotonic = monotonic
        self._last_used = monotonic()
        self._last_wanted = -math.inf

    @property
    def is_running(self) -> bool:
        child = self.child
        return child is not None and child.is_alive

    @property
    def is_kept_for_student(self) -> bool:
        return self._monotonic() - self._last_wanted < _AFTER_THE_STUDENT_SECONDS

    @property
    def unused_seconds(self) -> float:
        return self._monotonic() - self._last_used

    def call(self, function: str, *arguments: object, on_progress: OnProgress | None = None) -> Any:
        """As `Child.call`. After a ChildError, the next call gets a new process."""
        with self._using():
            return self._started().call(function, *arguments, on_progress=on_progress)

    def start(self) -> None:
        with self._using():
            self._started()

    def keep_for_student(self) -> None:
        """Let the process stay for a few minutes, even if it is not called."""
        self._last_wanted = self._monotonic()

    def end_if_idle(self) -> None:
        if self.unused_seconds >= _AFTER_BACKGROUND_WORK_SECONDS and not self.is_kept_for_student:
            self.end()

    def end(self) -> None:
        """End the process, unless another thread is using it."""
        if self.turn.acquire(blocking=False):
            try:
                if child := self.child:
                    self.child = None
                    child.close()
            finally:
                self.turn.release()

    def close(self) -> None:
        """End the process even if it is in use, and start no other."""
        self.is_closed = True
        while not self.turn.acquire(timeout=0.05):
            if child := self.child:
                child.kill()
        try:
            self.end()
        finally:
            self.turn.release()

    @contextmanager
    def _using(self) -> Iterator[None]:
        with self.turn:
            if urgency.get() is not Urgency.WHENEVER:
                self.keep_for_student()
            try:
                yield
            except ChildError:
                self.end()
                raise
            finally:
                self._last_used = self._monotonic()

    def _started(self) -> Child:
        if self.is_closed:
            raise ChildStartError("Recite is stopping")
        if not (self.child and self.child.is_alive):
            self.end()
            self.child = Child(self._module, self._limits)
            self._on_start(self.child)
        return self.child


_libraries: list[Worker] = []


def library_worker(module: str) -> Worker:
    """A worker for a module of pure functions, which the whole process shares.

    It is for a large library, whose memory Python could never give back once it was imported.
    """
    worker = Worker(module, Limits(silent_seconds=600))
    _libraries.append(worker)
    atexit.register(worker.close)
    return worker


def end_idle_library_workers() -> None:
    for worker in _libraries:
        worker.end_if_idle()
