"""Calls to models, and questions put to the notes."""

from collections.abc import Callable
from datetime import datetime

from recite.models.calls import Call
from recite.store.database import Database


class Traces:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self._db = database
        self._clock = clock

    def record_call(self, call: Call) -> None:
        pass

    def record_ask(self, ask: object) -> None:
        pass
