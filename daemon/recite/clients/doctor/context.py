"""What the doctor learns once, for every check to use."""

from dataclasses import dataclass
from functools import cached_property

from recite.clients.api import Client
from recite.core import config
from recite.core.config import Config
from recite.core.errors import ConfigError, ReciteError
from recite.core.schemas.codec import from_json
from recite.core.schemas.desktop import TrayAnnouncement
from recite.core.schemas.status import STATUS, Status
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock

_DAEMON_SECONDS = 15.0


@dataclass(frozen=True)
class DoctorContext:
    """The settings, the daemon's status and the tray's announcement, each read once."""

    home: Home

    @cached_property
    def settings(self) -> Config | ConfigError:
        try:
            return config.load(self.home.config_file)
        except ConfigError as error:
            return error

    @cached_property
    def status(self) -> Status | ReciteError | None:
        """What the daemon said, or why it said nothing. None when it is not running."""
        client = Client.find(self.home)
        try:
            return client.call(STATUS, timeout=_DAEMON_SECONDS) if client else None
        except ReciteError as error:
            return error

    @property
    def daemon(self) -> Status | None:
        """The status, if the daemon gave one."""
        return self.status if isinstance(self.status, Status) else None

    @cached_property
    def tray(self) -> TrayAnnouncement | None:
        announced = ProcessLock(self.home, "tray").announcement()
        return from_json(TrayAnnouncement, announced) if announced else None
