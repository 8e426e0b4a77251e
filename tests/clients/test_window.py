import os
import re
import stat
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from recite.clients import window
from recite.clients.window import redirect
from recite.core.errors import DesktopError
from recite.system import programs
from recite.system.editor import open_folder
from tests.server.web.browsing import link_in
from tests.support import wait_for, write

URL = "http://127.0.0.1:1/enter?ticket=a%20b&page=quiz"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell scripts")


@pytest.fixture(autouse=True)
def bare_linux_desktop(tmp_path, monkeypatch):
    for variable in ("BROWSER", "WAYLAND_DISPLAY", "SSH_CONNECTION"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("DISPLAY", "no-such-display")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(programs, "_FAILS_WITHIN_SECONDS", 30)
    monkeypatch.setattr(window, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(programs, "sys", window.sys)
    monkeypatch.setattr(redirect, "_SNAP_PROGRAMS", [tmp_path / "snaps"])
    monkeypatch.setattr(redirect, "_SYSTEM_FLATPAKS", tmp_path / "flatpaks")


@pytest.fixture
def install(tmp_path):
    """Install a program, and get a function that gives the arguments it was run with.

    None of them may be the link. A file among them is given as the link that it leads to.
    """

    def install(name, then="exit 0"):
        program = tmp_path / name
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\n{then}\n')
        program.chmod(0o755)
        record = Path(f"{program}.arguments")

        def arguments():
            if not record.exists():
                return None
            given = record.read_text()
            assert "ticket" not in given
            return re.sub(r"file://.*", lambda file: link_in(file[0]), given).splitlines()

        return arguments

    return install


def test_a_chromium_opens_the_page_as_an_app(install):
    brave, default = install("brave-browser"), install("xdg-open")
    window.open_window(URL)
    assert brave()[:2] == [f"--app={URL}", "--window-size=760,820"]
    assert default() is None


@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_only_root_gives_up_the_sandbox(install, monkeypatch, user, sandboxed):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    chromium = install("chromium")
    window.open_window(URL)
    assert ("--no-sandbox" not in chromium()) == sandboxed


def test_a_broken_chromium_gives_way_to_the_default_browser(install):
    install("chromium", then="exit 1")
    default = install("xdg-open")
    window.open_window(URL)
    assert default() == [URL]


@pytest.mark.parametrize(
    ("variable", "arguments"),
    [
        ("firefox", [URL]),
        ("firefox --new-window %s --kiosk", ["--new-window", URL, "--kiosk"]),
        ("missing:'unbalanced:firefox", [URL]),
    ],
)
def test_the_browser_variable_wins(install, monkeypatch, variable, arguments):
    chromium, firefox = install("chromium"), install("firefox")
    monkeypatch.setenv("BROWSER", variable)
    window.open_window(URL)
    assert (firefox(), chromium()) == (arguments, None)


def test_a_chromium_named_in_the_browser_variable_is_still_an_app(install, monkeypatch, tmp_path):
    chromium = install("My Programs/chromium")
    monkeypatch.setenv("BROWSER", str(tmp_path / "My Programs/chromium"))
    window.open_window(URL)
    assert f"--app={URL}" in chromium()


@pytest.mark.parametrize(
    ("package", "program", "default", "place"),
    [
        ("snaps/spotify", "chromium", "", "home/run"),
        ("snaps/chromium", "chromium-browser", "", "snap/chromium/common"),
        ("snaps/firefox", "xdg-open", "firefox_firefox.desktop", "snap/firefox/common"),
        ("flatpaks/org.a.Fox", "xdg-open", "org.a.Fox.desktop", ".var/app/org.a.Fox/cache"),
    ],
)
def test_the_link_is_in_a_private_file_that_the_browser_can_read(
    install, tmp_path, package, program, default, place
):
    write(tmp_path / package, "")
    install("xdg-mime", then=f"echo {default}")
    arguments = install(program)
    os.utime(write(tmp_path / place / "recite-link-expired.html", ""), (0, 0))
    window.open_window(URL)
    (file,) = (tmp_path / place).iterdir()
    assert (stat.S_IMODE(file.stat().st_mode), link_in(file.as_uri())) == (0o600, URL)
    assert arguments()[0].endswith(URL)


def test_the_window_opens_though_the_home_cannot_be_written(install, home, tmp_path, monkeypatch):
    write(home.run, "A file is in the folder's way.")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    default = install("xdg-open")
    window.open_window(URL)
    assert default() == [URL]


def test_a_terminal_browser_is_never_used(install, monkeypatch):
    lynx = install("lynx")
    install("xdg-open", then='IFS=:; for one in ${BROWSER:-lynx}; do "$one" && exit; done; exit 3')
    monkeypatch.setenv("BROWSER", "lynx")
    with pytest.raises(DesktopError, match="no web browser"):
        window.open_window(URL)
    assert lynx() is None


def test_without_a_display_the_remedy_is_the_terminal(install, monkeypatch):
    install("chromium")
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(DesktopError, match="recite quiz"):
        window.open_window(URL)


@pytest.mark.parametrize(
    ("platform", "variable", "expected"),
    [
        ("linux", "WAYLAND_DISPLAY", True),
        ("linux", "SSH_CONNECTION", False),
        ("darwin", "TERM", True),
        ("darwin", "SSH_CONNECTION", False),
        ("win32", "TERM", True),
    ],
)
def test_a_desktop_is_recognised_without_x11(monkeypatch, platform, variable, expected):
    window.sys.platform = platform
    monkeypatch.delenv("DISPLAY")
    monkeypatch.setenv(variable, "set")
    assert window.has_desktop() is expected


def test_a_browser_that_stays_is_not_waited_for_and_leaves_no_zombie(install, monkeypatch):
    monkeypatch.setattr(programs, "_FAILS_WITHIN_SECONDS", 0.01)
    install("chromium", then="exec /bin/sleep 60")
    before, started = set(psutil.Process().children()), time.monotonic()
    window.open_window(URL)
    assert time.monotonic() - started < 30
    (browser,) = set(psutil.Process().children()) - before
    browser.terminate()
    wait_for(lambda: not psutil.pid_exists(browser.pid))


def test_macos_finds_chrome_in_the_applications_folder(install):
    window.sys.platform = "darwin"
    chrome = install("Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    window.open_window(URL)
    assert f"--app={URL}" in chrome()


def test_windows_prefers_a_chosen_browser_to_edge(install, monkeypatch, tmp_path):
    window.sys.platform = "win32"
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "x86"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    edge = install("x86/Microsoft/Edge/Application/msedge.exe")
    chrome = install("local/Google/Chrome/Application/chrome.exe")
    window.open_window(URL)
    assert f"--app={URL}" in chrome()
    assert edge() is None


@pytest.mark.parametrize(("platform", "opener"), [("linux", "xdg-open"), ("darwin", "open")])
def test_a_folder_opens_in_the_file_manager(install, tmp_path, platform, opener):
    window.sys.platform = platform
    arguments = install(opener)
    open_folder(tmp_path)
    assert arguments() == [str(tmp_path)]


def test_windows_opens_a_folder_through_its_shell(monkeypatch, tmp_path):
    window.sys.platform = "win32"
    opened = []
    monkeypatch.setattr(os, "startfile", opened.append, raising=False)
    open_folder(tmp_path)
    assert opened == [str(tmp_path)]


def test_a_folder_on_an_unplugged_drive_is_explained(install, tmp_path):
    install("xdg-open")
    with pytest.raises(DesktopError, match="plug the drive in"):
        open_folder(tmp_path / "usb")
