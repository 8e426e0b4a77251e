"""The icon on Windows and macOS, where pystray's own back ends do all that is needed."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future

import pystray

from recite.core.schemas.desktop import IconState
from recite_tray import artwork
from recite_tray.actions import Choose
from recite_tray.desktops import Work
from recite_tray.menu import ICON_CLICK, Menu, MenuEntry


class NativeIcon:
    """An icon and menu that pystray draws."""

    def __init__(self, choose: Choose, escape: Callable[[str], str] = str) -> None:
        self.icon = pystray.Icon("Recite")
        self._choose = choose
        self._escape = escape
        self._state: IconState | None = None
        self._menu: Menu = ()

    def run(self, work: Work) -> None:
        """Give the main thread to the system's event loop, and do the work on another."""
        outcome: Future[None] = Future()

        def beside_the_loop(icon: pystray.Icon) -> None:
            try:
                outcome.set_result(asyncio.run(work))
            except BaseException as error:
                outcome.set_exception(error)
            icon.stop()

        self.icon.run(setup=beside_the_loop)
        if outcome.done():
            outcome.result()

    def show(self, state: IconState, tooltip: str, menu: Menu) -> None:
        # Only what changed is set: a new image flickers, and a new menu closes an open one.
        if state != self._state:
            self._state, self.icon.icon = state, artwork.icon(state)
        if menu != self._menu:
            self._menu, self.icon.menu = menu, pystray.Menu(*map(self._item, menu))
        self.icon.title = tooltip
        self.icon.visible = True

    def _item(self, entry: MenuEntry | None) -> pystray.MenuItem:
        if entry is None:
            return pystray.Menu.SEPARATOR
        return pystray.MenuItem(
            self._escape(entry.label),
            lambda: self._choose(entry.action),
            default=entry.action == ICON_CLICK,
        )
