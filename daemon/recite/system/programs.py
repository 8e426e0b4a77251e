"""Running other programs. No argument ever passes through a shell."""

import os
import subprocess
import sys
import threading
from typing import Any

# A program that cannot open something says so at once; one that can may stay for hours.
_FAILS_WITHIN_SECONDS = 1.0

_DETACHED: dict[str, Any]
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _DETACHED = {"start_new_session": True}


def spawn(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a program that outlives this process and its terminal."""
    options.setdefault("stderr", subprocess.DEVNULL)
    child = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, **_DETACHED, **options
    )
    # Or a caller that lives long, like the tray, would collect zombies.
    threading.Thread(target=child.wait, name="reaper", daemon=True).start()
    return child


def starts(command: list[str], **options: Any) -> bool:
    """Start a program and leave it running. False if it is missing or gave up at once."""
    try:
        return spawn(command, **options).wait(_FAILS_WITHIN_SECONDS) == 0
    except OSError:
        return False
    except subprocess.TimeoutExpired:
        return True


def output_of(command: list[str], seconds: float = 2.0) -> str:
    """What a short query prints. Nothing if the program is missing, fails or takes longer."""
    quiet = subprocess.DEVNULL
    try:
        said = subprocess.check_output(command, stdin=quiet, stderr=quiet, timeout=seconds)
    except (OSError, subprocess.SubprocessError):
        return ""
    return said.decode(errors="replace").strip()


def opens(target: str) -> bool:
    """Hand a file, a folder or an address to the program that the system has for it."""
    if sys.platform == "win32":
        try:
            os.startfile(target)
        except OSError:
            return False
        return True
    if sys.platform == "darwin":
        return starts(["open", target])
    # Left to choose, xdg-open ends on a terminal browser, which would use up a link unseen.
    return starts(["xdg-open", target], env={**os.environ, "BROWSER": "x-www-browser:firefox"})
