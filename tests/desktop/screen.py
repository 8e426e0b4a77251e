"""A private Linux desktop made of real programs, and a student's eyes and hands on it."""

import glob
import json
import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import ImageGrab

from tests.support import need, wait_for

_SETTINGS = Path(__file__).with_name("settings")
_XFCONF_SERVICE = Path("/usr/share/dbus-1/services/org.xfce.Xfconf.service")
_XFCE_NOTIFIER = "/usr/lib/*/xfce4/notifyd/xfce4-notifyd"
_CHROMIUM_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --password-store=basic --test-type"
)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Screen:
    def __init__(self, folder):
        self.folder = folder
        self.programs = {}
        shutil.copytree(_SETTINGS, folder / "config")
        for name in ("bin", "run", "config/services"):
            (folder / name).mkdir(mode=0o700)
        self.variables = {
            "HOME": str(folder),
            "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_RUNTIME_DIR": str(folder / "run"),
            "NO_AT_BRIDGE": "1",
            "LC_ALL": "C.UTF-8",
        }

    def log_in(self):
        need("Xvfb", "dbus-daemon", "dbus-send", "openbox", "xdotool", "xwininfo")
        display = self._start_server(
            "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"
        )
        self.variables["DISPLAY"] = f":{display}"
        self.variables["DBUS_SESSION_BUS_ADDRESS"] = self._start_server(
            "dbus-daemon", f"--config-file={self.folder / 'config/bus.conf'}", "--print-address"
        )
        ready = self.folder / "openbox-ready"
        self.start("openbox", "--startup", f"touch {ready}")
        wait_for(ready.exists)

    def log_out(self):
        self._close_chromium()
        for name in reversed(list(self.programs)):
            self.stop(name)

    def start(self, *command, stdout=subprocess.DEVNULL, env=None):
        need(command[0])
        self.programs[command[0]] = subprocess.Popen(
            command, env=env or self.variables, stdout=stdout, start_new_session=True
        )
        return self.programs[command[0]]

    def stop(self, name):
        with self.programs.pop(name) as program, suppress(ProcessLookupError):
            has_a_socket_to_remove = name in ("Xvfb", "dbus-daemon")
            os.killpg(program.pid, signal.SIGTERM if has_a_socket_to_remove else signal.SIGKILL)

    def start_dunst(self):
        self.start("dunst")
        wait_for(lambda: "org.freedesktop.Notifications" in self._bus_names())

    def start_trayer(self):
        self.start("trayer", "--edge", "top", "--widthtype", "pixel", "--width", "200")
        wait_for(lambda: self.find("--class", "trayer"))

    def start_xfce_panel(self):
        need("xfce4-panel")
        self._offer_xfconf()
        self.start("xfce4-panel", "--disable-wm-check", "--sm-client-disable")
        wait_for(lambda: "org.kde.StatusNotifierWatcher" in self._bus_names())

    def start_xfce_notifier(self):
        self._offer_xfconf()
        self.start(next(glob.iglob(_XFCE_NOTIFIER), "xfce4-notifyd"))  # noqa: PTH207
        wait_for(lambda: "org.freedesktop.Notifications" in self._bus_names())

    def install(self, name, script):
        program = self.folder / "bin" / name
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        return program

    def install_recorder(self, name):
        """Returns a function that gives the first argument of each run so far."""
        program = self.install(name, 'printf "%s\\n" "$1" >> "$0.runs"')
        runs = program.with_suffix(".runs")
        runs.touch()
        return lambda: runs.read_text(encoding="utf-8").splitlines()

    def install_chromium(self):
        """Returns a program for `$BROWSER`: the real Chromium, kept to itself."""
        need("chromium")
        profile = f"--user-data-dir={self.folder / 'chromium'}"
        command = f'{shutil.which("chromium")} {profile} {_CHROMIUM_FLAGS} "$@"'
        return self.install("chromium", f'echo $$ >> "$0.pids"; HOME={self.folder} exec {command}')

    def run(self, *command):
        return subprocess.run(
            command, env=self.variables, capture_output=True, encoding="utf-8", check=False
        ).stdout

    def find(self, *search):
        """The visible windows that match an `xdotool search`."""
        return set(self.run("xdotool", "search", "--onlyvisible", *search).split())

    def box(self, window):
        lines = self.run("xwininfo", "-id", window).splitlines()
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return Box(*(int(facts[name]) for name in names))

    def colours(self, box):
        area = box.x, box.y, box.x + box.width, box.y + box.height
        picture = ImageGrab.grab(area, xdisplay=self.variables["DISPLAY"]).convert("RGB")
        return {colour for _, colour in picture.getcolors(box.width * box.height)}

    def click(self, window, button=1):
        x, y, width, height = self.box(window)
        self.click_at(x + width // 2, y + height // 2, button)

    def click_at(self, x, y, button=1):
        """The pointer then leaves, so that no tooltip appears."""
        self.run("xdotool", *f"mousemove {x} {y} click {button} mousemove 1000 800".split())

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def dismiss_notifications(self):
        """Returns the text of every notification so far, newest first."""
        self.run("dunstctl", "close-all")
        (history,) = json.loads(self.run("dunstctl", "history"))["data"]
        return [one["body"]["data"] for one in history]

    def _offer_xfconf(self):
        need("xfconf-query")
        shutil.copy(_XFCONF_SERVICE, self.folder / "config/services")
        self._ask_bus("ReloadConfig")

    def _close_chromium(self):
        pids = self.folder / "bin/chromium.pids"
        for pid in pids.read_text().split() if pids.exists() else ():
            with suppress(ProcessLookupError):
                os.killpg(int(pid), signal.SIGKILL)

    def _start_server(self, *command):
        """Start a program that prints its address once it is listening."""
        self.start(*command, stdout=subprocess.PIPE)
        return self.programs[command[0]].stdout.readline().decode().strip()

    def _ask_bus(self, method):
        destination = "--dest=org.freedesktop.DBus"
        return self.run(
            "dbus-send", "--print-reply", destination, "/", f"org.freedesktop.DBus.{method}"
        )

    def _bus_names(self):
        return self._ask_bus("ListNames")
