"""A picture of a PDF's page, drawn in a child process so that no file can harm the daemon."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from pydantic import TypeAdapter, ValidationError

from recite.core.errors import NoteError
from recite.notes.extraction_child import Caps

_CAPS = Caps(silent_seconds=30, memory_mb=1000)
_TICK_SECONDS = 0.1
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Box:
    """In fractions of the picture, from its top left corner."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class PagePicture:
    image: str
    """A `data:` address."""
    boxes: list[Box]
    """Where the quote is printed. There are none on a scan, which has no text to look in."""


def picture_of(file: Path, page: int, quote: str, caps: Caps = _CAPS) -> PagePicture:
    request = json.dumps({"file": str(file), "page": page, "quote": quote}).encode()
    with (
        _ONE_AT_A_TIME,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "recite.notes.pdf_page_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child,
    ):
        try:
            return TypeAdapter(PagePicture).validate_json(_reply(child, request, caps))
        except ValidationError as error:
            cause = f"Page {page} of {file.name} could not be drawn."
            raise NoteError(cause, "Open the file in your PDF reader.") from error
        finally:
            child.kill()


def _reply(child: subprocess.Popen[bytes], request: bytes, caps: Caps) -> bytes:
    """Nothing, if the child fails or breaks a cap."""
    for tick in range(round(caps.silent_seconds / _TICK_SECONDS)):
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(None if tick else request, _TICK_SECONDS)[0]
        if _megabytes_used(child.pid) > caps.memory_mb:
            break
    return b""


def _megabytes_used(pid: int) -> float:
    """With its children, since on Windows the process that was started may be only a launcher."""
    try:
        started = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [started, *started.children()]) / 1e6
    except psutil.Error:
        return 0
