"""The daemon's API in this process, where the real commands find it. It spares a daemon's start."""

from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from recite.system.presence import Presence
from tests.server.web.browsing import Server
from tests.support import Recite


@contextmanager
def hosted(parts):
    """Gives the real command. Never have it `stop`, which would end this process."""
    presence = Presence(parts.store.home, "daemon")
    with closing(Server()) as server, server.serving(parts), presence.claim():
        presence.announce(port=urlsplit(server.access.url).port, token=server.access.token)
        yield Recite(parts.store.home.data)
