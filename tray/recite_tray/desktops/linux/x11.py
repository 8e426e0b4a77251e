"""The icon in an X11 system tray: pystray's back end, mended.

As shipped it never hears a click, raises on a title outside Latin-1, paints the icon's corners
black, and does not dock in a tray that starts later. Importing it needs a display.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from PIL import Image
from pystray._xorg import Icon
from Xlib import X
from Xlib.error import BadDrawable, ConnectionClosedError
from Xlib.ext import shape

from recite.core.schemas.desktop import TrayStatus
from recite_tray import artwork
from recite_tray.actions import Choose, OpenPage
from recite_tray.desktops import DesktopClosedError
from recite_tray.menu import ICON_CLICK
from recite_tray.status import STARTING

# Such a tray draws no menu, so a right click opens the page that offers the same actions.
_CLICKS = {X.Button1: ICON_CLICK, X.Button3: OpenPage("home")}


class X11Icon(Icon):  # type: ignore[misc]
    """An icon that the running asyncio loop drives, in place of pystray's threads."""

    def __init__(self, choose: Choose) -> None:
        super().__init__("Recite")
        self._choose = choose
        self._status = STARTING
        self._socket = self._display.fileno()
        asyncio.get_running_loop().add_reader(self._socket, self._on_readable)

    def show(self, status: TrayStatus) -> bool:
        """Returns whether a tray is showing the icon."""
        self._status = status
        with self._connection():
            if self._get_systray_manager() != self._systray_manager:
                self._start_afresh()
                self._dock_window()
            if self._systray_manager:
                self._update_title()
                self._draw()
        return self._systray_manager is not None

    def hide(self) -> None:
        with self._connection():
            if self._systray_manager:
                self._start_afresh()

    def __del__(self) -> None:
        with suppress(ConnectionClosedError, AttributeError):
            self._display.close()

    @contextmanager
    def _connection(self) -> Iterator[None]:
        """Afterwards, handle the events that Xlib read along with its replies."""
        try:
            yield
            while self._display.pending_events():
                event = self._display.next_event()
                if handler := self._message_handlers.get(event.type):
                    handler(event)
            self._display.flush()
        except ConnectionClosedError as error:
            asyncio.get_running_loop().remove_reader(self._socket)
            raise DesktopClosedError from error

    def _on_readable(self) -> None:
        with suppress(DesktopClosedError), self._connection():
            pass

    def _start_afresh(self) -> None:
        """A tray that ends destroys its icons or strands them on the desktop, so use a new one."""
        self._window.destroy()
        self._display.sync()  # or an error about the old window is blamed on the new
        self._window: Any = self._create_window()
        self._systray_manager: Any = None

    def _rewrite_implementation(self, *methods: Callable[[], None]) -> None:
        """With a single thread, there are no calls to pass from one to another."""

    def _create_window(self) -> Any:
        window = super()._create_window()
        events = X.ExposureMask | X.StructureNotifyMask | X.ButtonPressMask
        window.change_attributes(event_mask=events)
        # A tray can vanish between any two requests, and the next `show` puts that right.
        # Set here, because pystray resets the handler whenever it creates a window.
        self._display.set_error_handler(lambda *_: None)
        return window

    def _get_systray_manager(self) -> Any:
        """Without pystray's grab of the whole server, since this is asked every few seconds."""
        return self._display.get_selection_owner(self._net_system_tray_sx) or None

    def _update_title(self) -> None:
        name, utf8 = map(self._display.get_atom, ("_NET_WM_NAME", "UTF8_STRING"))
        self._window.change_property(name, utf8, 8, f"Recite: {self._status.summary}".encode())

    def _draw(self) -> None:
        try:
            space = self._window.get_geometry()
        except BadDrawable:
            return
        side = min(space.width, space.height)
        image = Image.new("RGBA", (space.width, space.height))
        corner = (space.width - side) // 2, (space.height - side) // 2
        image.paste(artwork.icon(self._status.state, side), corner)
        self._cut_to(image.getchannel("A").convert("1", dither=Image.Dither.NONE))
        self._window.put_pil_image(self._gc, 0, 0, image.convert("RGB"))

    def _cut_to(self, outline: Image.Image) -> None:
        if not self._display.has_extension(shape.extname):
            return
        mask = self._display.screen().root.create_pixmap(*outline.size, 1)
        pen = mask.create_gc(foreground=1, background=0)
        mask.put_pil_image(pen, 0, 0, outline)
        self._window.shape_mask(shape.SO.Set, shape.SK.Bounding, 0, 0, mask)
        pen.free()
        mask.free()

    def _on_button_press(self, event: Any) -> None:
        if event.window == self._window and event.detail in _CLICKS:
            self._choose(_CLICKS[event.detail])

    def _on_destroy_notify(self, event: Any) -> None:
        if event.window == self._systray_manager:
            self._start_afresh()
