"""Windows: an icon in the notification area, and toasts."""

from collections.abc import Callable

import plyer

from recite.paths import Home
from recite_tray.actions import Choose
from recite_tray.desktops import Work
from recite_tray.desktops.native import NativeIcon
from recite_tray.desktops.notifier import Notifier
from recite_tray.menu import menu_for
from recite_tray.popups import Popup
from recite_tray.status import Status
from recite_tray.text import clip

# The fields of NOTIFYICONDATAW, less their terminators. Longer text raises.
_TOOLTIP_UNITS = 127
_TITLE_UNITS = 63
_BODY_UNITS = 255


class Windows:
    def __init__(self, home: Home, choose: Choose) -> None:
        # In a menu, a single ampersand underlines the next letter.
        self._native = NativeIcon(choose, escape=lambda label: label.replace("&", "&&"))
        self._notifier = Notifier(home, choose)

    def run(self, work: Work, on_terminate: Callable[[], None]) -> None:
        self._native.run(work)  # Windows ends a process without warning it

    async def show(self, status: Status) -> None:
        tooltip = clip(f"Recite\n{status.summary}", _TOOLTIP_UNITS)
        self._native.show(status.state, tooltip, menu_for(status))

    async def notify(self, popup: Popup) -> None:
        if not await self._notifier.send(popup):
            plyer.notification.notify(
                title=clip(popup.title, _TITLE_UNITS),
                message=clip(popup.body, _BODY_UNITS),
                app_name="Recite",
            )
