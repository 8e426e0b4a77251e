"""The daemon's life, from claiming its home to a clean stop."""

import asyncio
import logging
import mimetypes
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from recite.server.address import listen
from recite.server.api import create_app
from recite.server.http_server import Server
from recite.server.shutdown import Shutdown
from recite.server.wiring import Wiring, wired
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock

log = logging.getLogger(__name__)

_SIGNAL_POLL_SECONDS = 1.0  # on Windows, Ctrl-C cannot interrupt a wait that has no end


def run(
    home: Home, on_ready: Callable[[], None] = lambda: None, *, may_retire: bool = False
) -> None:
    """Serve until asked to stop, through the API or by a signal.

    A daemon in the foreground belongs to its terminal or supervisor, so it may not retire.
    """
    stopping = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: stopping.set())
    # Some Windows programs register .js as plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")

    lock = ProcessLock(home, "daemon")
    with lock.claim():
        lock.start_log()
        listener, access = listen(home)

        def serve(wiring: Wiring) -> None:
            shutdown = Shutdown(stopping.set, may_retire)
            server = Server(create_app(wiring.services(), access, shutdown), shutdown.requests)
            with _serving(server, listener) as serving, wiring.running():
                if not lock.announcement():
                    lock.announce(port=access.port, token=access.token)
                    log.info("Started at %s", access.url)
                    on_ready()
                while not (wiring.store.storage.must_reopen or serving.done()):
                    if stopping.wait(_SIGNAL_POLL_SECONDS):
                        lock.withdraw()
                        break

        with listener, ExitStack() as leaving:
            leaving.callback(lock.withdraw)  # before the port is free for another to take
            # After damage or a restore the home is opened again. Callers wait at the listener.
            while not stopping.is_set():
                with wired(home) as wiring:
                    serve(wiring)
                    wiring.store.storage.before_closing()
        log.info("Stopped")


@contextmanager
def _serving(server: Server, listener: socket.socket) -> Iterator[Future[None]]:
    """The server closes the socket that it is given, so it gets a duplicate."""
    with listener.dup() as duplicate, ThreadPoolExecutor(1, "api") as thread:
        serving = thread.submit(_run, server, duplicate)
        try:
            yield serving
        finally:
            server.stop()
    serving.result()


def _run(server: Server, listener: socket.socket) -> None:
    # Windows' usual loop ties a socket to itself for good, and a second server could not use it.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))
