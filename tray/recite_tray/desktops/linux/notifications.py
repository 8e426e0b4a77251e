"""Notifications on Linux, whose servers read the body as markup."""

import html
import logging
from dataclasses import replace

from dbus_fast.aio import MessageBus
from plyer.platforms.linux.notification import NotifySendNotification

from recite_tray.desktops.linux.bus import Service
from recite_tray.desktops.notifier import Notifier
from recite_tray.popups import Popup
from recite_tray.threads import in_thread

_log = logging.getLogger(__name__)

SERVER = Service("org.freedesktop.Notifications", "/org/freedesktop/Notifications")


async def notify(popup: Popup, notifier: Notifier, bus: MessageBus | None) -> None:
    reply = await SERVER.call(bus, "GetCapabilities") if bus else None
    if reply is None or "body-markup" in reply.body[0]:
        popup = replace(popup, body=html.escape(popup.body, quote=False))
    if not (bus and await SERVER.is_available(bus) and await notifier.send(popup)):
        await in_thread(_notify_send, popup)


def _notify_send(popup: Popup) -> None:
    # Named outright, because plyer's own choice takes any machine with an /app for a Flatpak.
    try:
        NotifySendNotification().notify(
            title=_not_an_option(popup.title),
            message=_not_an_option(popup.body).replace("\\", r"\\"),  # `\nabla` is no line break
            app_name="Recite",
        )
    except OSError as error:
        _log.warning("No notification was shown: %s", error)


def _not_an_option(text: str) -> str:
    return f"\N{WORD JOINER}{text}" if text.startswith("-") else text
