"""The tray's two loops: one follows the daemon, and one carries out the student's choices."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from recite.errors import ReciteError
from recite.paths import Home
from recite.service.presence import Presence
from recite_tray.actions import Action, Choose, OpenPage, Quit
from recite_tray.desktops import Desktop, DesktopClosedError
from recite_tray.popups import apology, invitation
from recite_tray.status import STARTING, Status, poll
from recite_tray.threads import in_thread

_log = logging.getLogger(__name__)

_POLL_SECONDS = 3.0


class Tray:
    def __init__(self, presence: Presence, desktop: Callable[[Home, Choose], Desktop]) -> None:
        self._presence = presence
        self._home = presence.home
        # This kind of queue is safe to fill from any thread, and from a signal handler.
        self._choices: SimpleQueue[Action | None] = SimpleQueue()
        self._under_way: dict[Action, asyncio.Task[None]] = {}
        self._outdated = asyncio.Event()
        self._announced: dict[str, str | None] = {}
        self._desktop = desktop(self._home, self._choices.put)

    def run(self) -> None:
        self._desktop.run(self._serve(), on_terminate=self.stop)

    def stop(self) -> None:
        self._choices.put(None)

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(self._follow())
            while action := await in_thread(self._choices.get):
                if action not in self._under_way:  # a double click opens one window
                    self._under_way[action] = tasks.create_task(self._perform(action))
            for task in (following, *self._under_way.values()):
                task.cancel()

    async def _follow(self) -> None:
        try:
            await self._show(STARTING)
            while True:
                self._outdated.clear()
                await self._refresh()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._outdated.wait()
        except DesktopClosedError:
            # A tray that outlived a logout would keep the next login's from starting.
            _log.info("The desktop has closed")
            self.stop()

    async def _refresh(self) -> None:
        status, notice = await in_thread(poll, self._home)
        await self._show(status)
        if notice:
            _log.info("Offering the %s", notice.kind)
            if notice.open_window:
                self._choices.put(OpenPage(notice.page))
            await self._desktop.notify(invitation(notice))

    async def _show(self, status: Status) -> None:
        card = {"limitation": await self._desktop.show(status)}
        if card != self._announced:
            self._presence.announce(**card)
            self._announced = card

    async def _perform(self, action: Action) -> None:
        try:
            await in_thread(action.perform, self._home)
        except ReciteError as error:
            _log.warning("%s failed: %s", action, error)
            await self._desktop.notify(apology(error))
        except Exception:
            _log.exception("%s failed", action)
        else:
            if action == Quit():
                self.stop()
        finally:
            del self._under_way[action]
            self._outdated.set()
