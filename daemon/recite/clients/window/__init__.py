"""Opening one of Recite's pages in a window, and a folder in the file manager."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from recite.clients.window.redirect import redirect_to
from recite.core.errors import DesktopError
from recite.system.programs import opens, starts

_WIDTH, _HEIGHT = 760, 820

_LINUX_CHROMIUMS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "brave-browser",
    "brave",
    "microsoft-edge",
    "vivaldi",
)
_MACOS_CHROMIUMS = ("Google Chrome", "Chromium", "Brave Browser", "Microsoft Edge", "Vivaldi")
_WINDOWS_CHROMIUMS = {
    "chrome": "Google/Chrome",
    "brave": "BraveSoftware/Brave-Browser",
    "vivaldi": "Vivaldi",
    "msedge": "Microsoft/Edge",  # last, because everyone has it whether they chose it or not
}
_CHROMIUMS = {*_LINUX_CHROMIUMS, *_MACOS_CHROMIUMS, *_WINDOWS_CHROMIUMS}
_TERMINAL_BROWSERS = {"browsh", "elinks", "links", "links2", "lynx", "w3m", "www-browser"}


def has_desktop() -> bool:
    """Whether a window opened from this process would appear in front of the student."""
    if sys.platform == "win32" or sys.platform == "darwin":
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_window(url: str) -> None:
    """Show a page: in `$BROWSER`, else in a window without tabs, else in the default browser.

    The address signs in whoever uses it first, so no program gets it as an argument.
    """
    if any(starts(command) for command in _chosen_browsers(url)):
        return
    if not has_desktop():
        raise DesktopError(
            "There is no desktop here to open a window on.",
            "Use `recite quiz` and `recite digest` in the terminal.",
        )
    for browser in _installed_chromiums():
        if starts([browser, *_app_mode(redirect_to(url, [browser]))]):
            return
    if not opens(redirect_to(url)):
        raise DesktopError(
            "Recite found no web browser that would open its window.",
            "Install one or name it in BROWSER, or use `recite quiz` in the terminal.",
        )


def _chosen_browsers(url: str) -> Iterator[list[str]]:
    """The commands that `$BROWSER` lists, where `%s` stands for the address."""
    for choice in os.environ.get("BROWSER", "").split(os.pathsep):
        words = _words(choice)
        if not words:
            continue
        name = PureWindowsPath(words[0]).stem  # this flavour of path knows both separators
        if name in _TERMINAL_BROWSERS:
            continue
        file = redirect_to(url, words)
        if "%s" in choice:
            yield [word.replace("%s", file) for word in words]
        else:
            yield [*words, *(_app_mode(file) if name in _CHROMIUMS else [file])]


def _words(command: str) -> list[str]:
    if shutil.which(command):
        return [command]  # a path with spaces or backslashes, left unquoted
    try:
        return shlex.split(command)
    except ValueError:
        return []


def _installed_chromiums() -> Iterator[str]:
    places: list[str]
    if sys.platform == "win32":
        places = [
            str(Path(root, vendor, "Application", f"{name}.exe"))
            for name, vendor in _WINDOWS_CHROMIUMS.items()
            for variable in ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)")
            if (root := os.environ.get(variable))
        ]
    elif sys.platform == "darwin":
        places = [
            str(root / "Applications" / f"{name}.app" / "Contents" / "MacOS" / name)
            for name in _MACOS_CHROMIUMS
            for root in (Path.home(), Path("/"))
        ]
    else:
        places = list(_LINUX_CHROMIUMS)
    return filter(None, map(shutil.which, places))


def _app_mode(url: str) -> list[str]:
    flags = [f"--app={url}", f"--window-size={_WIDTH},{_HEIGHT}", "--no-first-run"]
    if sys.platform == "linux" and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium refuses to run as root with its sandbox
    return flags
