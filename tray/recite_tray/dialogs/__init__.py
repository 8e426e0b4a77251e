"""Pop-ups as dialogs, which need no notification server, permission or signed application.

A child process draws each one. It reads `{title, body, buttons, insistent, tray}` as JSON from its
standard input, so a note's text is never part of a script or a command line. It prints the label of
the button that was pressed.
"""

import json
import logging
import os
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from recite_tray.actions import Choose
from recite_tray.popups import Popup

_log = logging.getLogger(__name__)

TK = sys.executable, "-P", str(Path(__file__).with_name("tk.py"))
OSASCRIPT = "osascript", "-l", "JavaScript", str(Path(__file__).with_name("macos.js"))


@dataclass(frozen=True)
class _OpenDialog:
    """A pop-up, and the process that is showing it."""

    popup: Popup
    process: "subprocess.Popen[bytes]"


class Dialogs:
    """Shows one dialog at a time, which stays until it is answered, replaced or closed."""

    def __init__(self, command: tuple[str, ...], choose: Choose) -> None:
        self._command = command
        self._choose = choose
        self._open: _OpenDialog | None = None

    def show(self, popup: Popup, *, insistent: bool) -> None:
        """An insistent dialog makes a sound, and on macOS takes the focus."""
        self.close()
        try:
            process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._do_without(popup, str(error))
            return
        self._open = _OpenDialog(popup, process)
        arguments = self._open, _request(popup, insistent=insistent)
        threading.Thread(target=self._await_answer, args=arguments, daemon=True).start()

    def close(self) -> None:
        dialog, self._open = self._open, None
        if dialog:
            dialog.process.kill()

    def close_offer(self) -> None:
        if self._open and self._open.popup.kind in ("quiz", "digest"):
            self.close()

    def _await_answer(self, dialog: _OpenDialog, request: bytes) -> None:
        answer, complaint = dialog.process.communicate(request)
        if action := dialog.popup.action_of(answer.decode(errors="replace").strip()):
            self._choose(action)
        elif dialog.process.returncode and dialog is self._open:
            self._do_without(dialog.popup, complaint.decode(errors="replace").strip())

    def _do_without(self, popup: Popup, reason: str) -> None:
        """An offer opens its page instead. A problem does not, as that may be what failed."""
        _log.warning("No dialog was shown: %s", reason)
        if popup.click and popup.kind != "problem":
            self._choose(popup.click)


def _request(popup: Popup, *, insistent: bool) -> bytes:
    request = {
        "title": popup.title,
        "body": popup.body,
        "buttons": [*(button.label for button in popup.buttons), "Close"],
        "insistent": insistent,
        "tray": os.getpid(),
    }
    return json.dumps(request).encode()
