"""How a daemon gives way to a newer one without losing a request."""

import asyncio
import time
from http import HTTPStatus

from starlette.types import ASGIApp, Receive, Scope, Send

from recite.core.errors import DaemonError
from recite.server.access import failure
from recite.system.presence import POLL_SECONDS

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
