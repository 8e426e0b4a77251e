"""Choosing, again at every poll, the best kind of icon that the desktop can show."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable
from typing import TYPE_CHECKING

from dbus_fast.aio import MessageBus
from Xlib.error import ConnectionClosedError, DisplayError

from recite.core.schemas.desktop import Limit, TrayStatus
from recite.system.paths import Home
from recite_tray.actions import Choose
from recite_tray.desktops import DesktopClosedError, Work
from recite_tray.desktops.linux import bus, notifications
from recite_tray.desktops.linux.do_not_disturb import DoNotDisturb
from recite_tray.desktops.linux.status_notifier import StatusNotifierItem
from recite_tray.desktops.notifier import Notifier
from recite_tray.dialogs import TK, Dialogs
from recite_tray.popups import Popup

if TYPE_CHECKING:
    from recite_tray.desktops.linux.x11 import X11Icon

_log = logging.getLogger(__name__)

_NO_TRAY = Limit(
    "tray",
    "This desktop has no tray, so the icon will appear only when one starts.",
    "Add a tray to your panel; GNOME needs the AppIndicator extension.",
)
_NO_NOTIFICATIONS = Limit(
    "notifications",
    "Nothing here shows notifications.",
    'Install a notification server such as dunst, or set notifications.style = "dialog".',
)


class Linux:
    """The tray's back end on Linux."""

    def __init__(self, home: Home, choose: Choose) -> None:
        self._choose = choose
        self._notifier = Notifier(home, choose)
        self.dialogs = Dialogs(TK, choose)
        self._bus: MessageBus | None = None
        self._item: StatusNotifierItem | None = None
        self._x11: X11Icon | None = None
        self._do_not_disturb: DoNotDisturb | None = None

    def run(self, work: Work, on_terminate: Callable[[], None]) -> None:
        with asyncio.Runner() as runner:
            for number in (signal.SIGTERM, signal.SIGINT):
                runner.get_loop().add_signal_handler(number, on_terminate)
            runner.run(self._connect())
            runner.run(work)

    async def show(self, status: TrayStatus) -> list[Limit]:
        if self._bus and not self._bus.connected:
            raise DesktopClosedError
        limits = [] if await self._show_icon(status) else [_NO_TRAY]
        if not (self._bus and await notifications.SERVER.is_available(self._bus)):
            limits.append(_NO_NOTIFICATIONS)
        return limits

    async def is_do_not_disturb(self) -> bool:
        return self._do_not_disturb is not None and await self._do_not_disturb.is_on()

    async def notify(self, popup: Popup) -> None:
        await notifications.notify(popup, self._notifier, self._bus)

    async def _connect(self) -> None:
        self._bus = await bus.connect()
        if self._bus:
            self._item = StatusNotifierItem(self._bus, self._choose)
            self._do_not_disturb = DoNotDisturb(self._bus)
        self._x11 = _x11_icon(self._choose)

    async def _show_icon(self, status: TrayStatus) -> bool:
        if self._item and await self._item.show(status):
            if self._x11:
                self._x11.hide()  # a panel with both kinds of tray would show two icons
            return True
        return self._x11 is not None and self._x11.show(status)


def _x11_icon(choose: Choose) -> "X11Icon | None":
    os.environ["PYSTRAY_BACKEND"] = "xorg"  # or pystray loads GTK wherever it finds it
    try:
        from recite_tray.desktops.linux.x11 import X11Icon

        return X11Icon(choose)
    except (DisplayError, ConnectionClosedError) as error:
        _log.info("No X11 display: %s", error)
        return None
