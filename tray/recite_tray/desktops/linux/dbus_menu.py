"""The menu of a StatusNotifierItem, which the panel fetches over D-Bus and draws itself."""

from typing import Annotated, Any

from dbus_fast import PropertyAccess, Variant
from dbus_fast.annotations import (
    DBusBool,
    DBusInt32,
    DBusSignature,
    DBusStr,
    DBusUInt32,
    DBusVariant,
)
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property, dbus_signal

from recite_tray.actions import Choose
from recite_tray.menu import Menu, MenuEntry

_ROOT = 0
_NODE = "(ia{sv}av)"

_Ids = Annotated[list[int], DBusSignature("ai")]
_Names = Annotated[list[str], DBusSignature("as")]


class DBusMenu(ServiceInterface):
    """The menu, served as `com.canonical.dbusmenu`."""

    def __init__(self, choose: Choose) -> None:
        super().__init__("com.canonical.dbusmenu")
        self._choose = choose
        self._revision = 0
        self._shown: list[int] = []
        # An id never changes its meaning, so a panel can neither cache a stale label nor report
        # a click on an old menu as one on whatever has taken that entry's place.
        self._ids: dict[tuple[int, MenuEntry | None], int] = {}
        self._entries: dict[int, MenuEntry | None] = {}

    def show(self, menu: Menu) -> None:
        ids = [self._ids.setdefault(placed, len(self._ids) + 1) for placed in enumerate(menu)]
        if ids != self._shown:
            self._entries.update(zip(ids, menu, strict=True))
            self._shown = ids
            self._revision += 1
            self.layout_updated()

    @dbus_property(PropertyAccess.READ, "Version")
    def version(self) -> DBusUInt32:
        return 3

    @dbus_property(PropertyAccess.READ, "Status")
    def status(self) -> DBusStr:
        return "normal"

    @dbus_signal("LayoutUpdated")
    def layout_updated(self) -> Annotated[tuple[int, int], DBusSignature("ui")]:
        return self._revision, _ROOT

    @dbus_method("GetLayout")
    def get_layout(
        self, parent: DBusInt32, depth: DBusInt32, names: _Names
    ) -> Annotated[tuple[int, Any], DBusSignature(f"u{_NODE}")]:
        children = self._shown if parent == _ROOT and depth != 0 else []
        nodes = [Variant(_NODE, (child, self._properties(child), [])) for child in children]
        return self._revision, (parent, self._properties(parent), nodes)

    @dbus_method("GetGroupProperties")
    def get_group_properties(
        self, ids: _Ids, names: _Names
    ) -> Annotated[list[Any], DBusSignature("a(ia{sv})")]:
        return [(one, self._properties(one)) for one in ids or self._shown]

    @dbus_method("Event")
    def event(self, item: DBusInt32, kind: DBusStr, data: DBusVariant, time: DBusUInt32) -> None:
        if kind == "clicked" and (entry := self._entries.get(item)):
            self._choose(entry.action)

    @dbus_method("EventGroup")
    def event_group(self, events: Annotated[list[Any], DBusSignature("a(isvu)")]) -> _Ids:
        for event in events:
            self.event(*event)
        return []

    @dbus_method("AboutToShow")
    def about_to_show(self, item: DBusInt32) -> DBusBool:
        return False

    @dbus_method("AboutToShowGroup")
    def about_to_show_group(self, ids: _Ids) -> Annotated[tuple[Any, Any], DBusSignature("aiai")]:
        return [], []

    def _properties(self, item: int) -> dict[str, Variant]:
        if item == _ROOT:
            return {"children-display": Variant("s", "submenu")}
        if entry := self._entries.get(item):
            # A single underscore underlines the next letter.
            return {"label": Variant("s", entry.label.replace("_", "__"))}
        return {"type": Variant("s", "separator")}
