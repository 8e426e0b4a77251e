"""The doctor's checks. None of them starts the daemon, or changes anything."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from recite import config, window
from recite.client import Client
from recite.config import Config
from recite.errors import ConfigError, ReciteError
from recite.notes.folders import notes_folders, scan
from recite.notes.note import Folder
from recite.paths import Home
from recite.service.autostart import autostart_for
from recite.service.checks import Check
from recite.service.presence import Presence

_DAEMON_SECONDS = 15.0
_MODELS_SECONDS = 180.0
_LOW_DISK_BYTES = 200_000_000


@dataclass(frozen=True)
class Patient:
    home: Home
    settings: Config | ConfigError
    status: dict[str, Any] | ReciteError | None
    """What the daemon said, or why it said nothing. None when it is not running."""
    tray: dict[str, Any] | None

    def daemon_says(self, field: str) -> Any:
        return self.status[field] if isinstance(self.status, dict) else None


def examine(home: Home) -> list[Check]:
    patient = Patient(home, _settings(home), _status(home), Presence(home, "tray").card())
    return [found for name, check in _CHECKS.items() for found in _guarded(name, check, patient)]


def _config(patient: Patient) -> Iterator[Check]:
    if isinstance(patient.settings, ConfigError):
        raise patient.settings
    file = patient.home.config_file
    yield Check.ok("config", str(file) if file.exists() else f"The defaults, as {file} is absent.")


def _storage(patient: Patient) -> Iterator[Check]:
    data = patient.home.data
    nearest = next(each for each in (data, *data.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        remedy = "Make that place a writable folder, or set RECITE_HOME to one."
        yield Check.failed("storage", f"Recite cannot keep its data in {nearest}.", remedy)
    elif (free := shutil.disk_usage(nearest).free) < _LOW_DISK_BYTES:
        cause = f"The disk that holds {data} has only {free // 10**6} MB free."
        yield Check.warning("storage", cause, "Make room, or answers may fail to be saved.")
    else:
        yield Check.ok("storage", str(data))


def _folders(patient: Patient) -> Iterator[Check]:
    if isinstance(patient.settings, ConfigError):
        cause = "Not checked, since the configuration cannot be read."
        yield Check.warning("folders", cause, "Mend that first.")
    elif folders := notes_folders(patient.settings.notes.folders):
        yield from map(_folder, folders)
    else:
        remedy = "Run `recite start FOLDER`, or try `recite start --sample`."
        yield Check.failed("folders", "No notes folder is set.", remedy)
    if skipped := patient.daemon_says("skipped"):
        cause = f"Files that were skipped: {len(skipped)}."
        yield Check.warning("folders", cause, "`recite status` gives the reason for each.")


def _folder(folder: Folder) -> Check:
    root = folder.root
    if not folder.is_present():
        remedy = "Plug in its drive or, if it has moved, correct notes.folders. History is kept."
        return Check.failed("folders", f"{root} is missing.", remedy)
    try:
        os.scandir(root).close()
    except OSError as error:
        remedy = "Check its permissions. On macOS, look under Privacy & Security as well."
        return Check.failed("folders", f"{root} cannot be read: {error.strerror}.", remedy)
    if all(entry.problem for entry in scan(folder)):
        remedy = "Put notes in it: Markdown, text, PDF, Word and more."
        return Check.warning("folders", f"{root} has nothing that Recite can read.", remedy)
    return Check.ok("folders", str(root))


def _daemon(patient: Patient) -> Iterator[Check]:
    presence = Presence(patient.home, "daemon")
    if isinstance(patient.status, ReciteError):
        raise patient.status
    if patient.status:
        yield Check.ok("daemon", f"Running at {patient.status['url']}.")
    elif presence.has_crashed():
        remedy = f"Run `recite start`. If it crashes again, see the logs in {patient.home.logs}."
        yield Check.failed("daemon", "It ended without being stopped.", remedy)
    elif presence.is_claimed():
        yield Check.warning("daemon", "It is still starting.", "Try again in a minute.")
    else:
        yield Check.warning("daemon", "It is not running.", "Run `recite start`.")


def _models_and_ollama(patient: Patient) -> Iterator[Check]:
    for model in patient.daemon_says("models") or ():
        if model["problem"]:
            yield Check.failed("models", model["problem"], "Once that is mended, `recite sync`.")
            break  # without a connection they all fail alike
    remedy = "Try again. If it happens again, reinstall Recite; your history is kept."
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", "recite.service.model_checks"],
            env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_MODELS_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        yield Check.failed("models", "The models took too long to load.", remedy)
    except subprocess.CalledProcessError as error:
        *_, last_words = f"It ended with code {error.returncode}.\n{error.stderr}".splitlines()
        yield Check.failed("models", f"The models' runtime does not work. {last_words}", remedy)
    else:
        yield from (Check(**each) for each in json.loads(child.stdout.splitlines()[-1]))


def _tray(patient: Patient) -> Iterator[Check]:
    if patient.tray:
        yield from _limits(patient.tray, "tray") or [Check.ok("tray", "The icon is showing.")]
    elif window.has_desktop():
        remedy = f"Run `recite start`. If it does not appear, see the logs in {patient.home.logs}."
        yield Check.warning("tray", "It is not running.", remedy)
    else:
        remedy = "Run `recite start` on a desktop, or use `recite quiz` here."
        yield Check.warning("tray", "There is no display here.", remedy)


def _notifications(patient: Patient) -> Iterator[Check]:
    settings, tray = patient.settings, patient.tray
    reasons = _limits(tray, "notifications") if tray else []
    offers = settings.notifications if isinstance(settings, Config) else Config().notifications
    for is_so, cause, remedy in (
        (not tray, "They come from the tray, which is not running.", "See the tray's remedy."),
        (tray and tray["do_not_disturb"], "Do not disturb is on.", "They wait until it is off."),
        (patient.daemon_says("paused"), "Recite is paused.", "Choose Resume in the icon's menu."),
        (not offers.enabled, "Quizzes are never offered.", "Set notifications.enabled = true."),
        (not offers.days, "No day is chosen for them.", "Add days to notifications.days."),
    ):
        if is_so:
            reasons.append(Check.warning("notifications", cause, remedy))
    yield from reasons or [Check.ok("notifications", "This desktop can show them.")]


def _autostart(patient: Patient) -> Iterator[Check]:
    entry, remedy = autostart_for(patient.home), "Run `recite autostart on`."
    if not entry.is_enabled():
        yield Check.warning("autostart", "Recite does not start at login.", remedy)
    elif not shutil.which(program := entry.program()):
        cause = f"{entry.location} starts {program or 'a program'} at login, which is not there."
        yield Check.failed("autostart", cause, remedy)
    else:
        yield Check.ok("autostart", f"Recite starts at login, from {entry.location}.")


_Examination = Callable[[Patient], Iterator[Check]]
_CHECKS: dict[str, _Examination] = {
    "config": _config,
    "storage": _storage,
    "folders": _folders,
    "daemon": _daemon,
    "models": _models_and_ollama,
    "tray": _tray,
    "notifications": _notifications,
    "autostart": _autostart,
}


def _guarded(name: str, check: _Examination, patient: Patient) -> Iterator[Check]:
    """One check that breaks down must not hide the rest."""
    try:
        yield from check(patient)
    except ReciteError as error:
        yield Check.of(name, error)
    except OSError as error:
        yield Check.failed(
            name, f"{error}.", "Check that the path exists, and that you may use it."
        )


def _limits(tray: dict[str, Any], of: str) -> list[Check]:
    return [
        Check.warning(of, one["cause"], one["remedy"]) for one in tray["limits"] if one["of"] == of
    ]


def _settings(home: Home) -> Config | ConfigError:
    try:
        return config.load(home.config_file)
    except ConfigError as error:
        return error


def _status(home: Home) -> dict[str, Any] | ReciteError | None:
    client = Client.find(home)
    try:
        return client.get("status", timeout=_DAEMON_SECONDS) if client else None
    except ReciteError as error:
        return error
