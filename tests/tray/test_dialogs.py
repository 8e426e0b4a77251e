"""Dialogs, with a script in the place of the one that draws. tests/desktop has the real one."""

import sys

import psutil
import pytest

from recite.core.schemas.desktop import Notice
from recite_tray.actions import OpenPage, Snooze
from recite_tray.dialogs import Dialogs
from recite_tray.popups import gave_up_popup, offer_popup
from tests.support import wait_for

OFFER = offer_popup(Notice("quiz", "3 due", "What is π?", "quiz", open_window=False))
STAYS = "import time; time.sleep(600)"


def running(script, chosen):
    return Dialogs((sys.executable, "-c", script), chosen.append)


def open_dialogs():
    found = psutil.process_iter(["ppid", "cmdline"])
    ours = (each for each in found if each.info["ppid"] == psutil.Process().pid)
    return {each.pid for each in ours if STAYS in (each.info["cmdline"] or ())}


@pytest.mark.parametrize(("label", "action"), [("Start", OpenPage("quiz")), ("Snooze", Snooze())])
def test_a_button_is_carried_out(label, action):
    chosen = []
    running(f"print({label!r})", chosen).show(OFFER, insistent=True)
    assert wait_for(lambda: chosen) == [action]


@pytest.mark.parametrize("command", [(sys.executable, "-c", "import no_tk"), ("no-such-program",)])
def test_where_no_dialog_can_be_drawn_an_offer_opens_its_page_and_a_problem_nothing(
    command, caplog
):
    chosen = []
    dialogs = Dialogs(command, chosen.append)
    dialogs.show(gave_up_popup(), insistent=True)
    wait_for(lambda: "No dialog was shown" in caplog.text)
    dialogs.show(OFFER, insistent=True)
    assert wait_for(lambda: chosen) == [OpenPage("quiz")]


def test_a_dialog_replaces_the_last_and_closing_one_chooses_nothing():
    chosen = []
    dialogs = running(STAYS, chosen)
    dialogs.show(gave_up_popup(), insistent=True)
    problem = wait_for(open_dialogs)
    dialogs.close_offer()
    assert open_dialogs() == problem
    dialogs.show(OFFER, insistent=True)
    wait_for(lambda: open_dialogs() and not open_dialogs() & problem)
    dialogs.close_offer()
    wait_for(lambda: not open_dialogs())
    assert chosen == []
