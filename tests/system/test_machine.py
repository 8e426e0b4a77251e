import ctypes
import sys
import threading
from types import SimpleNamespace

import psutil
import pytest

from recite.system import machine
from tests.support import wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell scripts")


@pytest.fixture(autouse=True)
def headless_linux(tmp_path, monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(machine, "sys", SimpleNamespace(platform="linux"))


@pytest.fixture
def install(tmp_path):
    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return install


@pytest.fixture
def frozen_x_server(monkeypatch):
    """The attempts to connect, none of which returns until the test is over."""
    attempts, thaw = [], threading.Event()

    def connect():
        attempts.append(threading.current_thread())
        thaw.wait()
        raise ConnectionError

    monkeypatch.setenv("DISPLAY", "frozen")
    monkeypatch.setitem(sys.modules, "Xlib.display", SimpleNamespace(Display=connect))
    monkeypatch.setattr(machine, "_PATIENCE_SECONDS", 0.05)
    yield attempts
    thaw.set()
    for attempt in attempts:
        attempt.join()


@pytest.mark.parametrize(("plugged", "expected"), [(True, True), (False, False), (None, True)])
def test_only_a_battery_known_to_be_in_use_is_not_mains(monkeypatch, plugged, expected):
    monkeypatch.setattr(psutil, "sensors_battery", lambda: SimpleNamespace(power_plugged=plugged))
    assert machine.on_mains() is expected


@pytest.mark.parametrize("sensor", [lambda: None, lambda: int("unknown")])
def test_a_machine_with_no_readable_battery_is_on_mains(monkeypatch, sensor):
    monkeypatch.setattr(psutil, "sensors_battery", sensor)
    assert machine.on_mains()


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_idle_time_is_unknown_where_there_is_nothing_to_ask(platform):
    machine.sys.platform = platform
    assert machine.input_idle_seconds() is None


def test_gnome_counts_milliseconds(install, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    install("gdbus", "echo '(uint64 90500,)'")
    assert machine.input_idle_seconds() == 90.5


def test_macos_counts_nanoseconds(install):
    machine.sys.platform = "darwin"
    install("ioreg", """echo '  "HIDIdleTimeDelta" = 7'; echo '  "HIDIdleTime" = 90500000000'""")
    assert machine.input_idle_seconds() == 90.5


@pytest.mark.parametrize(
    ("last", "now"),
    [(1000, 91_500), (2**32 - 500, 90_000), (2**31, 90_500 - 2**31)],
    ids=["plain", "wrapped", "signed"],
)
def test_windows_counts_ticks_that_wrap(monkeypatch, last, now):
    def last_input(pointer):
        pointer.contents.tick = last
        return pointer.contents.size == 8

    libraries = SimpleNamespace(
        user32=SimpleNamespace(GetLastInputInfo=last_input),
        kernel32=SimpleNamespace(GetTickCount=lambda: now),
    )
    machine.sys.platform = "win32"
    monkeypatch.setattr(ctypes, "windll", libraries, raising=False)
    assert machine.input_idle_seconds() == 90.5


def test_a_program_that_hangs_is_given_up_on(install, monkeypatch):
    machine.sys.platform = "darwin"
    monkeypatch.setattr(machine, "_PATIENCE_SECONDS", 0.05)
    install("ioreg", """echo '"HIDIdleTime" = 1'; exec /bin/sleep 30""")
    assert machine.input_idle_seconds() is None


def test_a_frozen_x_server_costs_one_thread_and_no_answer(frozen_x_server):
    assert [machine.input_idle_seconds() for _ in range(3)] == [None] * 3
    wait_for(lambda: frozen_x_server)
    assert len(frozen_x_server) == 1


def test_xwayland_is_not_asked(frozen_x_server, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert machine.input_idle_seconds() is None
    assert not frozen_x_server
