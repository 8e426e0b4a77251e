"""Each platform's code, up to the point where it calls a library that only that platform has."""

import asyncio
import ctypes
import importlib
import json
import signal
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from recite.core.schemas.desktop import IconState, Notice, TrayStatus
from recite.core.schemas.status import FolderStatus
from recite.system.paths import Home
from recite_tray.actions import OpenPage, SetPaused, Snooze
from recite_tray.popups import Popup, offer_popup
from tests.support import wait_for, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's set of libraries")

DUE = TrayStatus(IconState.DUE, "3 due", due=3, snooze_minutes=30)
POPUP = Popup("quiz", "Quiz?", "3 due", OpenPage("quiz"))


def utf16_units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.fixture
def system(tmp_path, monkeypatch):
    """pystray's real base class over a mock of the system, and a way to load a desktop on it."""
    monkeypatch.setenv("PYSTRAY_BACKEND", "dummy")
    pystray = importlib.import_module("pystray")
    system = MagicMock(chosen=[])

    class Icon(pystray.Icon):
        _status_item = system.status_item
        _show, _hide, _stop = system.show, system.hide, system.stop
        _update_icon, _update_title = system.update_icon, system.update_title
        _update_menu, _notify = system.update_menu, system.notify

        def _run(self):
            self._mark_ready()
            self._setup_thread.join()

        def __new__(cls, *_):
            system.icon = super().__new__(cls)
            return system.icon

    def load(name):
        monkeypatch.delitem(sys.modules, f"recite_tray.desktops.{name.lower()}", raising=False)
        module = importlib.import_module(f"recite_tray.desktops.{name.lower()}")
        home = Home.at(tmp_path)
        home.create()
        return getattr(module, name)(home, system.chosen.append)

    system.load = load
    monkeypatch.setattr(pystray, "Icon", Icon)
    for library in ("AppKit", "PyObjCTools", "plyer"):
        monkeypatch.setitem(sys.modules, library, getattr(system, library))
    return system


@pytest.fixture
def toasts(monkeypatch):
    """desktop-notifier's real front, over a back end that keeps what is on screen."""
    from desktop_notifier import main
    from desktop_notifier.backends.dummy import DummyNotificationCenter

    toasts = SimpleNamespace(shown={}, broken=False)

    class Backend(DummyNotificationCenter):
        async def _send(self, notification):
            toasts.backend = self
            if toasts.broken:
                raise OSError("Element not found")
            toasts.shown[notification.identifier] = notification

        async def _clear(self, identifier):
            del toasts.shown[identifier]

    monkeypatch.setattr(main, "get_backend_class", lambda: Backend)
    return toasts


def test_the_windows_icon_and_its_menu_report_clicks(system):
    asyncio.run(system.load("Windows").show(DUE))
    system.icon()
    next(item for item in system.icon.menu if item.text == "Pause")(system.icon)
    assert system.icon.visible
    assert system.chosen == [OpenPage("quiz"), SetPaused(True)]


def test_windows_gets_text_that_fits_and_keeps_its_ampersands(system):
    folders = (
        FolderStatus("R&D", Path("r"), True, False, False),
        FolderStatus("Art", Path("a"), True, False, False),
    )
    asyncio.run(system.load("Windows").show(replace(DUE, summary="🧬" * 99, folders=folders)))
    assert utf16_units(system.icon.title) in (126, 127)
    assert "Open “R&&D”" in [item.text for item in system.icon.menu]


def test_an_open_menu_is_not_rebuilt_for_a_new_tooltip(system):
    windows = system.load("Windows")
    for summary in ("Reading 1 of 9", "Reading 2 of 9"):
        asyncio.run(windows.show(replace(DUE, summary=summary)))
    assert system.update_menu.call_count == 1
    assert system.icon.title.endswith("2 of 9")


def test_a_toast_reports_its_click_and_replaces_the_last_of_its_kind(system, toasts):
    windows = system.load("Windows")
    for popup in (POPUP, Popup("digest", "Morning", ""), replace(POPUP, title="Again?")):
        asyncio.run(windows.notify(popup))
    digest, quiz = toasts.shown.values()
    toasts.backend.handle_clicked(quiz.identifier, quiz)
    assert (digest.title, quiz.title, system.chosen) == ("Morning", "Again?", [OpenPage("quiz")])
    system.plyer.notification.notify.assert_not_called()


def test_a_toast_in_the_notification_centre_still_reports_clicks(system, toasts):
    windows = system.load("Windows")
    asyncio.run(windows.notify(offer_popup(Notice("quiz", "Quiz?", "3 due", "quiz", False))))
    (toast,) = toasts.shown.values()
    # Once the banner has timed out, the library's Windows back end passes on no notification.
    toasts.backend.handle_clicked(toast.identifier, None)
    toasts.backend.handle_button(toast.identifier, toast.buttons[1].identifier, None)
    assert system.chosen == [OpenPage("quiz"), Snooze()]


