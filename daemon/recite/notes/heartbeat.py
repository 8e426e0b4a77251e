"""How a reader shows that a long file is getting on, so that it is not taken to be stuck."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[], None]] = ContextVar("listener", default=lambda: None)


def beat() -> None:
    """Call this after each page."""
    listener.get()()
