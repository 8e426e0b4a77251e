"""What the extraction worker runs. Readers run there so that no file can harm the daemon."""

import logging
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from recite.core.errors import NoteError, remedy_for_library
from recite.notes import heartbeat
from recite.notes.outcome import ReadResult

log = logging.getLogger(__name__)


def extract(reader: str, file: Path, report: Callable[[], None]) -> ReadResult:
    heartbeat.listener.set(report)
    try:
        return ReadResult(result=import_module(reader).extract(file))
    except NoteError as error:
        is_lasting = not _is_circumstance(error.__cause__)
        return ReadResult.refused(error.cause, error.remedy, is_lasting=is_lasting)
    except ImportError as error:
        cause = f"The reader for its format cannot be loaded: {error}."
        return ReadResult.refused(cause, remedy_for_library(error), is_lasting=False)
    except Exception as error:  # parsers raise whatever they like at input they did not foresee
        log.exception("%s failed on %s", reader, file)
        return ReadResult.refused(
            f"Reading it failed ({type(error).__name__}).",
            "Open it and save or export it again.",
            is_lasting=not _is_circumstance(error),
        )


def _is_circumstance(error: BaseException | None) -> bool:
    """Whether the system is at fault. Libraries raise OSError too, but give it no number."""
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and bool(error.errno))
