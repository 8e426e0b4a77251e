"""The real tray and the real daemon, used with a mouse and a keyboard."""

import shutil
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from recite.service import machine
from recite.service.presence import Presence
from recite_tray import artwork
from recite_tray.status import State
from tests.desktop.screen import Box
from tests.support import CELLS, wait_for, write

PANEL_ICON = Box(0, 0, 32, 32)
MENU = "Quiz now", "Digest", "Snooze", "Resume", "Status", "Open notes folder", "Quit"


@pytest.fixture
def pages(screen, recite):
    """Stands in for the browser. Calling it waits for the next link and says where that leads."""
    links, followed = screen.install_recorder("browser"), []
    recite.env["BROWSER"] = "browser"

    def next_page():
        link = urlsplit(wait_for(lambda: links()[len(followed) :])[0])
        followed.append(link)
        with closing(HTTPConnection(link.netloc)) as connection:
            connection.request("GET", link.path)
            return connection.getresponse().getheader("Location")

    return next_page


@pytest.fixture
def lone_tray(screen, home):
    """The tray's process, with no daemon and a quicker pulse."""
    screen.variables["RECITE_HOME"] = str(home.data)
    code = "from recite_tray import __main__, tray; tray._POLL_SECONDS = 0.2; __main__.main()"
    screen.start(sys.executable, "-c", code)
    wait_for(Presence(home, "tray").card)
    return screen.programs[sys.executable]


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


def test_a_scheduled_notification_opens_the_quiz_when_clicked(screen, recite):
    screen.start_dunst()
    screen.start_trayer()
    recite.env["BROWSER"] = str(screen.install_chromium())
    recite.configure(notifications={"every_minutes": 0.05})
    recite.run("start", "--sample", "--no-tray")
    recite.run("start")

    (notification,) = wait_for(lambda: screen.find("--class", "Dunst"))
    # Otherwise the next notification might be replacing this one just as it is clicked.
    recite.client.post("pause", {"paused": True})
    wait_for_look(screen, screen.box(wait_for_x11_icon(screen)), State.PAUSED)
    assert not screen.find("--class", "chromium")
    screen.click(notification)

    (window,) = wait_for(lambda: screen.find("--name", "^Quiz .* Recite$"))
    assert screen.box(window).width == 760


def test_the_menu_in_a_status_notifier_panel(screen, recite, pages, tmp_path):
    home, folder = recite.home, write(tmp_path / "R&D <b>notes" / "cells.md", CELLS).parent
    opened = screen.install_recorder("xdg-open")
    screen.start_dunst()
    screen.start_xfce_panel()
    recite.run("start", folder, "--no-tray")
    recite.client.post("pause", {"paused": True})
    recite.run("start")
    wait_for(lambda: Presence(home, "tray").card()["limitation"] is None)
    wait_for_look(screen, PANEL_ICON, State.PAUSED)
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
    wait_for_look(screen, PANEL_ICON, State.PROBLEM)  # the folder, now that no pause hides it
    choose(screen, "Quit")
    wait_for(lambda: not any(Presence(home, role).is_claimed() for role in ("tray", "daemon")))


def test_an_x11_tray_that_starts_late_gets_an_icon_that_revives_the_daemon(screen, recite, pages):
    said = " ".join(recite.run("start").stderr.split())
    assert "no tray" in said
    assert "Nothing here shows notifications" in said
    assert pages() == "/"
    recite.client.post("pause", {"paused": True})

    screen.start_trayer()
    icon = wait_for_x11_icon(screen)
    wait_for_look(screen, screen.box(icon), State.PAUSED)
    screen.click(icon, button=3)
    assert pages() == "/"

    psutil.Process(Presence(recite.home, "daemon").card()["pid"]).kill()
    wait_for_look(screen, screen.box(icon), State.PROBLEM)
    screen.click(icon)
    assert pages() == "/quiz"
    wait_for_look(screen, screen.box(icon), State.PAUSED)


def test_the_icon_follows_one_panel_after_another(screen, lone_tray):
    for _ in range(2):
        screen.start_trayer()
        wait_for_x11_icon(screen)
        screen.stop("trayer")
        wait_for(lambda: not screen.find("--class", "^Recite$"))
    for _ in range(2):
        screen.start_xfce_panel()
        wait_for_look(screen, PANEL_ICON, State.PROBLEM)
        screen.stop("xfce4-panel")
        wait_for(lambda: len(screen.colours(PANEL_ICON)) == 1)


def test_sigterm_ends_the_tray_cleanly(lone_tray, home):
    lone_tray.terminate()
    assert lone_tray.wait(timeout=10) == 0
    assert not Presence(home, "tray").card_file.exists()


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
