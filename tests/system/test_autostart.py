import plistlib
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from recite.core.errors import DesktopError
from recite.system import autostart
from recite.system.autostart import autostart_for
from recite.system.paths import Home
from tests.support import need, wait_for

RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
AWKWARD = 'my "notes" 100%f $HOME `id` it\'s <a&b> back\\slash\nété'

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="HOME cannot be moved")


class Registry:
    """The part of `winreg` that is used. A key stands for its values."""

    HKEY_CURRENT_USER, REG_SZ, KEY_SET_VALUE = "HKCU", 1, 2

    def __init__(self):
        self.keys = {}

    def CreateKey(self, root, path):  # noqa: N802
        return nullcontext(self.keys.setdefault(path, {}))

    def OpenKey(self, root, path, reserved=0, access=0):  # noqa: N802
        return nullcontext(self._find(self.keys, path))

    def SetValueEx(self, key, name, reserved, kind, value):  # noqa: N802
        key[name] = value

    def QueryValueEx(self, key, name):  # noqa: N802
        return self._find(key, name), self.REG_SZ

    def DeleteValue(self, key, name):  # noqa: N802
        self._find(key, name)
        del key[name]

    def _find(self, among, name):
        if name not in among:
            raise FileNotFoundError(name)
        return among[name]


@pytest.fixture(autouse=True)
def system(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("RECITE_HOME", raising=False)
    system = SimpleNamespace(platform="linux", executable="/opt/recite/python")
    monkeypatch.setattr(autostart, "sys", system)
    return system


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    registry = Registry()
    monkeypatch.setitem(sys.modules, "winreg", registry)
    return registry.keys


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_turning_it_on_or_off_twice_is_the_same_as_once(system, platform):
    system.platform = platform
    entry = autostart_for(Home.locate())
    states = [entry.is_enabled()]
    for step in (entry.enable, entry.enable, entry.disable, entry.disable):
        step()
        states.append(entry.is_enabled())
    assert states == [False, True, True, False, False]


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_each_home_has_its_own_entry(system, platform, tmp_path):
    system.platform = platform
    homes = Home.locate(), Home.at(tmp_path / "a"), Home.at(tmp_path / "b")
    autostart_for(homes[1]).enable()
    assert [autostart_for(home).is_enabled() for home in homes] == [False, True, False]


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
@pytest.mark.parametrize("python", ["/opt/recite/python", "/my env/100% & $more/python"])
def test_an_entry_says_which_program_it_starts(system, platform, python):
    system.platform, system.executable = platform, python
    autostart_for(Home.locate()).enable()
    system.executable = "/another/python"
    assert autostart_for(Home.locate()).program() == python


def test_the_usual_home_needs_no_option(tmp_path):
    autostart_for(Home.locate()).enable()
    entry = (tmp_path / "config/autostart/recite.desktop").read_text()
    assert "Exec=/opt/recite/python -P -m recite start\n" in entry


def test_a_linux_desktop_reads_awkward_paths_back_exactly(system, tmp_path):
    need("gio")
    python = tmp_path / "My $Python"
    python.write_text('#!/bin/sh\nprintf "%s\\0" "$@" > "$0.part"; mv "$0.part" "$0.arguments"\n')
    python.chmod(0o755)
    system.executable = str(python)
    entry = autostart_for(Home.at(tmp_path / AWKWARD))
    entry.enable()

    no_bus = {"PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    subprocess.run(["gio", "launch", entry.location], check=True, env=no_bus)

    record = Path(f"{python}.arguments")
    wait_for(record.exists)
    arguments = record.read_text(encoding="utf-8").split("\0")[:-1]
    assert arguments == ["-P", "-m", "recite", "--home", str(tmp_path / AWKWARD), "start"]


@pytest.mark.parametrize("line", ["Hidden=true", "X-GNOME-Autostart-enabled=false"])
def test_an_entry_switched_off_in_the_desktops_settings_is_off(line):
    entry = autostart_for(Home.locate())
    entry.enable()
    with Path(entry.location).open("a") as file:
        file.write(f"{line}\n")
    assert not entry.is_enabled()
    entry.enable()
    assert entry.is_enabled()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "config").write_text("a file in the way")
    with pytest.raises(DesktopError, match=r"cannot write .*recite\.desktop"):
        autostart_for(Home.locate()).enable()


def test_launchd_starts_recite_once_and_leaves_its_children_alone(system, tmp_path):
    system.platform = "darwin"
    autostart_for(Home.at(tmp_path / AWKWARD)).enable()
    (file,) = (tmp_path / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(file.read_bytes())
    assert file.name == f"{agent['Label']}.plist"
    assert agent["ProgramArguments"][-3:] == ["--home", str(tmp_path / AWKWARD), "start"]
    assert (agent["RunAtLoad"], agent["AbandonProcessGroup"]) == (True, True)
    assert Path(agent["StandardErrorPath"]).parent.samefile(Home.at(tmp_path / AWKWARD).logs)
    assert "KeepAlive" not in agent


def test_windows_starts_recite_without_a_console(system, registry, tmp_path):
    windowless = tmp_path / "Program Files/pythonw.exe"
    windowless.parent.mkdir()
    windowless.touch()
    system.platform, system.executable = "win32", str(windowless.with_name("python.exe"))
    autostart_for(Home.locate()).enable()
    assert registry[RUN] == {"recite": f'"{windowless}" -P -m recite start'}


def test_an_entry_disabled_in_task_manager_is_off(system, registry):
    system.platform = "win32"
    entry = autostart_for(Home.locate())
    entry.enable()
    registry[APPROVED] = {"recite": b"\x03" + bytes(11)}
    assert not entry.is_enabled()
    entry.enable()
    assert entry.is_enabled()


def test_a_command_too_long_for_windows_is_refused(system, registry, tmp_path):
    system.platform = "win32"
    with pytest.raises(DesktopError, match="shorter path"):
        autostart_for(Home.at(tmp_path / ("deep/" * 60))).enable()
    assert not registry
