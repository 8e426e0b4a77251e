"""The tray's loops: following the daemon, sending test pop-ups, and carrying out choices."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from queue import SimpleQueue

from recite.clients import launch
from recite.core.errors import ReciteError
from recite.core.schemas.desktop import Limit, Style, TrayAnnouncement, TrayStatus
from recite.system.paths import Home
from recite.system.popup_request import PopupRequest
from recite.system.process_lock import ProcessLock
from recite_tray.actions import Action, Choose, OpenPage, Quit
from recite_tray.desktops import DesktopBackend, DesktopClosedError
from recite_tray.popups import Popup, error_popup, gave_up_popup, offer_popup, trial_popup
from recite_tray.restarts import RestartPolicy, RestartStep
from recite_tray.status import KEEPS_CRASHING, RESTARTING, STARTING, poll
from recite_tray.threads import in_thread

_log = logging.getLogger(__name__)

_POLL_SECONDS = 3.0
# Polls are most of what an idle daemon does, so they thin out while nothing changes.
_POLLS_BEFORE_SLOWING, _SLOWDOWN = 40, 5
_REQUEST_SECONDS = 1.0


class Tray:
    """The running tray, on any desktop."""

    def __init__(
        self, lock: ProcessLock, desktop: Callable[[Home, Choose], DesktopBackend]
    ) -> None:
        self.wants_successor = False
        self._lock = lock
        self._home = lock.home
        # This kind of queue is safe to fill from any thread, and from a signal handler.
        self._choices: SimpleQueue[Action | None] = SimpleQueue()
        self._under_way: dict[Action, asyncio.Task[None]] = {}
        self._outdated = asyncio.Event()
        self._announced: TrayAnnouncement | None = None
        self._limits: list[Limit] = []
        self._shown: TrayStatus | None = None
        self._polls_unchanged = 0
        self._do_not_disturb = False
        self._style: Style = "standard"
        self._restarts = RestartPolicy(ProcessLock(self._home, "daemon"))
        self._desktop = desktop(self._home, self._choices.put)

    def run(self) -> None:
        self._desktop.run(self._serve(), on_terminate=self.stop)

    def stop(self) -> None:
        self._choices.put(None)

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            loops = tasks.create_task(self._follow()), tasks.create_task(self._send_tests())
            while action := await in_thread(self._choices.get):
                if action not in self._under_way:  # a double click opens one window
                    self._under_way[action] = tasks.create_task(self._perform(action))
            for task in (*loops, *self._under_way.values()):
                task.cancel()
        self._desktop.dialogs.close()

    async def _follow(self) -> None:
        try:
            await self._show(STARTING)
            while True:
                self._outdated.clear()
                await self._refresh()
                pace = _SLOWDOWN if self._polls_unchanged >= _POLLS_BEFORE_SLOWING else 1
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS * pace):
                        await self._outdated.wait()
        except DesktopClosedError:
            # A tray that outlived a logout would keep the next login's from starting.
            _log.info("The desktop has closed")
            self.stop()

    async def _send_tests(self) -> None:
        request = PopupRequest(self._home)
        while True:
            await asyncio.sleep(_REQUEST_SECONDS)
            if style := request.waiting():
                # A test that the desktop hid would make a style that works seem broken.
                self._do_not_disturb = await self._desktop.is_do_not_disturb()
                self._announce()
                if not self._do_not_disturb:
                    await self._pop_up(trial_popup(), style)
                request.remove(style)

    async def _refresh(self) -> None:
        if Quit() not in self._under_way:  # it may have to kill the daemon, which is no crash
            await self._restart_if_crashed()
            await self._follow_upgrade()
        self._do_not_disturb = await self._desktop.is_do_not_disturb()
        status = await in_thread(poll, self._home, self._do_not_disturb)
        self._style = status.style or self._style
        await self._show(KEEPS_CRASHING if self._restarts.has_given_up else status)
        if status.is_held:
            self._desktop.dialogs.close_offer()
        if notice := status.notice:
            _log.info("Offering the %s", notice.kind)
            if notice.open_window:
                self._choices.put(OpenPage(notice.page))
            await self._pop_up(offer_popup(notice), self._style)

    async def _pop_up(self, popup: Popup, style: Style) -> None:
        if style == "standard":
            await self._desktop.notify(popup)
        elif style == "window" and popup.click and popup.kind != "problem":
            self._choices.put(popup.click)
        else:
            self._desktop.dialogs.show(popup, insistent=True)

    async def _restart_if_crashed(self) -> None:
        match self._restarts.next_step():
            case RestartStep.RESTART:
                _log.warning("The daemon has crashed, and is being started again")
                await self._show(RESTARTING)
                await self._start_daemon()
            case RestartStep.GIVE_UP:
                _log.error("The daemon keeps crashing, and is left stopped")
                await self._pop_up(gave_up_popup(), self._style)

    async def _follow_upgrade(self) -> None:
        if self._lock.is_outdated():
            if not self._under_way:
                _log.info("Giving way to a newer Recite")
                self.wants_successor = True
                self.stop()
        elif ProcessLock(self._home, "daemon").is_outdated():
            await self._start_daemon()

    async def _start_daemon(self) -> None:
        try:
            await in_thread(launch.connect, self._home)
            self._restarts.saw_it_running()
        except (ReciteError, OSError) as error:
            _log.warning("%s", error)

    async def _show(self, status: TrayStatus) -> None:
        self._polls_unchanged = self._polls_unchanged + 1 if status == self._shown else 0
        self._shown = status
        self._limits = await self._desktop.show(status)
        self._announce()

    def _announce(self) -> None:
        notifies = self._style == "standard"
        limits = [each for each in self._limits if notifies or each.of != "notifications"]
        announcement = TrayAnnouncement(limits, self._do_not_disturb)
        if announcement != self._announced:
            self._lock.announce(**asdict(announcement))
            self._announced = announcement

    async def _perform(self, action: Action) -> None:
        try:
            await in_thread(action.perform, self._home)
        except ReciteError as error:
            _log.warning("%s failed: %s", action, error)
            await self._pop_up(error_popup(error), self._style)
        except Exception:
            _log.exception("%s failed", action)
        else:
            if action == Quit():
                self.stop()
        finally:
            del self._under_way[action]
            self._outdated.set()
