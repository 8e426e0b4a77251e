"""The menu of an icon in an X11 tray: a bare window that holds the mouse until it is closed."""

from typing import Any

from Xlib import XK, X

from recite_tray.actions import Choose
from recite_tray.desktops.linux.menu_picture import MenuPicture

_POINTER_EVENTS = X.ButtonPressMask | X.ButtonReleaseMask | X.PointerMotionMask
_STEPS = {XK.XK_Down: 1, XK.XK_Tab: 1, XK.XK_Up: -1}
_CHOOSING_KEYS = {XK.XK_Return, XK.XK_KP_Enter, XK.XK_space}


class X11Menu:
    def __init__(self, display: Any, picture: MenuPicture, click: Any, choose: Choose) -> None:
        self.is_open = True
        self._display = display
        self._picture = picture
        self._choose = choose
        self._row: int | None = None
        screen, (width, height) = display.screen(), picture.size
        self.window = screen.root.create_window(
            _beside(click.root_x, width, screen.width_in_pixels),
            _beside(click.root_y, height, screen.height_in_pixels),
            width,
            height,
            0,
            screen.root_depth,
            override_redirect=True,
            event_mask=X.ExposureMask,
        )
        self._pen = self.window.create_gc()
        self.window.set_wm_class("menu", "ReciteMenu")
        self.window.map()
        modes = X.GrabModeAsync, X.GrabModeAsync
        self.window.grab_keyboard(False, *modes, X.CurrentTime)
        grab = self.window.grab_pointer(False, _POINTER_EVENTS, *modes, 0, 0, X.CurrentTime)
        if grab != X.GrabSuccess:
            self.close()  # or no click elsewhere could close it

    def handle(self, event: Any) -> None:
        match event.type:
            case X.Expose:
                self._draw()
            case X.MotionNotify:
                self._move_to(self._picture.row_at(event.event_x, event.event_y))
            case X.ButtonPress if not self._is_under(event):
                self.close()
            case X.ButtonRelease if event.detail in (X.Button1, X.Button3):
                self._pick(self._picture.row_at(event.event_x, event.event_y))
            case X.KeyPress:
                self._press(self._display.keycode_to_keysym(event.detail, 0))

    def close(self) -> None:
        """The server lets go of the mouse and the keyboard along with the window."""
        self.is_open = False
        self._pen.free()
        self.window.destroy()

    def _press(self, key: int) -> None:
        if step := _STEPS.get(key):
            rows = [row for row, entry in enumerate(self._picture.menu) if entry][::step]
            after = 0 if self._row is None else rows.index(self._row) + 1
            self._move_to(rows[after % len(rows)])
        elif key in _CHOOSING_KEYS:
            self._pick(self._row)
        elif key == XK.XK_Escape:
            self.close()

    def _pick(self, row: int | None) -> None:
        if row is not None and (entry := self._picture.menu[row]):
            self.close()
            self._choose(entry.action)

    def _move_to(self, row: int | None) -> None:
        if row != self._row:
            self._row = row
            self._draw()

    def _draw(self) -> None:
        self.window.put_pil_image(self._pen, 0, 0, self._picture.draw(self._row))

    def _is_under(self, event: Any) -> bool:
        width, height = self._picture.size
        return bool(0 <= event.event_x < width and 0 <= event.event_y < height)


def _beside(pointer: int, length: int, screen: int) -> int:
    """Towards the middle of the screen, and clear of the pointer, whose release picks nothing."""
    clearance = 4
    start = pointer + clearance if pointer < screen / 2 else pointer - clearance - length
    return max(0, min(start, screen - length))
