"""What is known of one call to a model server. It holds no text, and no key."""

from collections.abc import Callable

from recite.core.schemas.usage import Call

Tracer = Callable[[Call], None]


def untraced(_call: Call) -> None:
    """For a call that belongs to no home."""
