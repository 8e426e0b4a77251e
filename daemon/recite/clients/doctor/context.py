"""What the doctor learns once, for every check to use."""

from dataclasses import dataclass
from typing import Self

from recite.clients.api import Client
from recite.core import config
from recite.core.config import Config
from recite.core.errors import ConfigError, ReciteError
from recite.core.schemas.codec import from_json
from recite.core.schemas.desktop import TrayCard
from recite.core.schemas.status import STATUS, Status
from recite.system.paths import Home
from recite.system.presence import Presence

_DAEMON_SECONDS = 15.0


@dataclass(frozen=True)
class DoctorContext:
    """The settings, the daemon's status and the tray's card, each read once."""

    home: Home
    settings: Config | ConfigError
    status: Status | ReciteError | None
    """What the daemon said, or why it said nothing. None when it is not running."""
    tray: TrayCard | None

    @classmethod
    def at(cls, home: Home) -> Self:
        card = Presence(home, "tray").card()
        return cls(
            home, _settings(home), _status(home), from_json(TrayCard, card) if card else None
        )

    @property
    def daemon(self) -> Status | None:
        """The status, if the daemon gave one."""
        return self.status if isinstance(self.status, Status) else None


def _settings(home: Home) -> Config | ConfigError:
    try:
        return config.load(home.config_file)
    except ConfigError as error:
        return error


def _status(home: Home) -> Status | ReciteError | None:
    client = Client.find(home)
    try:
        return client.call(STATUS, timeout=_DAEMON_SECONDS) if client else None
    except ReciteError as error:
        return error
