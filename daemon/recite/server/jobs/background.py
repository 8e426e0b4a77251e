"""A piece of background work on a thread of its own, at low priority."""

import logging
import threading
from collections.abc import Callable

from recite.core.errors import ReciteError
from recite.system import priority

log = logging.getLogger(__name__)


class BackgroundJob:
    """Runs its action after every wake. Wakes that come meanwhile add up to one more run."""

    def __init__(
        self,
        name: str,
        action: Callable[[], None],
        woken: threading.Event,
        stopping: threading.Event,
    ) -> None:
        self.problem: str | None = None
        """Why the latest run failed."""
        self._action, self._woken, self._stopping = action, woken, stopping
        # A daemon thread, so that a model server that hangs cannot keep Recite from stopping.
        self._thread = threading.Thread(target=self._loop, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def join(self, seconds: float) -> None:
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _loop(self) -> None:
        priority.lower_this_thread()
        while self._woken.wait() and not self._stopping.is_set():
            self._woken.clear()
            try:
                self._action()
                self.problem = None
            except Exception as error:
                if not self._stopping.is_set():
                    self.problem = str(explained(error, self._thread.name))


def explained(error: Exception, activity: str) -> ReciteError:
    """Log any failure, and put it in words that a student can act on."""
    if isinstance(error, ReciteError):
        log.warning("%s failed: %s", activity, error)
        return error
    log.error("%s failed", activity, exc_info=error)
    # Only the system's own reasons are in words. Anything else is for the log.
    reason = error.strerror if isinstance(error, OSError) else None
    return ReciteError(
        f"{activity} failed: {reason or 'Recite ran into a fault that it did not expect'}.",
        "Check that the disk has room, and try again. `recite status` shows where the log is.",
    )
