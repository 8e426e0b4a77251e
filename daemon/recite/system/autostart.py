"""Starting Recite at login: an XDG autostart entry, a launchd agent or a Run key."""

import hashlib
import os
import plistlib
import re
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from xml.parsers.expat import ExpatError

import platformdirs

from recite.core.errors import DesktopError
from recite.core.files import write_private
from recite.system.paths import Home

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_APPROVED_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
_RUN_KEY_LIMIT = 260  # Windows ignores a longer command


class Autostart(ABC):
    """The entry that starts Recite at login."""

    @property
    @abstractmethod
    def location(self) -> str:
        """Where the entry is kept, for the student to see."""

    @abstractmethod
    def enable(self) -> None: ...

    @abstractmethod
    def disable(self) -> None: ...

    @abstractmethod
    def is_enabled(self) -> bool: ...

    @abstractmethod
    def program(self) -> str:
        """What an entry that is enabled runs, or "" if that cannot be made out."""

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise DesktopError(
                f"Recite cannot {verb} {self.location}: {reason}.",
                "Check that place, or use your system's own settings for programs at login.",
            ) from error


def autostart_for(home: Home) -> Autostart:
    name, arguments = "recite", home.python_arguments("start")
    if home != Home.usual():
        name += "-" + hashlib.sha256(os.fsencode(home.data)).hexdigest()[:8]

    if sys.platform == "win32":
        import winreg

        return RunKey(name, [_without_console(sys.executable), *arguments], winreg)
    if sys.platform == "darwin":
        agents = Path.home() / "Library" / "LaunchAgents"
        return LaunchAgent(agents / f"local.{name}.plist", [sys.executable, *arguments], home)
    entries = platformdirs.user_config_path("autostart")
    return XdgEntry(entries / f"{name}.desktop", [sys.executable, *arguments])


@dataclass(frozen=True)
class _EntryFile(Autostart):
    file: Path
    command: list[str]

    @property
    def location(self) -> str:
        return str(self.file)

    def enable(self) -> None:
        with self._explained("write"):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            write_private(self.file, self._text())

    def disable(self) -> None:
        with self._explained("remove"):
            self.file.unlink(missing_ok=True)

    def is_enabled(self) -> bool:
        with self._explained("read"):
            return self.file.is_file()

    @abstractmethod
    def _text(self) -> str: ...


class XdgEntry(_EntryFile):
    """A `.desktop` file in a Linux desktop's autostart folder."""

    # A desktop's own settings switch an entry off by adding one of these lines to it.
    _SWITCHED_OFF = re.compile(rb"(?m)^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)")

    def is_enabled(self) -> bool:
        with self._explained("read"):
            return self.file.is_file() and not self._SWITCHED_OFF.search(self.file.read_bytes())

    def program(self) -> str:
        with self._explained("read"):
            line = re.search(r"(?m)^Exec *= *(.*)", self.file.read_text(encoding="utf-8"))
        return _exec_program(line[1]) if line else ""

    def _text(self) -> str:
        return (
            "[Desktop Entry]\n"
            "Type=Application\n"
            "Name=Recite\n"
            "Comment=Short quizzes from your own notes\n"
            f"Exec={' '.join(map(_exec_argument, self.command))}\n"
            "Terminal=false\n"
            "StartupNotify=false\n"
        )


@dataclass(frozen=True)
class LaunchAgent(_EntryFile):
    """A launchd agent, whose complaints are kept among its home's logs."""

    home: Home

    def enable(self) -> None:
        self.home.create()  # so that launchd has the logs folder to write in
        super().enable()

    def program(self) -> str:
        with self._explained("read"), suppress(ExpatError, LookupError, TypeError):
            return str(plistlib.loads(self.file.read_bytes())["ProgramArguments"][0])
        return ""

    def _text(self) -> str:
        agent = {
            "Label": self.file.stem,
            "ProgramArguments": self.command,
            "RunAtLoad": True,
            "StandardErrorPath": str(self.home.logs / "login.stderr"),
            "LimitLoadToSessionType": "Aqua",
            # `start` returns, and launchd would then end the daemon and the tray it left behind.
            "AbandonProcessGroup": True,
            # Anything else has its processor and disk use throttled.
            "ProcessType": "Interactive",
        }
        return plistlib.dumps(agent).decode()


@dataclass(frozen=True)
class RunKey(Autostart):
    """A value under the Run key of the Windows registry."""

    name: str
    command: list[str]
    registry: ModuleType

    @property
    def location(self) -> str:
        return rf"HKEY_CURRENT_USER\{_RUN_KEY}\{self.name}"

    def enable(self) -> None:
        line = subprocess.list2cmdline(self.command)
        if len(line) > _RUN_KEY_LIMIT:
            raise DesktopError(
                f"Windows starts no command longer than {_RUN_KEY_LIMIT} characters at login, "
                f"and Recite's has {len(line)}.",
                "Install Recite, or keep its home, in a folder with a shorter path.",
            )
        registry = self.registry
        with self._explained("write"):
            with registry.CreateKey(registry.HKEY_CURRENT_USER, _RUN_KEY) as key:
                registry.SetValueEx(key, self.name, 0, registry.REG_SZ, line)
            self._delete(_APPROVED_KEY)

    def disable(self) -> None:
        with self._explained("remove"):
            self._delete(_RUN_KEY)
            self._delete(_APPROVED_KEY)

    def is_enabled(self) -> bool:
        with self._explained("read"):
            # Task Manager leaves the Run key alone, and marks a disabled entry with an odd byte.
            approval = self._read(_APPROVED_KEY) or b"\0"
            return self._read(_RUN_KEY) is not None and approval[0] % 2 == 0

    def program(self) -> str:
        with self._explained("read"):
            line = str(self._read(_RUN_KEY) or "")
        return line[1:].partition('"')[0] if line.startswith('"') else line.partition(" ")[0]

    def _read(self, path: str) -> Any:
        registry = self.registry
        with suppress(FileNotFoundError), registry.OpenKey(registry.HKEY_CURRENT_USER, path) as key:
            return registry.QueryValueEx(key, self.name)[0]
        return None

    def _delete(self, path: str) -> None:
        registry = self.registry
        with (
            suppress(FileNotFoundError),
            registry.OpenKey(registry.HKEY_CURRENT_USER, path, 0, registry.KEY_SET_VALUE) as key,
        ):
            registry.DeleteValue(key, self.name)


def _without_console(python: str) -> str:
    windowless = Path(python).with_name("pythonw.exe")
    return str(windowless) if windowless.is_file() else python


def _exec_program(line: str) -> str:
    quoted = re.match(r'"((?:[^"\\]|\\.)*)"', line.replace(r"\\", "\\").replace("%%", "%"))
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else line.partition(" ")[0]


def _exec_argument(argument: str) -> str:
    """Quote for an `Exec` line, which is unescaped twice: as a string, then as a command."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    quoted = '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"'
    return quoted.translate(
        str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%"})
    )
