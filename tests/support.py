"""Helpers that the tests share."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

import pytest
import tomlkit

from recite.clients.api import Client
from recite.system.paths import Home

CELLS = """\
# Cells

## Transport

**Osmosis** is the movement of water across a membrane.

Some words first. The sodium pump gets its power from a molecule called **ATP**. More after.

## Parts

- **Ribosome**: joins amino acids together to build a protein.
- **Lysosome**: a sac of digestive enzymes that breaks down old organelles.
"""
# For `preparation`. A daemon that writes no questions loads no model to check them.
NO_WRITING = {"low_bank": 0}


def unavailable(reason):
    """Skip on a contributor's machine; fail in CI, which must have everything."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        give_up = unavailable if sys.platform == "linux" else pytest.skip  # CI installs none there
        give_up(f"not installed: {', '.join(missing)}")


def wait_for(condition, seconds=60):
    """The condition's first truthy value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="")
    return file


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    write(file, text.replace(old, new))


def configure(home, **tables):
    """Merge tables into a home's config.toml."""
    file = home.config_file
    document = tomlkit.parse(file.read_text(encoding="utf-8") if file.exists() else "")
    for name, values in tables.items():
        document.setdefault(name, {}).update(values)
    write(file.with_suffix(".new"), tomlkit.dumps(document)).replace(file)


def assert_cites_the_file(citation, folder):
    lines = (folder / citation["path"]).read_text(encoding="utf-8").split("\n")
    assert citation["quote"] in "\n".join(lines[citation["line_start"] - 1 : citation["line_end"]])
    assert citation["quote"].count("\n") == citation["line_end"] - citation["line_start"]


class Clock:
    """Stands still until it is moved. It starts at noon on a Monday."""

    def __init__(self):
        self.now = datetime(2030, 3, 4, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)

    def go_to(self, time_of_day):
        """Forward to the next time that the clock shows this."""
        hour, minute = map(int, time_of_day.split(":"))
        target = self.now.replace(hour=hour, minute=minute, second=0)
        self.now = target if target > self.now else target + timedelta(days=1)


class Recite:
    """The real command, in a home of its own, with no desktop unless `env` is given one."""

    def __init__(self, folder):
        self.home = Home.at(folder)
        self.env = os.environ | {"RECITE_HOME": str(folder), "PYTHONUTF8": "1"}
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "BROWSER"):
            self.env.pop(name, None)
        self.env["SSH_CONNECTION"] = "test"  # which hides the desktop of macOS and Windows
        self.command = [sys.executable, "-m", "recite"]
        self.configure(writer={"provider": "builtin"}, preparation={"off_peak": ""})

    def configure(self, **tables):
        configure(self.home, **tables)

    def run(self, *arguments, code=0, typed=""):
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        assert result.returncode == code, result.stdout + result.stderr
        assert "Traceback" not in result.stderr
        return result

    def json(self, *arguments, code=0):
        return json.loads(self.run(*arguments, "--json", code=code).stdout)

    @property
    def client(self):
        return Client.find(self.home)
