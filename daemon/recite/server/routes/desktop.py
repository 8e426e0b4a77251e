"""What the tray and the window ask for: pop-ups, snooze, pause, links and start at login."""

import sys
from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter

from recite.server.routes import TOKEN_ONLY, Body, TheAccess, TheParts
from recite.server.status import TrayStatus, tray_status
from recite.server.web import Page
from recite.storage.progress import StoredMoment
from recite.system.autostart import autostart_for
from recite.system.popup_request import Style
from recite.system.popup_trial import SentPopup, fall_back, try_popup
from recite.system.programs import spawn

router = APIRouter()


class DesktopState(Body):
    """What the tray has seen of the desktop."""

    do_not_disturb: bool = False


@dataclass(frozen=True)
class TrayReply(TrayStatus):
    """The status, with how to show a pop-up, and whether one that is showing must go."""

    style: Style
    is_held: bool


class PopupTest(Body):
    """A request for a test pop-up. Naming a style that was not seen moves on to the next."""

    unseen: Style | None = None


class Pause(Body):
    """A request to pause, or to resume."""

    paused: bool


class LinkRequest(Body):
    """The page that a sign-in link is to lead to."""

    page: Page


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
def poll(desktop: DesktopState, parts: TheParts) -> TrayReply:
    parts.notices.set_do_not_disturb(is_on=desktop.do_not_disturb)
    is_held = parts.notices.is_held() or parts.attention.is_quizzing()
    style = parts.config().notifications.style
    return TrayReply(**vars(tray_status(parts)), style=style, is_held=is_held)


@router.post("/popups/test")
def send_test_popup(test: PopupTest, parts: TheParts) -> SentPopup:
    if test.unseen:
        fall_back(parts.home, test.unseen)
    return try_popup(parts.home)


@router.post("/snooze")
def snooze(parts: TheParts) -> dict[str, datetime]:
    return {"until": parts.notices.snooze()}


@router.post("/pause")
def pause(pause: Pause, parts: TheParts) -> None:
    parts.notices.set_paused(paused=pause.paused)


@router.post("/quit")
def quit_recite() -> None:
    """The command does it, since the tray must end too and the daemon cannot wait for itself."""
    spawn([sys.executable, "-P", "-m", "recite", "stop"])


@router.post("/links", dependencies=[TOKEN_ONLY])
def link(destination: LinkRequest, access: TheAccess, parts: TheParts) -> dict[str, str]:
    if destination.page is Page.QUIZ:
        parts.notices.saw_quiz_opened()
    return {"url": access.link(destination.page.path)}


@router.get("/autostart")
def get_autostart(parts: TheParts) -> AutostartStatus:
    enabled = autostart_for(parts.home).is_enabled()
    return AutostartStatus(
        enabled, not (enabled or parts.progress.memo(StoredMoment.AUTOSTART_ANSWERED))
    )


@router.post("/autostart")
def set_autostart(choice: AutostartChoice, parts: TheParts) -> AutostartStatus:
    autostart = autostart_for(parts.home)
    if choice.enabled:
        autostart.enable()
    else:
        autostart.disable()
    parts.progress.set_memo(StoredMoment.AUTOSTART_ANSWERED, parts.clock())
    return get_autostart(parts)
