"""The real tray and the real daemon, used with a mouse and a keyboard."""

import shutil
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from recite.core.schemas.desktop import IconState
from recite.system import machine
from recite.system.process_lock import ProcessLock
from recite_tray import artwork
from tests.desktop.screen import Box
from tests.server.web.browsing import link_in
from tests.support import CELLS, NO_WRITING, wait_for, write

PANEL_ICON = Box(0, 0, 32, 32)
MENU = "Quiz now", "Digest", "Snooze", "Resume", "Status", "Open notes folder", "Quit"


@pytest.fixture
def pages(screen, recite):
    """Stands in for the browser. Calling it waits for the next link and says where that leads."""
    links, followed = screen.install_recorder("browser"), []
    recite.env["BROWSER"] = "browser"

    def next_page():
        link = urlsplit(link_in(wait_for(lambda: links()[len(followed) :])[0]))
        followed.append(link)
        with closing(HTTPConnection(link.netloc)) as connection:
            connection.request("GET", link.path)
            return connection.getresponse().getheader("Content-Location")

    return next_page


@pytest.fixture
def lone_tray(start_tray):
    """The tray's process, with no daemon."""
    return start_tray()


def wait_for_look(screen, box, state):
    tile = artwork.icon(state).getpixel((6, 32))[:3]
    wait_for(lambda: tile in screen.colours(box))


def wait_for_x11_icon(screen):
    (icon,) = wait_for(lambda: screen.find("--class", "^Recite$"))
    return icon


def choose(screen, label):
    """Pick an entry from the menu that Xfce's panel has drawn."""

    def menus():
        return screen.find("--class", "wrapper") - panel

    panel = screen.find("--class", "wrapper")
    screen.click_at(16, 16, button=3)
    wait_for(menus)
    # From the bottom, because the top entry is replaced whenever the due count changes.
    screen.press(*["Up"] * (len(MENU) - MENU.index(label)), "Return")
    wait_for(lambda: not menus())


def test_a_scheduled_notification_opens_the_quiz_when_clicked(screen, recite, notes):
    screen.start_dunst()
    screen.start_trayer()
    recite.env["BROWSER"] = str(screen.install_chromium())
    recite.configure(notifications={"every_minutes": 0.05})
    recite.run("start", notes, "--no-tray")
    recite.run("start")

    (notification,) = wait_for(lambda: screen.find("--class", "Dunst"))
    # Otherwise the next notification might be replacing this one just as it is clicked.
    recite.client.post("pause", {"paused": True})
    wait_for_look(screen, screen.box(wait_for_x11_icon(screen)), IconState.PAUSED)
    assert not screen.find("--class", "chromium")
    screen.click(notification)

    (window,) = wait_for(lambda: screen.find("--name", "^Quiz .* Recite$"))
    assert screen.box(window).width == 760


def test_the_menu_in_a_status_notifier_panel(screen, recite, start_tray, pages, tmp_path):
    home, folder = recite.home, write(tmp_path / "R&D <b>notes" / "cells.md", CELLS).parent
    opened = screen.install_recorder("xdg-open")
    screen.start_dunst()
    screen.start_xfce_panel()
    recite.configure(preparation=NO_WRITING)
    recite.run("start", folder, "--no-tray")
    recite.client.post("pause", {"paused": True})
    start_tray()
    wait_for(lambda: not ProcessLock(home, "tray").announcement()["limits"])
    wait_for_look(screen, PANEL_ICON, IconState.PAUSED)
    assert not screen.find("--class", "^Recite$"), "the panel's X11 tray has a second icon"

    screen.click_at(16, 16)
    assert pages() == "/quiz"
    choose(screen, "Digest")
    assert pages() == "/digest"
    choose(screen, "Open notes folder")
    assert wait_for(opened) == [str(folder)]

    shutil.rmtree(folder)
    choose(screen, "Open notes folder")
    assert "R&amp;D &lt;b&gt;notes is not there" in wait_for(screen.dismiss_notifications)[0]

    choose(screen, "Resume")
    wait_for_look(screen, PANEL_ICON, IconState.PROBLEM)  # the folder, now that no pause hides it
    choose(screen, "Quit")
    wait_for(lambda: not any(ProcessLock(home, role).is_claimed() for role in ("tray", "daemon")))


