"""The daemon's life, from claiming its home to a clean stop."""

import logging
import mimetypes
import signal
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import uvicorn
from fastapi import FastAPI

from recite.paths import Home
from recite.service.access import Access
from recite.service.api import create_app
from recite.service.parts import assemble
from recite.service.presence import Presence
from recite.service.timetable import Timetable

log = logging.getLogger(__name__)

_GRACE_SECONDS = 3
_SIGNAL_POLL_SECONDS = 1.0  # on Windows, Ctrl-C cannot interrupt a wait that has no end


def run(home: Home, on_ready: Callable[[], None] = lambda: None) -> None:
    """Serve until asked to stop, through the API or by a signal."""
    stopping = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: stopping.set())
    # Some Windows programs register .js as plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")

    presence = Presence(home, "daemon")
    with presence.claim():
        presence.start_log()
        with assemble(home) as parts, socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
            access = Access(port)
            server = _server(create_app(parts, access, stopping.set))
            with ThreadPoolExecutor(1, "api") as thread:
                serving = thread.submit(server.run, [listener])
                serving.add_done_callback(lambda _: stopping.set())
                try:
                    with Timetable(parts).running():
                        presence.announce(port=port, token=access.token)
                        log.info("Started at %s", access.url)
                        on_ready()
                        while not stopping.wait(_SIGNAL_POLL_SECONDS):
                            pass
                finally:
                    server.should_exit = True
            serving.result()
        log.info("Stopped")


def _server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)
