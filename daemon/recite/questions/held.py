"""Questions that have been checked, and wait for their sender to say that they may enter."""

import secrets
from collections.abc import Callable

from recite.core.errors import RequestError
from recite.core.schemas.bank import LedgerEntry

_MOST_HELD = 5


class HeldQuestions:
    """The latest few, by ticket. A student who cancels during the check never sends theirs back."""

    def __init__(self) -> None:
        self._held: dict[str, Callable[[], LedgerEntry]] = {}

    def hold(self, enter: Callable[[], LedgerEntry]) -> str:
        self._held[ticket := secrets.token_hex(8)] = enter
        for abandoned in list(self._held)[:-_MOST_HELD]:
            self._held.pop(abandoned, None)
        return ticket

    def enter(self, ticket: str) -> LedgerEntry:
        if not (enter := self._held.pop(ticket, None)):
            raise RequestError("The question has to be checked again.", "Send it once more.")
        return enter()
