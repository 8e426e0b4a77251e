"""Notifications that report clicks, through desktop-notifier, on Linux and Windows."""

import asyncio
import logging
from functools import cached_property

from desktop_notifier import Button, DesktopNotifier, Icon

from recite.core.schemas.desktop import IconState
from recite.system.paths import Home
from recite_tray import artwork
from recite_tray.actions import Choose
from recite_tray.popups import Popup

_log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 10.0


class Notifier:
    """Sends notifications, and turns a click on one into its action.

    Clicks come through the library's own handlers. It drops those of a single notification when
    the banner times out, although Windows keeps the toast in the notification centre.
    """

    def __init__(self, home: Home, choose: Choose) -> None:
        self._icon_file = home.run / "icon.png"
        self._choose = choose
        self._sent: dict[str, Popup] = {}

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
        artwork.icon(IconState.IDLE).save(self._icon_file)
        library = DesktopNotifier("Recite", Icon(path=self._icon_file))
        library.on_clicked = self._on_click
        library.on_button_pressed = self._on_button
        return library

    def _on_click(self, identifier: str) -> None:
        if (popup := self._sent.get(identifier)) and popup.click:
            self._choose(popup.click)

    def _on_button(self, identifier: str, label: str) -> None:
        if (popup := self._sent.get(identifier)) and (action := popup.action_of(label)):
            self._choose(action)

    async def _withdraw(self, kind: str) -> None:
        """So that a day away from the desk leaves one invitation waiting, not twelve."""
        for identifier in [each for each, popup in self._sent.items() if popup.kind == kind]:
            self._sent.pop(identifier, None)
            if identifier in await self._library.get_current_notifications():
                await self._library.clear(identifier)

    async def _send(self, popup: Popup) -> bool:
        # The library swallows a failure to send, so this callback is the only sign of success.
        dispatched = asyncio.Event()
        identifier = await self._library.send(
            popup.title,
            popup.body,
            buttons=[Button(one.label, identifier=one.label) for one in popup.buttons],
            on_dispatched=dispatched.set,
        )
        self._sent[identifier] = popup
        return dispatched.is_set()
