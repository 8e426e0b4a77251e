"""Notifications, as data that each desktop shows as well as it can."""

from dataclasses import dataclass

from recite.core.errors import ReciteError
from recite_tray.actions import Action, OpenPage, Snooze
from recite_tray.keeper import MOST_TRIES
from recite_tray.menu import Entry
from recite_tray.status import Notice
from recite_tray.text import printable


@dataclass(frozen=True)
class Popup:
    """What to say, and what a click or each button does."""

    kind: str  # a pop-up replaces the last one of its kind
    title: str
    body: str
    click: Action | None = None
    buttons: tuple[Entry, ...] = ()

    def action_of(self, label: str) -> Action | None:
        return next((button.action for button in self.buttons if button.label == label), None)


def invitation(notice: Notice) -> Popup:
    # The first button repeats the click, because Xfce reports only buttons.
    click = OpenPage(notice.page)
    if notice.kind == "quiz":
        buttons: tuple[Entry, ...] = (Entry("Start", click), Entry("Snooze", Snooze()))
    else:
        buttons = (Entry("Open", click),)
    return Popup(notice.kind, notice.title, notice.body, click, buttons)


def trial() -> Popup:
    click = OpenPage("quiz")
    body = "Quizzes will be offered like this. Tell Recite that you saw it."
    return Popup("test", "A test pop-up", body, click, (Entry("Start", click),))


def surrender() -> Popup:
    body = (
        f"It crashed, and {MOST_TRIES} fresh starts did not help. Your history is kept. "
        "`recite doctor` may say why."
    )
    again = OpenPage("home")
    return Popup("problem", "Recite has stopped", body, again, (Entry("Try again", again),))


def apology(error: ReciteError) -> Popup:
    return Popup("problem", "Recite could not do that", printable(str(error)))
