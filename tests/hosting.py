"""The daemon's API in this process, where the real commands find it. It spares a daemon's start."""

from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from recite.system.process_lock import ProcessLock
from tests.server.web.browsing import Server
from tests.support import Recite


@contextmanager
def hosted(parts):
    """Gives the real command. Never have it `stop`, which would end this process."""
    lock = ProcessLock(parts.store.home, "daemon")
    with closing(Server()) as server, server.serving(parts), lock.claim():
        lock.announce(port=urlsplit(server.access.url).port, token=server.access.token)
        yield Recite(parts.store.home.data)
