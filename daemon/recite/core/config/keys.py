"""A model server's key: from the environment or the system keyring, and never in a file of ours."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from types import ModuleType
from typing import TypeVar

from recite.core.config.servers import WriterConfig
from recite.core.config.values import origin_of
from recite.core.errors import ConfigError
from recite.core.threads import started

T = TypeVar("T")

_SERVICE = "recite"
_LOOKUP_SECONDS = 2.0
_TYPING_A_PASSWORD_SECONDS = 60.0
# A locked keyring puts up a dialog at every look.
_REMEMBERED_SECONDS = 600.0
_VARIABLES_OF_HOSTS = {"https://api.openai.com:443": "OPENAI_API_KEY"}
_INSTEAD = "Unlock it, or put the key in the variable that key_variable names and restart Recite."


class ApiKey:
    """The key of one server. The keyring files keys by address, so none can go to another."""

    def __init__(self, server: WriterConfig) -> None:
        self._variable = server.key_variable
        self._origin = origin_of(server.url)
        self._lookup: Future[str | None] | None = None
        self._stale_at = 0.0
        self.keyring_failed = False

    def get(self) -> str:
        """Empty if there is none, since most servers on this machine want none."""
        key = (
            os.environ.get(self._variable)
            or self._from_the_keyring()
            or os.environ.get(_VARIABLES_OF_HOSTS.get(self._origin, ""), "")
        )
        return _sendable(key)

    def forget(self) -> None:
        """Look again next time: the student may have stored another."""
        self._stale_at = 0.0

    def _from_the_keyring(self) -> str | None:
        lookup = self._lookup
        if not lookup or (lookup.done() and time.monotonic() >= self._stale_at):
            self._stale_at = time.monotonic() + _REMEMBERED_SECONDS
            lookup = started(lambda: _keyring().get_password(_SERVICE, self._origin))
            wait([lookup], _LOOKUP_SECONDS)
            self._lookup = lookup
        self.keyring_failed = not lookup.done() or lookup.exception() is not None
        return None if self.keyring_failed else lookup.result()


def store_key(url: str, key: str) -> None:
    if not (key := _sendable(key)):
        raise ConfigError("No key was given.", "Run the command again, and paste the key.")
    _with_the_keyring(lambda keyring: keyring.set_password(_SERVICE, origin_of(url), key))


def remove_key(url: str) -> bool:
    """Whether there was one."""

    def remove(keyring: ModuleType) -> bool:
        if is_there := keyring.get_password(_SERVICE, origin_of(url)) is not None:
            keyring.delete_password(_SERVICE, origin_of(url))
        return is_there

    return _with_the_keyring(remove)


def _sendable(key: str) -> str:
    """An HTTP library would refuse a bad one too, but would quote it."""
    key = key.strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise ConfigError(
            "The key has a space, a line break or an unusual character in it.", "Copy it again."
        )
    return key


def _with_the_keyring(action: Callable[[ModuleType], T]) -> T:
    try:
        return started(lambda: action(_keyring())).result(_TYPING_A_PASSWORD_SECONDS)
    except Exception as error:  # each back end raises types of its own
        cause = f"The system keyring is missing, locked or not answering ({type(error).__name__})."
        raise ConfigError(cause, _INSTEAD) from None


def _keyring() -> ModuleType:
    import keyring  # slow, and seldom needed

    return keyring
