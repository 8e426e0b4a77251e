"""A thin client of the daemon's API.

It uses `http.client` because that starts fast and never looks at proxy settings.
"""

import json
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any, Self

from recite.core.errors import DaemonError, RequestError
from recite.system.paths import Home
from recite.system.presence import Card, Presence

_PATIENCE_SECONDS = 60.0


@dataclass(frozen=True)
class Client:
    """Calls one home's daemon. It looks the daemon up each time, and so outlasts a restart."""

    daemon: Presence

    @classmethod
    def find(cls, home: Home) -> Self | None:
        """The client of this home's daemon, if one is running."""
        daemon = Presence(home, "daemon")
        return cls(daemon) if daemon.card() else None

    @property
    def port(self) -> int:
        return int(self._card()["port"])

    @property
    def token(self) -> str:
        return str(self._card()["token"])

    def get(self, route: str, *, timeout: float | None = _PATIENCE_SECONDS) -> Any:
        return self._call("GET", route, None, timeout)

    def post(
        self, route: str, body: object = None, *, timeout: float | None = _PATIENCE_SECONDS
    ) -> Any:
        return self._call("POST", route, json.dumps(body or {}), timeout)

    def link(self, page: str) -> str:
        """An address that signs a browser in, once, and takes it to the named page."""
        return str(self.post("links", {"page": page})["url"])

    def _card(self) -> Card:
        if not (card := self.daemon.card()):
            raise _no_answer("it has stopped")
        return card

    def _call(self, method: str, route: str, body: str | None, timeout: float | None) -> Any:
        card = self._card()
        headers = {"Authorization": f"Bearer {card['token']}", "Content-Type": "application/json"}
        try:
            with closing(HTTPConnection("127.0.0.1", card["port"], timeout=timeout)) as connection:
                connection.connect()
                # If the card still stands, the port was the daemon's when it answered.
                if self.daemon.card() != card:
                    raise _no_answer("it is stopping")
                connection.request(method, f"/api/{route}", body, headers)
                response = connection.getresponse()
                reply = json.load(response)
        except (OSError, HTTPException, ValueError) as error:
            raise _no_answer(error) from error
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise RequestError(reply["cause"], reply["remedy"])
        return reply


def _no_answer(reason: object) -> DaemonError:
    return DaemonError(
        f"Recite's daemon did not answer ({reason}).",
        "Try again. If it happens again, run `recite stop` and then `recite start`.",
    )
