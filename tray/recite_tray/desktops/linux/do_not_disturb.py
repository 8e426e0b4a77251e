"""Do not disturb, which each notification server keeps in a place of its own."""

import os
import time

from dbus_fast.aio import MessageBus

from recite.system.programs import output_of
from recite_tray.desktops.linux.bus import Service
from recite_tray.desktops.linux.notifications import SERVER
from recite_tray.threads import in_thread

_XFCONF = Service("org.xfce.Xfconf", "/org/xfce/Xfconf")
_GNOME_BANNERS = ["gsettings", "get", "org.gnome.desktop.notifications", "show-banners"]
# GNOME's answer costs a process. Meanwhile it hides the banner itself, and keeps it in its list.
_GNOME_TRUSTED_SECONDS = 30.0


class DoNotDisturb:
    """Reads the setting of the notification server.

    Only the server in use is believed: another desktop's setting may have been left on.
    """

    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._gnome: tuple[bool, float] | None = None

    async def is_on(self) -> bool:
        match await self._server():
            case "gnome-shell":
                return await self._gnome_hides_banners()
            case "Xfce Notify Daemon":
                setting = "xfce4-notifyd", "/do-not-disturb"
                reply = await _XFCONF.call(self._bus, "GetProperty", *setting)
                return reply is not None and reply.body[0].value is True
            case "dunst":
                return await SERVER.is_true(self._bus, "paused", "org.dunstproject.cmd0")
            case _:
                return await SERVER.is_true(self._bus, "Inhibited")

    async def _server(self) -> str | None:
        if reply := await SERVER.call(self._bus, "GetServerInformation", may_start=False):
            return str(reply.body[0])
        # Xfce's is started on demand, and exits when it has had nothing to show for a while.
        is_xfce = "XFCE" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
        return "Xfce Notify Daemon" if is_xfce else None

    async def _gnome_hides_banners(self) -> bool:
        if not self._gnome or time.monotonic() - self._gnome[1] >= _GNOME_TRUSTED_SECONDS:
            self._gnome = await in_thread(output_of, _GNOME_BANNERS) == "false", time.monotonic()
        return self._gnome[0]
