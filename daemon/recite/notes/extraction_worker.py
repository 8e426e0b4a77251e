"""What the extraction worker runs. Readers run there so that no file can harm the daemon."""

import logging
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from recite.core.document import Document
from recite.core.errors import NoteError, UnreachableNoteError, remedy_for_library
from recite.notes import heartbeat

log = logging.getLogger(__name__)


def extract(reader: str, file: Path, report: Callable[[], None]) -> Document:
    heartbeat.listener.set(report)
    try:
        document: Document = import_module(reader).extract(file)
    except NoteError as error:
        raise _kind(error.__cause__)(error.cause, error.remedy) from error
    except ImportError as error:
        cause = f"The reader for its format cannot be loaded: {error}."
        raise UnreachableNoteError(cause, remedy_for_library(error)) from error
    except Exception as error:  # parsers raise whatever they like at input they did not foresee
        log.exception("%s failed on %s", reader, file)
        cause = f"Reading it failed ({type(error).__name__})."
        raise _kind(error)(cause, "Open it and save or export it again.") from error
    return document


def _kind(error: BaseException | None) -> type[NoteError]:
    """By whether the system is at fault. Libraries raise OSError too, but give it no number."""
    may_pass = isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno)
    return UnreachableNoteError if may_pass else NoteError
