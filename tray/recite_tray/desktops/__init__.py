"""What differs between desktops: who owns the main thread, the icon, and notifications."""

import sys
from collections.abc import Callable, Coroutine
from typing import Protocol

from recite.core.schemas.desktop import Limit, TrayStatus
from recite.system.paths import Home
from recite_tray.actions import Choose
from recite_tray.dialogs import Dialogs
from recite_tray.popups import Popup

Work = Coroutine[None, None, None]


class DesktopClosedError(Exception):
    """The student has logged out."""


class DesktopBackend(Protocol):
    """What the tray needs of an operating system."""

    dialogs: Dialogs

    def run(self, work: Work, on_terminate: Callable[[], None]) -> None:
        """Take over the main thread until `work` returns."""

    async def show(self, status: TrayStatus) -> list[Limit]:
        """Bring the icon and its menu up to date. Returns what this desktop cannot do."""

    async def is_do_not_disturb(self) -> bool:
        """False where that cannot be read."""

    async def notify(self, popup: Popup) -> None:
        """Show a pop-up in the standard style, which is this desktop's least intrusive."""


def this_desktop() -> Callable[[Home, Choose], DesktopBackend]:
    """Imported on demand, since each needs libraries that only its own platform has."""
    if sys.platform == "win32":
        from recite_tray.desktops.windows import Windows

        return Windows
    if sys.platform == "darwin":
        from recite_tray.desktops.macos import MacOS

        return MacOS
    from recite_tray.desktops.linux.desktop import Linux

    return Linux
