"""What the tray and the window ask for: pop-ups, snooze, pause, links and start at login."""

import sys
from dataclasses import dataclass, replace
from datetime import datetime

from fastapi import APIRouter

from recite.core.config import LiveConfig
from recite.core.errors import RequestError
from recite.core.schemas.desktop import DesktopState, Pause, Style, TrayStatus
from recite.core.schemas.links import LinkRequest, SignInLink
from recite.server.access import Access
from recite.server.routes import TOKEN_ONLY, Body, Clock, Given
from recite.server.status import StatusReporter
from recite.server.web import Page
from recite.storage.progress import Progress, StoredMoment
from recite.study.attention import Attention
from recite.study.notices import Notices
from recite.system.autostart import autostart_for
from recite.system.paths import Home
from recite.system.popup_trial import SentPopup, fall_back, try_popup
from recite.system.programs import spawn

router = APIRouter()


class PopupTest(Body):
    """A request for a test pop-up. Naming a style that was not seen moves on to the next."""

    unseen: Style | None = None


class AutostartChoice(Body):
    """Whether the student wants Recite to start at login."""

    enabled: bool


@dataclass(frozen=True)
class AutostartStatus:
    """Whether Recite starts at login."""

    enabled: bool
    offer: bool
    """True until the student has said yes or no."""


@router.post("/tray/poll", dependencies=[TOKEN_ONLY])
def poll(
    desktop: DesktopState,
    notices: Given[Notices],
    attention: Given[Attention],
    config: Given[LiveConfig],
    status: Given[StatusReporter],
) -> TrayStatus:
    notices.do_not_disturb = desktop.do_not_disturb
    found = status.for_tray()  # first, or a hold that has just ended would close its notice
    is_held = notices.is_held() or attention.is_quizzing()
    return replace(found, style=config().notifications.style, is_held=is_held)


@router.post("/popups/test")
def send_test_popup(test: PopupTest, home: Given[Home]) -> SentPopup:
    if test.unseen:
        fall_back(home, test.unseen)
    return try_popup(home)


@router.post("/snooze")
def snooze(notices: Given[Notices]) -> dict[str, datetime]:
    return {"until": notices.snooze()}


@router.post("/pause")
def pause(pause: Pause, notices: Given[Notices]) -> None:
    notices.set_paused(paused=pause.paused)


@router.post("/quit")
def quit_recite() -> None:
    """The command does it, since the tray must end too and the daemon cannot wait for itself."""
    spawn([sys.executable, "-P", "-m", "recite", "stop"])


@router.post("/links", dependencies=[TOKEN_ONLY])
def link(destination: LinkRequest, access: Given[Access], notices: Given[Notices]) -> SignInLink:
    if destination.page not in set(Page):
        raise RequestError(f"There is no page {destination.page}.", "See `recite open --help`.")
    if destination.page == Page.QUIZ:
        notices.saw_quiz_opened()
    return SignInLink(access.link(Page(destination.page).path))


@router.get("/autostart")
def get_autostart(home: Given[Home], progress: Given[Progress]) -> AutostartStatus:
    enabled = autostart_for(home).is_enabled()
    return AutostartStatus(enabled, not (enabled or progress.memo(StoredMoment.AUTOSTART_ANSWERED)))


@router.post("/autostart")
def set_autostart(
    choice: AutostartChoice, home: Given[Home], progress: Given[Progress], clock: Given[Clock]
) -> AutostartStatus:
    autostart = autostart_for(home)
    if choice.enabled:
        autostart.enable()
    else:
        autostart.disable()
    progress.set_memo(StoredMoment.AUTOSTART_ANSWERED, clock())
    return get_autostart(home, progress)
