"""Reading do not disturb on a real session bus. Xfce's is in test_linux.py."""

import asyncio
import sys

import pytest

from tests.support import need

if sys.platform != "linux":
    pytest.skip("needs D-Bus", allow_module_level=True)

from typing import Annotated

from dbus_fast import PropertyAccess
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusBool, DBusSignature
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property

from recite_tray.desktops.linux.do_not_disturb import DoNotDisturb
from recite_tray.desktops.linux.notifications import SERVER


class Server(ServiceInterface):
    """Stands in for the servers that come only with a whole desktop."""

    def __init__(self, product, is_inhibited=False):
        super().__init__(SERVER.name)
        self.product, self.is_inhibited = product, is_inhibited

    @dbus_method("GetServerInformation")
    def information(self) -> Annotated[tuple[str, ...], DBusSignature("ssss")]:
        return self.product, "", "", "1.2"

    @dbus_property(PropertyAccess.READ, "Inhibited")
    def inhibited(self) -> DBusBool:
        return self.is_inhibited


def is_on(screen, server=None):
    async def ask():
        bus = await MessageBus(screen.variables["DBUS_SESSION_BUS_ADDRESS"]).connect()
        try:
            if server:
                bus.export(SERVER.path, server)
                await bus.request_name(SERVER.name)
            return await DoNotDisturb(bus).is_on()
        finally:
            await bus.release_name(SERVER.name)
            bus.disconnect()
            await bus.wait_for_disconnect()

    return asyncio.run(ask())


def test_a_paused_dunst(screen):
    assert not is_on(screen)
    screen.start_dunst()
    assert not is_on(screen)
    screen.run("dunstctl", "set-paused", "true")
    assert is_on(screen)


def test_kde_says_so_itself(screen):
    assert [is_on(screen, Server("Plasma", each)) for each in (False, True)] == [False, True]


def test_gnomes_setting_counts_only_under_gnome(screen, monkeypatch):
    need("gsettings")
    monkeypatch.setenv("GSETTINGS_BACKEND", "keyfile")
    monkeypatch.setenv("XDG_CONFIG_HOME", screen.variables["XDG_CONFIG_HOME"])
    screen.variables["GSETTINGS_BACKEND"] = "keyfile"
    assert not is_on(screen, Server("gnome-shell"))
    screen.run("gsettings", "set", "org.gnome.desktop.notifications", "show-banners", "false")
    assert is_on(screen, Server("gnome-shell"))
    assert not is_on(screen, Server("Plasma"))
