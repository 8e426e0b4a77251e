"""macOS: an icon in the menu bar with the due count beside it, and dialogs for pop-ups.

Notification Centre serves only signed applications. A notification sent through `osascript` is
Script Editor's: it may show nothing, and a click on it opens Script Editor.
"""

# mypy: disable-error-code="import-not-found, import-untyped"

import json
import signal
from collections.abc import Callable
from pathlib import Path

import AppKit
from PyObjCTools import AppHelper, MachSignals

from recite.core.schemas.desktop import Limit, TrayStatus
from recite.system.paths import Home
from recite_tray.actions import Choose
from recite_tray.desktops import Work
from recite_tray.desktops.native import NativeIcon
from recite_tray.dialogs import OSASCRIPT, Dialogs
from recite_tray.menu import menu_for
from recite_tray.popups import Popup

_FOCUS_HIDDEN = Limit(
    "do_not_disturb",
    "macOS does not let Recite see whether a Focus is on, so pop-ups appear during one.",
    "Choose Pause in the menu bar, or give Python Full Disk Access under Privacy & Security.",
)
_FOCUS_FILE = "Library/DoNotDisturb/DB/Assertions.json"


class MacOS:
    """The tray's back end on macOS."""

    def __init__(self, home: Home, choose: Choose) -> None:
        # Otherwise Python's rocket sits in the Dock for as long as the tray runs.
        application = AppKit.NSApplication.sharedApplication()
        application.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)
        self._native = NativeIcon(choose)
        self._limits: list[Limit] = []
        self.dialogs = Dialogs(OSASCRIPT, choose)

    def run(self, work: Work, on_terminate: Callable[[], None]) -> None:
        # An ordinary handler would not run while Cocoa's loop holds the main thread.
        MachSignals.signal(signal.SIGTERM, lambda _: on_terminate())
        self._native.run(work)

    async def show(self, status: TrayStatus) -> list[Limit]:
        AppHelper.callAfter(self._show_on_main_thread, status)
        return self._limits

    async def is_do_not_disturb(self) -> bool:
        """A Focus that was turned on by hand. Apple's own call is only for signed applications."""
        self._limits = []
        try:
            stores = json.loads((Path.home() / _FOCUS_FILE).read_bytes())["data"]
            return any(store.get("storeAssertionRecords") for store in stores)
        except PermissionError:
            self._limits = [_FOCUS_HIDDEN]
            return False
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return False  # its form is not documented

    async def notify(self, popup: Popup) -> None:
        self.dialogs.show(popup, insistent=False)

    def _show_on_main_thread(self, status: TrayStatus) -> None:
        self._native.show(status.state, f"Recite\n{status.summary}", menu_for(status))
        button = self._native.icon._status_item.button()  # pystray has no call for this text
        button.setImagePosition_(AppKit.NSImageLeft)
        button.setTitle_(f" {status.due}" if status.due else "")
