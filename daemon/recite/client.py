"""A thin client of the daemon's API.

It uses `http.client` because that starts fast and never looks at proxy settings.
"""

import json
from contextlib import closing
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any, Self

from recite.errors import DaemonError, RequestError
from recite.paths import Home
from recite.service.presence import Presence

_PATIENCE_SECONDS = 60.0


@dataclass(frozen=True)
class Client:
    port: int
    token: str = field(repr=False)

    @classmethod
    def find(cls, home: Home) -> Self | None:
        """The client of this home's daemon, if one is running."""
        card = Presence(home, "daemon").card()
        return cls(card["port"], card["token"]) if card else None

    def get(self, route: str, *, timeout: float | None = _PATIENCE_SECONDS) -> Any:
        return self._call("GET", route, None, timeout)

    def post(
        self, route: str, body: object = None, *, timeout: float | None = _PATIENCE_SECONDS
    ) -> Any:
        return self._call("POST", route, json.dumps(body or {}), timeout)

    def link(self, page: str) -> str:
        """An address that signs a browser in, once, and takes it to the named page."""
        return str(self.post("links", {"page": page})["url"])

    def _call(self, method: str, route: str, body: str | None, timeout: float | None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=timeout)) as connection:
                connection.request(method, f"/api/{route}", body, headers)
                response = connection.getresponse()
                reply = json.load(response)
        except (OSError, HTTPException, ValueError) as error:
            raise DaemonError(
                f"Recite's daemon did not answer ({error}).",
                "Try again. If it happens again, run `recite stop` and then `recite start`.",
            ) from error
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise RequestError(reply["cause"], reply["remedy"])
        return reply
