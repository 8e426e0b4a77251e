"""The daemon's port and the window's key, both kept across restarts so that a window carries on."""

import json
import socket
from contextlib import suppress

from recite.core.files import write_private
from recite.server.access import Access
from recite.system.paths import Home


def listen(home: Home) -> tuple[socket.socket, Access]:
    """On the same port as last time. If another program has it, on any, and with a new key."""
    with suppress(OSError, ValueError, KeyError, TypeError, OverflowError):
        kept = json.loads(home.window_key.read_bytes())
        return _listening(kept["port"], str(kept["key"]))
    listener, access = _listening(0)
    with suppress(OSError):  # a window would have to be opened again after a restart, and no worse
        write_private(home.window_key, json.dumps({"port": access.port, "key": access.window_key}))
    return listener, access


def listener_on(port: int) -> socket.socket:
    listener = socket.create_server(("127.0.0.1", port))
    # asyncio sets this only on its own sockets. Without it, each reply to a window is 40 ms late.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listening(port: int, window_key: str = "") -> tuple[socket.socket, Access]:
    listener = listener_on(port)
    return listener, Access(listener.getsockname()[1], window_key=window_key)
