"""Windows: an icon in the notification area, and toasts."""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

import plyer

from recite.core.schemas.desktop import Limit, TrayStatus
from recite.system.paths import Home
from recite_tray.actions import Choose
from recite_tray.desktops import Work
from recite_tray.desktops.native import NativeIcon
from recite_tray.desktops.notifier import Notifier
from recite_tray.dialogs import TK, Dialogs
from recite_tray.menu import menu_for
from recite_tray.popups import Popup
from recite_tray.text import clip

# The fields of NOTIFYICONDATAW, less their terminators. Longer text raises.
_TOOLTIP_UNITS = 127
_TITLE_UNITS = 63
_BODY_UNITS = 255

# QUERY_USER_NOTIFICATION_STATE: locked, full screen, a game, a presentation, and quiet time.
_UNWELCOME_STATES = {1, 2, 3, 4, 6}
# WNF_SHEL_QUIETHOURS_ACTIVE_PROFILE_CHANGED. It is not documented, but the documented call above
# does not follow the Do not disturb switch.
_QUIET_HOURS_PROFILE = 0x0D83063EA3BF1C75


class Windows:
    """The tray's back end on Windows."""

    def __init__(self, home: Home, choose: Choose) -> None:
        # In a menu, a single ampersand underlines the next letter.
        self._native = NativeIcon(choose, escape=lambda label: label.replace("&", "&&"))
        self._notifier = Notifier(home, choose)
        self.dialogs = Dialogs(TK, choose)

    def run(self, work: Work, on_terminate: Callable[[], None]) -> None:
        self._native.run(work)  # Windows ends a process without warning it

    async def show(self, status: TrayStatus) -> list[Limit]:
        tooltip = clip(f"Recite\n{status.summary}", _TOOLTIP_UNITS)
        self._native.show(status.state, tooltip, menu_for(status))
        return []

    async def is_do_not_disturb(self) -> bool:
        if sys.platform == "win32":
            return _is_occupied(ctypes.windll) or _has_quiet_profile(ctypes.windll)
        return False

    async def notify(self, popup: Popup) -> None:
        if not await self._notifier.send(popup):
            plyer.notification.notify(
                title=clip(popup.title, _TITLE_UNITS),
                message=clip(popup.body, _BODY_UNITS),
                app_name="Recite",
            )


def _is_occupied(libraries: Any) -> bool:
    state = ctypes.c_int()
    failed = libraries.shell32.SHQueryUserNotificationState(ctypes.pointer(state))
    return not failed and state.value in _UNWELCOME_STATES


def _has_quiet_profile(libraries: Any) -> bool:
    name, stamp = ctypes.c_uint64(_QUIET_HOURS_PROFILE), ctypes.c_uint32()
    profile = ctypes.c_uint32()
    size = ctypes.c_uint32(ctypes.sizeof(profile))
    try:
        failed = libraries.ntdll.NtQueryWnfStateData(
            ctypes.pointer(name), None, None, *map(ctypes.pointer, (stamp, profile, size))
        )
    except (AttributeError, OSError):
        return False
    return not failed and profile.value != 0
