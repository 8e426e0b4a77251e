"""Failures a student can act on. Each one says what happened and what to do next."""


class ReciteError(Exception):
    """A failure that the student is told of: its cause, and what to do about it."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


class ConfigError(ReciteError):
    """The configuration cannot be used as written."""


class NoteError(ReciteError):
    """A file or folder of notes cannot be read."""


class UnreachableNoteError(NoteError):
    """The fault is not in the file's content, so it may pass with no change to the file."""


class ModelError(ReciteError):
    """A model is missing, refused, unreachable or too slow."""


class UnusableReplyError(ModelError):
    """A language model replied, but not in the form that was asked for."""

    def __init__(self, cause: str, remedy: str, reply: str = "") -> None:
        super().__init__(cause, remedy)
        self.reply = reply


class StorageError(ReciteError):
    """Recite's own data cannot be read or written."""


class DamageError(StorageError):
    """A database or a backup no longer holds what was written to it."""


class RequestError(ReciteError):
    """What was asked for does not exist, or cannot be done as things stand."""


class DaemonError(ReciteError):
    """The daemon cannot be started, reached or stopped."""


class DesktopError(ReciteError):
    """The desktop cannot do what was asked: open a window, say, or start Recite at login."""


def remedy_for_library(error: Exception) -> str:
    """What to do about a library that does not load."""
    # Python's own words on Windows, in any language. They cover a runtime that is too old as well.
    if "DLL load failed" in str(error):
        return (
            "Microsoft's Visual C++ runtime is missing or too old: install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe and then run `recite sync`."
        )
    return "Install Recite again, which keeps your history, and then run `recite sync`."
