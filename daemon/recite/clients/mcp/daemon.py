"""Calls to the daemon. Each looks for it anew, since a conversation outlives its restarts."""

from typing import Any
from urllib.parse import urlencode

from recite.clients import launch
from recite.clients.api import Client
from recite.system.paths import Home

_PATIENCE_SECONDS = 600.0  # the first call may wait for a model to download


def call(route: Route[Sent, Received], body: Sent | None = None) -> Received:
    return launch.connect().call(route, body, timeout=_PATIENCE_SECONDS)
