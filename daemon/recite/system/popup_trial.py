"""Finding a style of pop-up that the student sees: send one, ask, and fall back if it was not."""

from dataclasses import dataclass

from recite.core import config
from recite.core.errors import DesktopError
from recite.core.schemas.desktop import Style
from recite.system.paths import Home
from recite.system.popup_request import STYLES, PopupRequest

_QUESTIONS: dict[Style, str] = {
    "standard": "A test pop-up was sent. Did you see it?",
    "dialog": "Recite now uses a small dialog in front of your other windows. Did you see it?",
    "window": "Recite now opens the quiz window itself. Did you see it open?",
}


@dataclass(frozen=True)
class SentPopup:
    """A test pop-up that has been sent, and what to ask the student about it."""

    style: Style
    question: str


def try_popup(home: Home) -> SentPopup:
    """Send a test in the style that is set. It was asked for, so no pause or hour holds it back."""
    style = config.load(home.config_file).notifications.style
    PopupRequest(home).send(style)
    return SentPopup(style, _QUESTIONS[style])


def fall_back(home: Home, unseen: Style) -> None:
    """Save the style that comes after one that was not seen."""
    if unseen == STYLES[-1]:
        raise DesktopError(
            "Recite has no other way to reach you on this desktop.",
            f"See whether `recite open` works. The tray's log in {home.logs} may say why not.",
        )
    config.save(home.config_file, {("notifications", "style"): STYLES[STYLES.index(unseen) + 1]})