def test_a_toast_that_fails_becomes_a_balloon_that_fits(system, toasts):
    toasts.broken = True
    asyncio.run(system.load("Windows").notify(replace(POPUP, title="🧬" * 40, body="x" * 300)))
    balloon = system.plyer.notification.notify.call_args.kwargs
    assert balloon["title"] == "🧬" * 31 + "…"
    assert utf16_units(balloon["message"]) == 255


@pytest.mark.parametrize(
    ("state", "profile", "expected"),
    [(5, 0, False), (5, 1, True), (5, 2, True), (4, 0, True), (1, 0, True), (None, None, False)],
    ids=["off", "priority only", "alarms only", "presenting", "locked", "unreadable"],
)
def test_windows_reads_do_not_disturb_and_presentations(
    system, monkeypatch, state, profile, expected
):
    def reply(pointer, value):
        pointer.contents.value = 1 if value is None else value
        return -1 if value is None else 0

    def query(name, kind, scope, stamp, buffer, size):
        assert (name.contents.value, size.contents.value) == (0x0D83063EA3BF1C75, 4)
        return reply(buffer, profile)

    windows = system.load("Windows")
    system.windll.shell32.SHQueryUserNotificationState = lambda pointer: reply(pointer, state)
    system.windll.ntdll.NtQueryWnfStateData = query
    monkeypatch.setattr(ctypes, "windll", system.windll, raising=False)
    monkeypatch.setattr(sys.modules[windows.__module__], "sys", SimpleNamespace(platform="win32"))
    assert asyncio.run(windows.is_do_not_disturb()) is expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"data": [{"storeAssertionRecords": [{"assertionDetails": {}}]}]}', True),
        ('{"data": [{"storeInvalidationRecords": [{}]}]}', False),
        ('{"data": 7}', False),
        ("", False),
        (None, False),
    ],
)
def test_macos_reads_its_focus_where_it_may(system, tmp_path, monkeypatch, content, expected):
    monkeypatch.setenv("HOME", str(tmp_path))
    if content is not None:
        write(tmp_path / "Library/DoNotDisturb/DB/Assertions.json", content)
    assert asyncio.run(system.load("MacOS").is_do_not_disturb()) is expected


def test_a_crash_beside_the_native_loop_ends_it_and_is_raised(system):
    async def crash():
        raise LookupError

    with pytest.raises(LookupError):
        system.load("Windows").run(crash(), on_terminate=None)
    system.stop.assert_called_once()


def test_macos_shows_the_due_count_and_only_from_the_main_thread(system):
    assert asyncio.run(system.load("MacOS").show(DUE)) == []
    assert not system.icon.visible
    on_main_thread, *arguments = system.PyObjCTools.AppHelper.callAfter.call_args.args
    on_main_thread(*arguments)
    assert system.icon.visible
    system.status_item.button().setTitle_.assert_called_once_with(" 3")


def test_macos_says_when_it_may_not_see_a_focus(system, monkeypatch):
    macos = system.load("MacOS")
    monkeypatch.setattr(Path, "read_bytes", MagicMock(side_effect=PermissionError))
    assert not asyncio.run(macos.is_do_not_disturb())
    assert "Full Disk Access" in asyncio.run(macos.show(DUE))[0].remedy


@pytest.mark.parametrize(("label", "action"), [("Start", OpenPage("quiz")), ("Snooze", Snooze())])
def test_macos_gives_its_dialog_the_question_as_data(system, tmp_path, monkeypatch, label, action):
    script = f'#!/bin/sh\necho "$@" > "$0.arguments"\n/bin/cat > "$0.input"\necho {label}\n'
    write(tmp_path / "osascript", script).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    question = '-e Is "\\nabla" & (beep) `π`?'
    offer = offer_popup(Notice("quiz", "Quiz?", question, "quiz", open_window=False))
    asyncio.run(system.load("MacOS").notify(offer))
    assert wait_for(lambda: system.chosen) == [action]
    assert json.loads((tmp_path / "osascript.input").read_text())["body"] == question
    program = (tmp_path / "osascript.arguments").read_text().strip().removeprefix("-l JavaScript ")
    assert Path(program).is_file()


def test_macos_hears_sigterm_through_its_own_loop(system):
    system.load("MacOS").run(asyncio.sleep(0), system.terminate)
    number, handler = system.PyObjCTools.MachSignals.signal.call_args.args
    handler(number)
    assert number == signal.SIGTERM
    system.terminate.assert_called_once_with()


def test_notify_send_gets_text_that_it_will_not_mangle(tmp_path, monkeypatch):
    from recite_tray.desktops.linux.notifications import notify

    program = tmp_path / "notify-send"
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$1" "$2" > "$0.arguments"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    asyncio.run(notify(Popup("quiz", "-273 °C", r"- \nabla <b> & co"), notifier=None, bus=None))
    assert (tmp_path / "notify-send.arguments").read_text(encoding="utf-8").splitlines() == [
        "\N{WORD JOINER}-273 °C",
        "\N{WORD JOINER}- \\\\nabla &lt;b&gt; &amp; co",
    ]
