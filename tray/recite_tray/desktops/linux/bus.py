"""Calls on the session bus, where the other side may be absent, slow or gone."""

import asyncio
import logging
import os
from dataclasses import dataclass
from pathlib import Path

from dbus_fast import Message, MessageFlag, MessageType
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

_log = logging.getLogger(__name__)

PROPERTIES = "org.freedesktop.DBus.Properties"
_PATIENCE_SECONDS = 2.0


async def connect() -> MessageBus | None:
    _name_the_users_bus()
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await MessageBus().connect()
    except (OSError, EOFError, KeyError, DBusFastError) as error:
        _log.info("No session bus: %r", error)
        return None


@dataclass(frozen=True)
class Service:
    """An object of another program on the session bus."""

    name: str
    path: str

    async def call(
        self,
        bus: MessageBus,
        method: str,
        *arguments: str,
        interface: str | None = None,
        may_start: bool = True,
    ) -> Message | None:
        """The reply, or None if there was none or it was an error."""
        message = Message(
            destination=self.name,
            path=self.path,
            interface=interface or self.name,
            member=method,
            signature="s" * len(arguments),
            body=list(arguments),
            flags=MessageFlag.NONE if may_start else MessageFlag.NO_AUTOSTART,
        )
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                reply = await bus.call(message)
        except (OSError, EOFError, DBusFastError):
            return None
        return reply if reply and reply.message_type is MessageType.METHOD_RETURN else None

    async def is_true(self, bus: MessageBus, name: str, interface: str | None = None) -> bool:
        """Whether it is running, and has a property of this name that is true."""
        reply = await self.call(
            bus, "Get", interface or self.name, name, interface=PROPERTIES, may_start=False
        )
        return reply is not None and reply.body[0].value is True

    async def is_available(self, bus: MessageBus) -> bool:
        """Whether it is running, or would be started by a call. Asking does not start it."""
        for listing in ("ListNames", "ListActivatableNames"):
            reply = await _BUS_ITSELF.call(bus, listing)
            if reply and self.name in reply.body[0]:
                return True
        return False


_BUS_ITSELF = Service("org.freedesktop.DBus", "/org/freedesktop/DBus")


def _name_the_users_bus() -> None:
    """Other D-Bus libraries look in the runtime folder by themselves; dbus-fast does not."""
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    if runtime and Path(runtime, "bus").is_socket():
        os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", f"unix:path={runtime}/bus")
