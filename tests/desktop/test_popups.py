"""The test pop-up and its fallbacks, with the real tray on a real screen."""

import os
import select
import subprocess

import psutil
import pytest

from recite.core import config
from tests.support import wait_for

pty = pytest.importorskip("pty")

START, SNOOZE = 60, 160  # pixels from the dialog's left edge
AROUND_NOON = "11:00-13:00"  # when the clock stands


def dialogs(screen):
    return screen.find("--class", "ReciteDialog")


def press(screen, button):
    (dialog,) = wait_for(lambda: dialogs(screen))
    box = screen.box(dialog)
    screen.click_at(box.x + button, box.y + box.height - 32)


def style(recite):
    return config.load(recite.home.config_file).notifications.style


@pytest.fixture
def opened(screen, recite, tmp_path):
    """Gives the pages that have been opened."""
    # The doctor would take seconds to load each model that it finds.
    recite.env |= {"BROWSER": "browser", "HF_ASSETS_CACHE": str(tmp_path / "no models")}
    return screen.install_recorder("browser")


@pytest.fixture(autouse=True)
def tray(screen, opened, make_offer, start_tray):
    screen.start_dunst()
    return start_tray()


def test_the_doctor_falls_back_until_a_popup_is_seen_and_remembers_it(screen, recite, opened):
    recite.client.post("pause", {"paused": True})
    keyboard, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)

    def await_words(words):
        said = b""
        while words.encode() not in said:
            assert select.select([keyboard], [], [], 120)[0], said
            said += os.read(keyboard, 4096)

    with subprocess.Popen([*recite.command, "doctor"], env=recite.env, **streams) as doctor:
        os.close(terminal)
        try:
            await_words("Send a test pop-up?")
            os.write(keyboard, b"y\n")
            await_words("Did you see it?")
            wait_for(lambda: screen.find("--class", "Dunst"))
            os.write(keyboard, b"n\n")
            await_words("small dialog")
            wait_for(lambda: dialogs(screen))
            assert (style(recite), opened()) == ("dialog", [])
            os.write(keyboard, b"n\n")
            await_words("Did you see it open?")
            wait_for(opened)
            os.write(keyboard, b"y\n")
            await_words("switch back")
        finally:
            doctor.kill()
            os.close(keyboard)
    assert style(recite) == "window"


def test_without_a_terminal_the_doctor_asks_nothing_and_sends_only_if_told(screen, recite, opened):
    assert "[y/" not in recite.run("doctor", typed="y\nn\n").stdout
    assert screen.dismiss_notifications() == []
    assert "was sent" in recite.json("doctor", "--test-popup")["checks"][-1]["detail"]
    assert "offered like this" in wait_for(screen.dismiss_notifications)[0]
    assert style(recite) == "standard"


def test_a_dialog_stays_on_top_leaves_the_keyboard_alone_and_starts_or_snoozes(
    screen, recite, opened, make_offer
):
    focus = screen.run("xdotool", "getwindowfocus", "-f")
    recite.configure(notifications={"style": "dialog"})
    make_offer()
    (dialog,) = wait_for(lambda: dialogs(screen))
    assert "_NET_WM_STATE_ABOVE" in screen.run("xprop", "-id", dialog)
    assert screen.run("xdotool", "getwindowfocus", "-f") == focus
    press(screen, START)
    wait_for(opened)
    wait_for(lambda: dialog not in dialogs(screen))
    make_offer()
    press(screen, SNOOZE)
    wait_for(lambda: recite.client.get("status")["snoozed_until"])
    assert screen.dismiss_notifications() == []


def test_a_dialog_goes_for_do_not_disturb_quiet_hours_a_pause_and_a_dead_tray(
    screen, recite, opened, make_offer, tray
):
    recite.configure(notifications={"style": "dialog"})
    for hold in (
        lambda on: screen.run("dunstctl", "set-paused", str(on).lower()),
        lambda on: recite.configure(notifications={"quiet_hours": AROUND_NOON if on else ""}),
        lambda on: recite.client.post("pause", {"paused": on}),
    ):
        make_offer()
        wait_for(lambda: dialogs(screen))
        hold(True)
        wait_for(lambda: not (psutil.Process(tray.pid).children() or dialogs(screen)))
        hold(False)
    make_offer()
    wait_for(lambda: dialogs(screen))
    tray.kill()
    tray.wait()
    wait_for(lambda: not dialogs(screen))
    assert opened() == []
