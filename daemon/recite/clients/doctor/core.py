"""Checks of what Recite cannot do without."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing

from recite.clients.cli.status import some_of
from recite.clients.doctor.check import Check
from recite.clients.doctor.context import DoctorContext
from recite.core.errors import ConfigError, ReciteError
from recite.core.note import Folder
from recite.notes.courses import with_courses
from recite.notes.folders import notes_folders
from recite.notes.mounts import Mounts
from recite.notes.scanning import scan
from recite.system.child import Child, ChildError, ChildStuckError, Limits
from recite.system.process_lock import ProcessLock

_MODEL_LIMITS = Limits(silent_seconds=180)
_LOW_DISK_BYTES = 200_000_000


def config(context: DoctorContext) -> Iterator[Check]:
    if isinstance(context.settings, ConfigError):
        raise context.settings
    file = context.home.config_file
    yield Check.ok("config", str(file) if file.exists() else f"The defaults, as {file} is absent.")


def storage(context: DoctorContext) -> Iterator[Check]:
    data = context.home.data
    nearest = next(each for each in (data, *data.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        remedy = "Make that place a writable folder, or set RECITE_HOME to one."
        yield Check.failed("storage", f"Recite cannot keep its data in {nearest}.", remedy)
    elif (free := shutil.disk_usage(nearest).free) < _LOW_DISK_BYTES:
        cause = f"The disk that holds {data} has only {free // 10**6} MB free."
        yield Check.warning("storage", cause, "Make room, or answers may fail to be saved.")
    else:
        yield Check.ok("storage", str(data))


def folders(context: DoctorContext) -> Iterator[Check]:
    if isinstance(context.settings, ConfigError):
        cause = "Not checked, since the configuration cannot be read."
        yield Check.warning("folders", cause, "Mend that first.")
    elif followed := with_courses(
        notes_folders(context.settings.notes.folders), context.home.courses
    ):
        mounts = Mounts(context.home.mounts)
        yield from (_folder(each, mounts) for each in followed)
    else:
        remedy = "Run `recite start FOLDER`, or try `recite start --sample`."
        yield Check.failed("folders", "No notes folder is set.", remedy)
    if not context.daemon:
        return
    for folder in context.daemon.folders:
        if folder.polled:
            cause = f"The system gives no file events for {folder.path}, so it is polled."
            remedy = "On Linux, raise fs.inotify.max_user_watches, and start Recite again."
            yield Check.warning("folders", cause, remedy)
    for group in context.daemon.skipped_by_cause:
        yield Check.warning("folders", f"Skipped: {some_of(group.files)}.", group.reason)


def _folder(folder: Folder, mounts: Mounts) -> Check:
    root = folder.root
    if mounts.is_missing(folder):
        remedy = "Plug in its drive or, if it has moved, `recite start` it there. History is kept."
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


def daemon(context: DoctorContext) -> Iterator[Check]:
    lock = ProcessLock(context.home, "daemon")
    if isinstance(context.status, ReciteError):
        raise context.status
    if context.status:
        yield Check.ok("daemon", f"Running at {context.status.url}.")
    elif lock.has_crashed():
        remedy = f"Run `recite start`. If it crashes again, see the logs in {context.home.logs}."
        yield Check.failed("daemon", "It ended without being stopped.", remedy)
    elif lock.is_claimed():
        yield Check.warning("daemon", "It is still starting.", "Try again in a minute.")
    else:
        yield Check.warning("daemon", "It is not running.", "Run `recite start`.")


def models_and_servers(context: DoctorContext) -> Iterator[Check]:
    for model in context.daemon.models if context.daemon else ():
        if model.problem:
            yield Check.failed("models", model.problem, "Once that is mended, `recite sync`.")
            break  # without a connection they all fail alike
    remedy = "Try again. If it happens again, reinstall Recite; your history is kept."
    try:
        with closing(Child("recite.clients.doctor.models", _MODEL_LIMITS, is_quiet=True)) as child:
            yield from child.call("checks")
    except ChildStuckError:
        yield Check.failed("models", "The models took too long to load.", remedy)
    except ChildError as error:
        yield Check.failed("models", f"The models' runtime does not work. {error}.", remedy)
