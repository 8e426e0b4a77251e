"""The tray's loops, between a scripted daemon and a desktop that only takes notes."""

import asyncio
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from unittest.mock import Mock

import pytest

from recite.clients import launch, window
from recite.clients.api import Client
from recite.core.errors import DaemonError, DesktopError
from recite.core.schemas.desktop import IconState, Limit
from recite.system.paths import Home
from recite.system.popup_request import PopupRequest
from recite.system.process_lock import ProcessLock
from recite_tray import tray as tray_module
from recite_tray.actions import OpenFolder, OpenPage, Snooze
from recite_tray.status import KEEPS_CRASHING, NOT_RUNNING
from recite_tray.tray import Tray
from tests.support import wait_for

NOTICE = {"kind": "quiz", "title": "Quiz?", "body": "3 due", "page": "quiz", "open_window": False}


@dataclass
class Daemon:
    notices: list = field(default_factory=list)
    requests: list = field(default_factory=list)
    failure: Exception | None = None
    style: str = "standard"

    def post(self, port, route, body):
        self.requests.append(route)
        if self.failure:
            raise self.failure
        if route != "tray/poll":
            return {"url": f"link to {body['page']}"} if route == "links" else {}
        is_ready = self.notices and not body.get("do_not_disturb")
        return {
            "due": 3,
            "state": "due",
            "summary": f"port {port}",
            "paused": False,
            "snooze_minutes": 30,
            "folders": [],
            "notice": self.notices.pop() if is_ready else None,
            "style": self.style,
        }


class Desktop:
    def __init__(self):
        self.status = self.choose = self.terminate = None
        self.popups, self.limits, self.do_not_disturb = [], [], False
        self.dialogs = Mock()

    def attach(self, home, choose):
        self.choose = choose
        return self

    def run(self, work, on_terminate):
        self.terminate = on_terminate
        asyncio.run(work)

    async def show(self, status):
        self.status = status
        return self.limits

    async def is_do_not_disturb(self):
        return self.do_not_disturb

    async def notify(self, popup):
        self.popups.append(popup)


@dataclass(frozen=True)
class Stuck:
    """An action that takes until it is released."""

    started: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    release: threading.Event = field(default_factory=threading.Event)

    def perform(self, home):
        self.started.release()
        self.release.wait()


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path / "home")


@pytest.fixture
def daemon(home, monkeypatch):
    daemon = Daemon()
    monkeypatch.setattr(
        Client, "post", lambda self, route, body=None, **_: daemon.post(self.port, route, body)
    )
    with ExitStack() as daemon.running:
        daemon.running.enter_context(ProcessLock(home, "daemon").claim())
        ProcessLock(home, "daemon").announce(port=1, token="secret")
        yield daemon


@pytest.fixture
def windows(monkeypatch):
    opened = []
    monkeypatch.setattr(window, "open_window", opened.append)
    return opened


