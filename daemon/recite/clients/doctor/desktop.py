"""Checks of the desktop. The tray has looked at it already, and announces what it lacks."""

import shutil
from collections.abc import Iterator

from recite.clients import window
from recite.clients.doctor.check import Check
from recite.clients.doctor.context import DoctorContext
from recite.core.config import Config
from recite.core.schemas.desktop import TrayAnnouncement
from recite.system.autostart import autostart_for

_SWITCH_BACK = 'To switch back, set notifications.style = "standard".'
_STYLES = {
    "standard": "Nothing holds them back. `recite doctor --test-popup` sends one.",
    "dialog": f"They come as a dialog in front of other windows. {_SWITCH_BACK}",
    "window": f"The quiz window opens by itself. {_SWITCH_BACK}",
}


def tray(context: DoctorContext) -> Iterator[Check]:
    if context.tray:
        yield from _limits(context.tray, "tray") or [Check.ok("tray", "The icon is showing.")]
    elif window.has_desktop():
        remedy = f"Run `recite start`. If it does not appear, see the logs in {context.home.logs}."
        yield Check.warning("tray", "It is not running.", remedy)
    else:
        remedy = "Run `recite start` on a desktop, or use `recite quiz` here."
        yield Check.warning("tray", "There is no display here.", remedy)


def notifications(context: DoctorContext) -> Iterator[Check]:
    settings, tray, status = context.settings, context.tray, context.daemon
    reasons = _limits(tray, "notifications", "do_not_disturb") if tray else []
    offers = settings.notifications if isinstance(settings, Config) else Config().notifications
    for is_so, cause, remedy in (
        (not tray, "They come from the tray, which is not running.", "See the tray's remedy."),
        (tray and tray.do_not_disturb, "Do not disturb is on.", "They wait until it is off."),
        (status and status.paused, "Recite is paused.", "Choose Resume in the icon's menu."),
        (not offers.enabled, "Quizzes are never offered.", "Set notifications.enabled = true."),
        (not offers.days, "No day is chosen for them.", "Add days to notifications.days."),
    ):
        if is_so:
            reasons.append(Check.warning("notifications", cause, remedy))
    yield from reasons or [Check.ok("notifications", _STYLES[offers.style])]


def autostart(context: DoctorContext) -> Iterator[Check]:
    entry, remedy = autostart_for(context.home), "Run `recite autostart on`."
    if not entry.is_enabled():
        yield Check.warning("autostart", "Recite does not start at login.", remedy)
    elif not shutil.which(program := entry.program()):
        cause = f"{entry.location} starts {program or 'a program'} at login, which is not there."
        yield Check.failed("autostart", cause, remedy)
    else:
        yield Check.ok("autostart", f"Recite starts at login, from {entry.location}.")


def _limits(tray: TrayAnnouncement, name: str, *related: str) -> list[Check]:
    limits = (one for one in tray.limits if one.of in (name, *related))
    return [Check.warning(name, one.cause, one.remedy) for one in limits]
