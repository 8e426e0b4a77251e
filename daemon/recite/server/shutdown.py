"""Stopping the daemon on request."""

from asyncio import Task
from collections.abc import Callable
from dataclasses import dataclass, field

from recite.core.errors import RequestError


@dataclass(frozen=True)
class Shutdown:
    """Stops the daemon, either at once or only if that interrupts nothing."""

    stop: Callable[[], None]
    may_retire: bool = False
    requests: set[Task[None]] = field(default_factory=set)
    """Those under way. The HTTP server keeps this up to date."""

    def retire(self, *, is_busy: bool) -> None:
        """Stop, so that a newer Recite can start."""
        if not self.may_retire:
            raise RequestError("Recite is running in a terminal.", "Start it again there.")
        if is_busy or len(self.requests) > 1:  # this is one
            raise RequestError(
                "Recite is in the middle of something.", "Try again when it is done."
            )
        self.stop()
