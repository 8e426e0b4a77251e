"""Whether the machine can take heavy work: its memory, its power, and whether anyone is at it."""

import ctypes
import logging
import os
import re
import sys
import threading
from contextlib import closing
from typing import Any

import psutil

from recite.core.threads import started
from recite.system.programs import output_of

_log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2.0
_GNOME_IDLE_TIME = [
    *("gdbus", "call", "--session"),
    *("--dest", "org.gnome.Mutter.IdleMonitor"),
    *("--object-path", "/org/gnome/Mutter/IdleMonitor/Core"),
    *("--method", "org.gnome.Mutter.IdleMonitor.GetIdletime"),
]

_asking_x11 = threading.Lock()


def memory_bytes() -> int:
    return psutil.virtual_memory().total


def on_mains() -> bool:
    """False only when the machine is known to be running on its battery."""
    try:
        battery = psutil.sensors_battery()
    except Exception:  # psutil passes on whatever an odd driver provokes
        _log.debug("The battery cannot be read", exc_info=True)
        return True
    return battery is None or battery.power_plugged is not False


def input_idle_seconds() -> float | None:
    """Seconds since the last key or mouse input, or None where that cannot be read."""
    if sys.platform == "win32":
        return _windows_idle(ctypes.windll)
    if sys.platform == "darwin":
        return _macos_idle()
    seconds = _gnome_idle()
    return _x11_idle() if seconds is None else seconds


class _LastInput(ctypes.Structure):
    _fields_ = (("size", ctypes.c_uint32), ("tick", ctypes.c_uint32))


def _windows_idle(libraries: Any) -> float | None:
    last = _LastInput(size=ctypes.sizeof(_LastInput))
    if not libraries.user32.GetLastInputInfo(ctypes.pointer(last)):
        return None
    # Ticks are milliseconds in 32 bits, so they wrap every 49 days.
    milliseconds: int = (libraries.kernel32.GetTickCount() - last.tick) % 2**32
    return milliseconds / 1000


def _macos_idle() -> float | None:
    said = output_of(["ioreg", "-r", "-d", "1", "-c", "IOHIDSystem"], _PATIENCE_SECONDS)
    nanoseconds = re.search(r'"HIDIdleTime" = (\d+)', said)
    return int(nanoseconds[1]) / 1e9 if nanoseconds else None


def _gnome_idle() -> float | None:
    if not os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        return None  # gdbus would start a bus of its own, and leave it running
    milliseconds = re.search(r"uint64 (\d+)", output_of(_GNOME_IDLE_TIME, _PATIENCE_SECONDS))
    return int(milliseconds[1]) / 1000 if milliseconds else None


def _x11_idle() -> float | None:
    # Xwayland sees only the input that goes to X11 windows, so it would call a busy student idle.
    if not os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return None
    # Xlib has no timeouts. The lock keeps a frozen server from costing more than one thread.
    if not _asking_x11.acquire(blocking=False):
        return None
    try:
        return started(_ask_x11).result(_PATIENCE_SECONDS)
    except Exception:  # Xlib's errors share no base class
        _log.debug("The X server gave no idle time", exc_info=True)
        return None


def _ask_x11() -> float:
    try:
        from Xlib.display import Display

        with closing(Display()) as display:
            return float(display.screen().root.screensaver_query_info().idle / 1000)
    finally:
        _asking_x11.release()
