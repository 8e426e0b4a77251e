"""Asking the tray for a test pop-up, which the window and the doctor both do.

The request is a file that the tray removes once it has acted, so it needs no daemon, and does not
wait for the tray's next poll.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from recite.core.errors import DesktopError
from recite.core.files import write_private
from recite.core.schemas.desktop import Style
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock
from recite.system.waiting import wait_until

STYLES: tuple[Style, ...] = get_args(Style)
"""Each is the fallback for the one before it."""

_PATIENCE_SECONDS = 20.0


@dataclass(frozen=True)
class PopupRequest:
    """The request for a test pop-up that may be waiting in a home."""

    home: Home

    def send(self, style: Style) -> None:
        """Returns when the tray has shown it."""
        tray = ProcessLock(self.home, "tray")
        if not tray.announcement():
            raise DesktopError(
                "Pop-ups come from Recite's tray, which is not running.",
                "Run `recite start` on your desktop, and try again.",
            )
        write_private(self._file(style), "")
        if not wait_until(lambda: not self._file(style).exists(), _PATIENCE_SECONDS):
            self.remove(style)
            raise DesktopError(
                "Recite's tray did not answer.", "Run `recite stop` and then `recite start`."
            )
        if (tray.announcement() or {}).get("do_not_disturb"):
            raise DesktopError(
                "Do not disturb is on, so no pop-up was sent.", "Turn it off, and try again."
            )

    def waiting(self) -> Style | None:
        return next((style for style in STYLES if self._file(style).exists()), None)

    def remove(self, style: Style) -> None:
        self._file(style).unlink(missing_ok=True)

    def _file(self, style: Style) -> Path:
        return self.home.run / f"test-popup.{style}"