def test_a_late_x11_tray_gets_an_icon_that_opens_the_window(screen, recite, start_tray, pages):
    start_tray()
    said = " ".join(recite.run("start").stderr.split())
    assert "no tray" in said
    assert "Nothing here shows notifications" in said
    assert pages() == "/"

    screen.start_trayer()
    icon = wait_for_x11_icon(screen)
    screen.click(icon)
    assert pages() == "/quiz"
    screen.click(icon, button=3)
    assert pages() == "/"
    recite.client.post("pause", {"paused": True})
    wait_for_look(screen, screen.box(icon), IconState.PAUSED)


def test_a_daemon_that_crashes_comes_back_and_one_that_is_stopped_does_not(
    screen, recite, lone_tray
):
    daemon = ProcessLock(recite.home, "daemon")
    screen.start_trayer()
    box = screen.box(wait_for_x11_icon(screen))
    first = recite.json("start", "--no-tray")["pid"]
    recite.client.post("pause", {"paused": True})
    psutil.Process(first).kill()
    wait_for(lambda: (daemon.announcement() or {}).get("pid") not in (None, first))
    wait_for_look(screen, box, IconState.PAUSED)
    recite.client.post("stop")
    wait_for(lambda: not daemon.is_claimed())
    wait_for_look(screen, box, IconState.PROBLEM)
    assert ProcessLock(recite.home, "tray").log_file.read_text().count("has crashed") == 1


def test_an_offer_waits_out_do_not_disturb_takes_no_focus_and_its_buttons_work(
    screen, recite, pages, start_tray, make_offer
):
    def do_not_disturb(value):
        setting = "-c", "xfce4-notifyd", "-p", "/do-not-disturb", "-n", "-t", "bool", "-s", value
        screen.run("xfconf-query", *setting)

    def next_offer():
        return wait_for(lambda: screen.find("--class", "xfce4-notifyd")).pop()

    def press(offer, button):
        x, y, width, height = screen.box(offer)
        screen.click_at(x + width - {"Start": 148, "Snooze": 55}[button], y + height - 30)
        wait_for(lambda: offer not in screen.find("--class", "xfce4-notifyd"))

    screen.start_xfce_notifier()
    do_not_disturb("true")
    start_tray()
    wait_for(lambda: ProcessLock(recite.home, "tray").announcement()["do_not_disturb"])
    make_offer()
    assert recite.client.get("status")["due"]
    assert not recite.client.post("tray/poll", {"do_not_disturb": True})["notice"]
    assert not screen.find("--class", "xfce4-notifyd")

    focus = screen.run("xdotool", "getwindowfocus", "-f")
    do_not_disturb("false")
    offer = next_offer()
    assert screen.run("xdotool", "getwindowfocus", "-f") == focus
    press(offer, "Start")
    assert pages() == "/quiz"

    make_offer()
    press(next_offer(), "Snooze")
    wait_for(lambda: recite.client.get("status")["snoozed_until"])


def test_the_icon_follows_one_panel_after_another(screen, lone_tray):
    for _ in range(2):
        screen.start_trayer()
        wait_for_x11_icon(screen)
        screen.stop("trayer")
        wait_for(lambda: not screen.find("--class", "^Recite$"))
    for _ in range(2):
        screen.start_xfce_panel()
        wait_for_look(screen, PANEL_ICON, IconState.PROBLEM)
        screen.stop("xfce4-panel")
        wait_for(lambda: len(screen.colours(PANEL_ICON)) == 1)


def test_sigterm_ends_the_tray_cleanly(lone_tray, home):
    lone_tray.terminate()
    assert lone_tray.wait(timeout=10) == 0
    assert not ProcessLock(home, "tray").announcement_file.exists()


@pytest.mark.parametrize("server", ["Xvfb", "dbus-daemon"])
def test_the_tray_does_not_outlive_its_desktop(screen, lone_tray, server):
    screen.stop(server)
    assert lone_tray.wait(timeout=30) == 0


def test_a_key_press_ends_the_idle_time(screen, monkeypatch):
    for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.setenv(name, screen.variables[name])
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    wait_for(lambda: (machine.input_idle_seconds() or 0) > 0.5)
    pressed = time.monotonic()
    screen.press("shift")
    assert machine.input_idle_seconds() <= time.monotonic() - pressed + 0.05
