"""Notifications that report clicks, through desktop-notifier, on Linux and Windows."""

import asyncio
import logging
from functools import cached_property, partial

from desktop_notifier import Button, DesktopNotifier, Icon

from recite.paths import Home
from recite_tray import artwork
from recite_tray.actions import Choose
from recite_tray.popups import Popup
from recite_tray.status import State

_log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 10.0


class Notifier:
    def __init__(self, home: Home, choose: Choose) -> None:
        self._icon_file = home.run / "icon.png"
        self._choose = choose
        self._latest: dict[str, str] = {}

    async def send(self, popup: Popup) -> bool:
        """Returns whether the desktop took the notification."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._withdraw(popup.kind)
                return await self._send(popup)
        except Exception:  # each back end fails in its own way, and the caller has a fallback
            _log.warning("desktop-notifier failed", exc_info=True)
            return False

    @cached_property
    def _library(self) -> DesktopNotifier:
        artwork.icon(State.IDLE).save(self._icon_file)
        return DesktopNotifier("Recite", Icon(path=self._icon_file))

    async def _withdraw(self, kind: str) -> None:
        """So that a day away from the desk leaves one invitation waiting, not twelve."""
        latest = self._latest.pop(kind, None)
        if latest and latest in await self._library.get_current_notifications():
            await self._library.clear(latest)

    async def _send(self, popup: Popup) -> bool:
        # The library swallows a failure to send, so this callback is the only sign of success.
        dispatched = asyncio.Event()
        self._latest[popup.kind] = await self._library.send(
            popup.title,
            popup.body,
            buttons=[Button(one.label, partial(self._choose, one.action)) for one in popup.buttons],
            on_clicked=partial(self._choose, popup.click) if popup.click else None,
            on_dispatched=dispatched.set,
        )
        return dispatched.is_set()
