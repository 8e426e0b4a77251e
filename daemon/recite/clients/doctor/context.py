"""What the doctor learns once, for every check to use."""

from dataclasses import dataclass
from typing import Any, Self

from recite.clients.api import Client
from recite.core import config
from recite.core.config import Config
from recite.core.errors import ConfigError, ReciteError
from recite.system.paths import Home
from recite.system.presence import Presence

_DAEMON_SECONDS = 15.0


@dataclass(frozen=True)
class DoctorContext:
    home: Home
    settings: Config | ConfigError
    status: dict[str, Any] | ReciteError | None
    """What the daemon said, or why it said nothing. None when it is not running."""
    tray: dict[str, Any] | None

    @classmethod
    def at(cls, home: Home) -> Self:
        return cls(home, _settings(home), _status(home), Presence(home, "tray").card())

    def daemon_says(self, field: str) -> Any:
        return self.status[field] if isinstance(self.status, dict) else None


def _settings(home: Home) -> Config | ConfigError:
    try:
        return config.load(home.config_file)
    except ConfigError as error:
        return error


def _status(home: Home) -> dict[str, Any] | ReciteError | None:
    client = Client.find(home)
    try:
        return client.get("status", timeout=_DAEMON_SECONDS) if client else None
    except ReciteError as error:
        return error
