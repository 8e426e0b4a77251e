"""The icon as a StatusNotifierItem: KDE, Xfce, Cinnamon, most Wayland bars, and Ubuntu's GNOME."""

import html
from typing import Annotated, Any

from dbus_fast import PropertyAccess
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusBool, DBusInt32, DBusObjectPath, DBusSignature, DBusStr
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property, dbus_signal
from PIL import Image

from recite.core.schemas.desktop import IconState, TrayStatus
from recite_tray import artwork
from recite_tray.actions import Choose
from recite_tray.desktops.linux.bus import PROPERTIES, Service
from recite_tray.desktops.linux.dbus_menu import DBusMenu
from recite_tray.menu import ICON_CLICK, menu_for
from recite_tray.status import STARTING

_WATCHER = Service("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher")
_ITEM_PATH = "/StatusNotifierItem"
_MENU_PATH = "/MenuBar"
_SIZES = (16, 22, 24, 32, 48, 64)


class StatusNotifierItem(ServiceInterface):
    """The icon, served as `org.kde.StatusNotifierItem`."""

    def __init__(self, bus: MessageBus, choose: Choose) -> None:
        super().__init__("org.kde.StatusNotifierItem")
        self._bus = bus
        self._choose = choose
        self._menu = DBusMenu(choose)
        self._status = STARTING
        self._registered_with: str | None = None
        bus.export(_ITEM_PATH, self)
        bus.export(_MENU_PATH, self._menu)

    async def show(self, status: TrayStatus) -> bool:
        """Returns whether a panel is showing the icon."""
        before, self._status = self._status, status
        self._menu.show(menu_for(status))
        if status.state != before.state:
            self.new_icon()
        if status.summary != before.summary:
            self.new_tooltip()
        return await self._register()

    async def _register(self) -> bool:
        """Asked every time, because a panel may start late, or restart and forget its icons."""
        hosted = await _WATCHER.call(
            self._bus, "Get", _WATCHER.name, "IsStatusNotifierHostRegistered", interface=PROPERTIES
        )
        if not (hosted and hosted.body[0].value):
            return False
        if hosted.sender != self._registered_with:
            if not await _WATCHER.call(self._bus, "RegisterStatusNotifierItem", _ITEM_PATH):
                return False
            self._registered_with = hosted.sender
        return True

    @dbus_method("Activate")
    def activate(self, x: DBusInt32, y: DBusInt32) -> None:
        self._choose(ICON_CLICK)

    @dbus_signal("NewIcon")
    def new_icon(self) -> None: ...

    @dbus_signal("NewToolTip")
    def new_tooltip(self) -> None: ...

    @dbus_property(PropertyAccess.READ, "Id")
    def identity(self) -> DBusStr:
        return "recite"

    @dbus_property(PropertyAccess.READ, "Title")
    def title(self) -> DBusStr:
        return "Recite"

    @dbus_property(PropertyAccess.READ, "Category")
    def category(self) -> DBusStr:
        return "ApplicationStatus"

    @dbus_property(PropertyAccess.READ, "Status")
    def visibility(self) -> DBusStr:
        return "Active"

    @dbus_property(PropertyAccess.READ, "IconName")
    def icon_name(self) -> DBusStr:
        return ""

    @dbus_property(PropertyAccess.READ, "IconPixmap")
    def icon_pixmap(self) -> Annotated[list[Any], DBusSignature("a(iiay)")]:
        return [(size, size, _argb(self._status.state, size)) for size in _SIZES]

    @dbus_property(PropertyAccess.READ, "ToolTip")
    def tooltip(self) -> Annotated[tuple[Any, ...], DBusSignature("(sa(iiay)ss)")]:
        return "", [], "Recite", html.escape(self._status.summary, quote=False)

    @dbus_property(PropertyAccess.READ, "ItemIsMenu")
    def item_is_menu(self) -> DBusBool:
        return False

    @dbus_property(PropertyAccess.READ, "Menu")
    def menu_path(self) -> DBusObjectPath:
        return _MENU_PATH


def _argb(state: IconState, size: int) -> bytes:
    red, green, blue, alpha = artwork.icon(state, size).split()
    return Image.merge("RGBA", (alpha, red, green, blue)).tobytes()