@pytest.fixture
def desktop(home, daemon, windows, monkeypatch):
    monkeypatch.setattr(tray_module, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(tray_module, "_REQUEST_SECONDS", 0.01)
    desktop, lock = Desktop(), ProcessLock(home, "tray")
    with lock.claim():
        tray = Tray(lock, desktop.attach)
        desktop.thread = threading.Thread(target=tray.run)
        desktop.thread.start()
        wait_for(lambda: desktop.status and desktop.status.due)
        yield desktop
        tray.stop()
        desktop.thread.join()


def wait_for_polls(daemon):
    enough = len(daemon.requests) + 3
    wait_for(lambda: len(daemon.requests) >= enough)


def test_it_polls_less_often_while_nothing_changes(daemon, desktop, monkeypatch):
    monkeypatch.setattr(tray_module, "_SLOWDOWN", 10_000)
    monkeypatch.setattr(tray_module, "_POLLS_BEFORE_SLOWING", 0)
    time.sleep(0.2)
    polls = len(daemon.requests)
    time.sleep(0.1)
    assert len(daemon.requests) <= polls + 1


def test_a_notice_becomes_a_popup_that_opens_its_page(daemon, desktop, windows):
    daemon.notices.append({**NOTICE, "kind": "digest", "page": "digest"})
    wait_for(lambda: desktop.popups)
    assert not windows
    desktop.choose(desktop.popups[0].click)
    wait_for(lambda: windows == ["link to digest"])


def test_a_quiz_can_be_started_or_snoozed_from_its_popup(daemon, desktop):
    daemon.notices.append(NOTICE)
    wait_for(lambda: desktop.popups)
    buttons = {button.label: button.action for button in desktop.popups[0].buttons}
    assert buttons == {"Start": OpenPage("quiz"), "Snooze": Snooze()}
    desktop.choose(buttons["Snooze"])
    wait_for(lambda: "snooze" in daemon.requests)


def test_the_window_opens_unasked_when_the_daemon_says_so(daemon, desktop, windows):
    daemon.notices.append({**NOTICE, "open_window": True})
    wait_for(lambda: windows == ["link to quiz"] and desktop.popups)


def test_text_that_no_desktop_can_carry_is_replaced(daemon, desktop):
    daemon.notices.append({**NOTICE, "body": "caf\udce9\0.md\nπ 🧬"})
    wait_for(lambda: desktop.popups)
    assert desktop.popups[0].body == "caf��.md\nπ 🧬"


def test_a_daemon_that_restarts_is_missed_and_found_again(home, daemon, desktop):
    daemon.running.close()
    wait_for(lambda: desktop.status == NOT_RUNNING)
    with ProcessLock(home, "daemon").claim():
        ProcessLock(home, "daemon").announce(port=2, token="another")
        wait_for(lambda: desktop.status.summary == "port 2")


def test_an_outdated_daemon_is_replaced(desktop, monkeypatch):
    monkeypatch.setattr(launch, "connect", connect := Mock())
    monkeypatch.setattr(ProcessLock, "is_outdated", lambda self: self.role == "daemon")
    wait_for(lambda: connect.called)
    assert desktop.thread.is_alive()


def test_an_outdated_tray_gives_way(desktop, monkeypatch):
    monkeypatch.setattr(ProcessLock, "is_outdated", lambda self: self.role == "tray")
    wait_for(lambda: not desktop.thread.is_alive())


def test_a_daemon_that_does_not_answer_is_a_problem_until_it_does(daemon, desktop):
    daemon.failure = DaemonError("No answer.", "Try again.")
    wait_for(lambda: desktop.status.state == IconState.PROBLEM)
    daemon.failure = None
    wait_for(lambda: desktop.status.state == IconState.DUE)


def test_an_action_that_fails_says_what_to_do(desktop, tmp_path):
    desktop.choose(OpenFolder(tmp_path / "usb"))
    wait_for(lambda: desktop.popups)
    assert "plug the drive in" in desktop.popups[0].body


def test_the_announced_limitation_follows_the_desktop(home, desktop):
    desktop.limits = [Limit("tray", "No tray.", "Add one.")]
    wait_for(lambda: launch.start_tray(home) == ["No tray. Add one."])


def test_the_daemon_is_told_of_do_not_disturb(home, daemon, desktop):
    desktop.do_not_disturb = True
    wait_for(lambda: ProcessLock(home, "tray").announcement()["do_not_disturb"])
    daemon.notices.append(NOTICE)
    wait_for_polls(daemon)
    assert not desktop.popups
    desktop.do_not_disturb = False
    wait_for(lambda: desktop.popups)


def test_a_daemon_that_will_not_start_again_is_given_up_on_and_the_student_told(
    daemon, desktop, monkeypatch
):
    connect = Mock(side_effect=DaemonError("It did not start.", "See the log."))
    monkeypatch.setattr(launch, "connect", connect)
    with pytest.raises(MemoryError), daemon.running:
        raise MemoryError
    wait_for(lambda: desktop.status == KEEPS_CRASHING)
    assert connect.call_count == 3
    assert [popup.title for popup in desktop.popups] == ["Recite has stopped"]


def test_a_slow_action_runs_once_and_holds_up_nothing(daemon, desktop):
    stuck = Stuck()
    for action in (stuck, stuck, Snooze()):
        desktop.choose(action)
    wait_for(lambda: "snooze" in daemon.requests)
    desktop.terminate()
    wait_for(lambda: not desktop.thread.is_alive())
    stuck.release.set()
    assert stuck.started.acquire(timeout=30)
    assert not stuck.started.acquire(blocking=False)


def test_the_tray_imports_nothing_heavy():
    code = "import sys, recite_tray.__main__ as tray; tray.this_desktop(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"fastapi", "httpx", "lancedb", "numpy", "onnxruntime", "pydantic"}


def test_the_style_decides_how_an_offer_is_made(home, daemon, desktop, windows):
    desktop.limits = [Limit("notifications", "No server.", "Add one.")]
    wait_for(lambda: launch.start_tray(home))
    daemon.style = "dialog"
    daemon.notices.append(NOTICE)
    wait_for(lambda: desktop.dialogs.show.called)
    assert not launch.start_tray(home)
    daemon.style = "window"
    daemon.notices.append(NOTICE)
    wait_for(lambda: windows == ["link to quiz"])
    assert (desktop.popups, desktop.dialogs.show.call_count) == ([], 1)


def test_a_test_popup_is_sent_unless_do_not_disturb_would_hide_it(home, desktop):
    desktop.do_not_disturb = True
    with pytest.raises(DesktopError, match="Do not disturb is on"):
        PopupRequest(home).send("standard")
    desktop.do_not_disturb = False
    PopupRequest(home).send("standard")
    assert [popup.title for popup in desktop.popups] == ["A test pop-up"]
