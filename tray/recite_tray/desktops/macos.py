"""macOS: an icon in the menu bar with the due count beside it, and plain notifications."""

# mypy: disable-error-code="import-not-found, import-untyped"

import json
import logging
import signal
import subprocess
from collections.abc import Callable
from pathlib import Path

import AppKit
from PyObjCTools import AppHelper, MachSignals

from recite.paths import Home
from recite_tray.actions import Choose
from recite_tray.desktops import Limit, Work
from recite_tray.desktops.native import NativeIcon
from recite_tray.menu import menu_for
from recite_tray.popups import Popup
from recite_tray.status import Status
from recite_tray.threads import in_thread

_log = logging.getLogger(__name__)

_NO_CLICKS = Limit(
    "notifications",
    "On macOS a click on a notification cannot open the quiz.",
    "Use the menu bar icon, or set `open_window = true` under [notifications] to have the window "
    "open by itself.",
)
_FOCUS_FILE = "Library/DoNotDisturb/DB/Assertions.json"


class MacOS:
    def __init__(self, home: Home, choose: Choose) -> None:
        # Otherwise Python's rocket sits in the Dock for as long as the tray runs.
        application = AppKit.NSApplication.sharedApplication()
        application.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)
        self._native = NativeIcon(choose)

    def run(self, work: Work, on_terminate: Callable[[], None]) -> None:
        # An ordinary handler would not run while Cocoa's loop holds the main thread.
        MachSignals.signal(signal.SIGTERM, lambda _: on_terminate())
        self._native.run(work)

    async def show(self, status: Status) -> list[Limit]:
        AppHelper.callAfter(self._show_on_main_thread, status)
        return [_NO_CLICKS]

    async def is_do_not_disturb(self) -> bool:
        """A Focus that was turned on by hand. Apple's own call is only for signed applications."""
        try:
            stores = json.loads((Path.home() / _FOCUS_FILE).read_bytes())["data"]
            return any(store.get("storeAssertionRecords") for store in stores)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return False  # the file is private, and its form is not documented

    async def notify(self, popup: Popup) -> None:
        try:
            # pystray does the quoting for AppleScript.
            await in_thread(self._native.icon.notify, popup.body, popup.title)
        except (OSError, subprocess.CalledProcessError):
            _log.warning("osascript showed no notification", exc_info=True)

    def _show_on_main_thread(self, status: Status) -> None:
        self._native.show(status.state, f"Recite\n{status.summary}", menu_for(status))
        button = self._native.icon._status_item.button()  # pystray has no call for this text
        button.setImagePosition_(AppKit.NSImageLeft)
        button.setTitle_(f" {status.due}" if status.due else "")
