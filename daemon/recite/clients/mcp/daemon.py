"""Calls to the daemon. Each looks for it anew, since a conversation outlives its restarts."""

from recite.clients import launch
from recite.core.schemas.route import Received, Route, Sent

_PATIENCE_SECONDS = 600.0  # the first call may wait for a model to download


def call(route: Route[Sent, Received], body: Sent | None = None) -> Received:
    return launch.connect().call(route, body, timeout=_PATIENCE_SECONDS)
