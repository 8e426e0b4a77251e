"""Notifications, as data that each desktop shows as well as it can."""

from dataclasses import dataclass

from recite.core.errors import ReciteError
from recite.core.schemas.desktop import Notice
from recite_tray.actions import Action, OpenPage, Snooze
from recite_tray.menu import MenuEntry
from recite_tray.restarts import MOST_TRIES
from recite_tray.text import printable


@dataclass(frozen=True)
class Popup:
    """What to say, and what a click or each button does."""

    kind: str  # a pop-up replaces the last one of its kind
    title: str
    body: str
    click: Action | None = None
    buttons: tuple[MenuEntry, ...] = ()

    def action_of(self, label: str) -> Action | None:
        return next((button.action for button in self.buttons if button.label == label), None)


def offer_popup(notice: Notice) -> Popup:
    # The first button repeats the click, because Xfce reports only buttons.
    click = OpenPage(notice.page)
    if notice.kind == "quiz":
        buttons: tuple[MenuEntry, ...] = (MenuEntry("Start", click), MenuEntry("Snooze", Snooze()))
    else:
        buttons = (MenuEntry("Open", click),)
    return Popup(notice.kind, printable(notice.title), printable(notice.body), click, buttons)


def trial_popup() -> Popup:
    click = OpenPage("quiz")
    body = "Quizzes will be offered like this. Tell Recite that you saw it."
    return Popup("test", "A test pop-up", body, click, (MenuEntry("Start", click),))


def gave_up_popup() -> Popup:
    body = (
        f"It crashed, and {MOST_TRIES} fresh starts did not help. Your history is kept. "
        "`recite doctor` may say why."
    )
    again = OpenPage("home")
    return Popup("problem", "Recite has stopped", body, again, (MenuEntry("Try again", again),))


def error_popup(error: ReciteError) -> Popup:
    return Popup("problem", "Recite could not do that", printable(str(error)))
