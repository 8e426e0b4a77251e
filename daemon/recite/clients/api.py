"""The typed client of the daemon's API.

It uses `http.client` because that starts fast and never looks at proxy settings.
"""

import json
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any, Self

from recite.core.errors import DaemonError, RequestError
from recite.core.schemas.codec import from_json, to_json, without_defaults
from recite.core.schemas.links import LINK, LinkRequest
from recite.core.schemas.route import Failure, Received, Route, Sent
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock

_PATIENCE_SECONDS = 60.0

OUTDATED = "Recite has been upgraded, but the old version is still running."
RESTART = "Run `recite stop` and then `recite start`."


@dataclass(frozen=True)
class _Address:
    port: int
    token: str


@dataclass(frozen=True)
class Client:
    """Calls one home's daemon. It looks the daemon up each time, and so outlasts a restart."""

    daemon: ProcessLock

    @classmethod
    def find(cls, home: Home) -> Self | None:
        """The client of this home's daemon, if one is running."""
        daemon = ProcessLock(home, "daemon")
        return cls(daemon) if daemon.announcement() else None

    @property
    def port(self) -> int:
        return self._address().port

    @property
    def token(self) -> str:
        return self._address().token

    def call(
        self,
        route: Route[Sent, Received],
        body: Sent | None = None,
        *,
        timeout: float | None = _PATIENCE_SECONDS,
    ) -> Received:
        """Send a request, and read the reply as the route's own type."""
        path = route.path.removeprefix("/")
        if route.method == "GET":
            reply = self.get(path, timeout=timeout)
        else:
            reply = self.post(path, without_defaults(body), timeout=timeout)
        try:
            return from_json(route.reply_type, reply)
        except (TypeError, ValueError) as error:  # only another version replies in another form
            raise DaemonError(OUTDATED, RESTART) from error

    def get(self, route: str, *, timeout: float | None = _PATIENCE_SECONDS) -> Any:
        """The bare JSON, which tests and benchmarks read. Clients use `call`."""
        return self._send("GET", route, None, timeout)

    def post(
        self, route: str, body: object = None, *, timeout: float | None = _PATIENCE_SECONDS
    ) -> Any:
        return self._send("POST", route, to_json(body or {}), timeout)

    def link(self, page: str) -> str:
        """An address that signs a browser in, once, and takes it to the named page."""
        return self.call(LINK, LinkRequest(page)).url

    def _address(self) -> _Address:
        if not (announcement := self.daemon.announcement()):
            raise _no_answer("it has stopped")
        return from_json(_Address, announcement)

    def _send(self, method: str, route: str, body: str | None, timeout: float | None) -> Any:
        address = self._address()
        headers = {"Authorization": f"Bearer {address.token}", "Content-Type": "application/json"}
        try:
            with closing(HTTPConnection("127.0.0.1", address.port, timeout=timeout)) as connection:
                connection.connect()
                # If the announcement still stands, the port was the daemon's when it answered.
                if self._address() != address:
                    raise _no_answer("it is stopping")
                connection.request(method, f"/api/{route}", body, headers)
                response = connection.getresponse()
                reply = json.load(response)
        except (OSError, HTTPException, ValueError) as error:
            raise _no_answer(error) from error
        if response.status >= HTTPStatus.BAD_REQUEST:
            failure = from_json(Failure, reply)
            raise RequestError(failure.cause, failure.remedy)
        return reply


def _no_answer(reason: object) -> DaemonError:
    return DaemonError(
        f"Recite's daemon did not answer ({reason}).",
        "Try again. If it happens again, run `recite stop` and then `recite start`.",
    )
