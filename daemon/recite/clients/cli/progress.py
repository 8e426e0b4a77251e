"""Waiting for a request that may take long, with a bar for whatever the daemon is busy with."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from recite.clients.api import Client
from recite.clients.cli.output import progress_bars
from recite.core.errors import ReciteError
from recite.core.schemas.route import Received, Route, Sent
from recite.core.schemas.status import STATUS

_REFRESH_SECONDS = 0.3


def with_progress(
    client: Client, route: Route[Sent, Received], body: Sent | None = None
) -> Received:
    done = threading.Event()
    with progress_bars() as show:

        def watch() -> None:
            with suppress(ReciteError):  # the request itself will report it
                while not done.wait(_REFRESH_SECONDS):
                    show(*client.call(STATUS).activities)

        threading.Thread(target=watch, daemon=True).start()
        try:
            return client.call(route, body, timeout=None)
        finally:
            done.set()


@contextmanager
def cancelled_by(client: Client, cancel: Route[None, Received]) -> Iterator[None]:
    """On Ctrl+C, have the daemon stop the work too."""
    try:
        yield
    except KeyboardInterrupt:
        client.call(cancel)
        raise
