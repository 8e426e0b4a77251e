"""How a daemon gives way to a newer one without losing a request or an open window."""

import asyncio
import json
import socket
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from starlette.types import ASGIApp, Receive, Scope, Send

from recite.errors import DaemonError
from recite.paths import Home, write_private
from recite.service.access import Access, failure
from recite.service.presence import POLL_SECONDS, START_SECONDS

_QUIET_WITHIN_SECONDS = 1.0  # enough for the tray's poll to end
_LEAVING = DaemonError("Recite is starting again after an upgrade.", "Try again in a moment.")


class Traffic:
    """The requests under way. Only the event loop touches it, so it needs no lock."""

    def __init__(self) -> None:
        self.under_way = 0
        self.is_closed = False

    async def falls_quiet(self) -> bool:
        """Whether the request that asks is soon the only one."""
        deadline = time.monotonic() + _QUIET_WITHIN_SECONDS
        while self.under_way > 1 and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        return self.under_way == 1


class Turnstile:
    """ASGI middleware that counts requests, and lets none begin once the daemon is leaving."""

    def __init__(self, app: ASGIApp, traffic: Traffic) -> None:
        self._app = app
        self._traffic = traffic

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._traffic.is_closed:
            await failure(_LEAVING, HTTPStatus.SERVICE_UNAVAILABLE)(scope, receive, send)
            return
        self._traffic.under_way += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._traffic.under_way -= 1


def bequeath(home: Home, access: Access) -> None:
    """Leave the successor what an open window knows. The token is never passed on."""
    with suppress(OSError):  # the window would then have to be opened again, and no worse
        write_private(_will(home), json.dumps({"port": access.port, "cookie": access.cookie}))


def listen(home: Home) -> tuple[socket.socket, Access]:
    """On the port of a daemon that has just retired, if it is still free, or else on any."""
    will = _will(home)
    with suppress(OSError, ValueError, KeyError):
        left, age = json.loads(will.read_bytes()), time.time() - will.stat().st_mtime
        will.unlink()
        if age < START_SECONDS:
            access = Access(left["port"], cookie=left["cookie"])
            return listener_on(access.port), access
    listener = listener_on(0)
    return listener, Access(listener.getsockname()[1])


def listener_on(port: int) -> socket.socket:
    listener = socket.create_server(("127.0.0.1", port))
    # asyncio sets this only on its own sockets. Without it, each reply to a window is 40 ms late.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _will(home: Home) -> Path:
    return home.run / "handover.json"
