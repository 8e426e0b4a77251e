"""A local model, as the daemon sees it: its status, and the worker in which it runs."""

import logging
import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from recite.core.errors import ModelError
from recite.core.schemas.status import ModelStatus
from recite.models.pins import PinnedModel
from recite.models.runtime import RuntimeUnusableError
from recite.system import priority
from recite.system.child import Child, ChildError, Limits
from recite.system.priority import Urgency, urgency
from recite.system.worker import Worker

log = logging.getLogger(__name__)

_RETRY_SECONDS = 300.0
_LIMITS = Limits(silent_seconds=90)


class LocalModel:
    """A model that is downloaded when it is missing, and run in a worker.

    The worker has low priority, except for a few minutes after it has served a student.
    """

    def __init__(self, pin: PinnedModel, monotonic: Callable[[], float] = time.monotonic) -> None:
        self.pin = pin
        self.status = ModelStatus(pin.purpose, "ready" if pin.folder.exists() else "waiting")
        self.worker = Worker("recite.models.loading", _LIMITS, self._load, monotonic)
        self._is_lowered = False
        self._retries_by_itself = True

    def prepare(self, *, retry_now: bool = False) -> bool:
        """Make the model usable, downloading it if need be. Returns whether it is."""
        if self.status.state != "ready":
            with self.worker.turn:
                is_time = self._retries_by_itself and self.worker.unused_seconds >= _RETRY_SECONDS
                if self.status.state != "failed" or retry_now or is_time:
                    self._attempt(self.worker.start)
                    self.worker.end()  # or a first start would leave every model in memory at once
        return self.status.state == "ready"

    def call(self, **request: object) -> Any:
        """The result of the model's task, or None while the model is not ready."""
        if self.status.state != "ready":
            return None
        priority.let_student_pass()
        is_urgent = urgency.get() is Urgency.NOW
        with priority.serving if is_urgent else nullcontext(), self.worker.turn:
            self._match_priority()
            return self._attempt(lambda: self.worker.call("run", request))

    def close(self) -> None:
        self.worker.close()

    def _attempt(self, action: Callable[[], Any]) -> Any:
        try:
            return action()
        except ModelError as error:
            self._fail(error)
        except ChildError:
            cause = f"Recite lost touch with {self.pin.purpose} as it was being downloaded or run."
            self._fail(ModelError(cause, "It will try again by itself; `recite sync` tries now."))
        return None

    def _fail(self, error: ModelError) -> None:
        self.worker.end()
        if not self.worker.is_closed:
            log.warning("%s", error)
            self._retries_by_itself = not isinstance(error, RuntimeUnusableError)
            self.status = ModelStatus(self.pin.purpose, "failed", problem=str(error))

    def _load(self, child: Child) -> None:
        def show(done: int, total: int) -> None:
            self.status = ModelStatus(self.pin.purpose, "downloading", done, total)

        # A child inherits the priority of the thread that starts it, so it could never be normal.
        self._is_lowered = urgency.get() is Urgency.WHENEVER
        if self._is_lowered:
            priority.lower(child.pid)
        child.call("load", self.pin, on_progress=show)
        self.status = ModelStatus(self.pin.purpose, "ready")

    def _match_priority(self) -> None:
        """Give the worker its caller's priority. One that may not rise again is ended."""
        if not (child := self.worker.child):
            return
        if urgency.get() is Urgency.WHENEVER:
            if not (self._is_lowered or self.worker.is_kept_for_student):
                priority.lower(child.pid)
                self._is_lowered = True
        elif self._is_lowered:
            self._is_lowered = False
            if not priority.restore(child.pid):
                self.worker.end()
