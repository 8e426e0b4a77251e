"""Calls to the daemon. Each looks for it anew, since a conversation outlives its restarts."""

from typing import Any
from urllib.parse import urlencode

from recite.clients import launch
from recite.clients.api import Client
from recite.system.paths import Home

_PATIENCE_SECONDS = 600.0  # the first call may wait for a model to download


def connect() -> Client:
    return launch.connect(Home.locate())


def get(route: str, **query: object) -> Any:
    given = {name: value for name, value in query.items() if value is not None}
    return connect().get(f"{route}?{urlencode(given, errors='replace')}", timeout=_PATIENCE_SECONDS)


def post(route: str, **body: object) -> Any:
    return connect().post(route, body, timeout=_PATIENCE_SECONDS)
