"""The child process in which extracting readers run, so that no file can harm the daemon.

Its first line is its process id. It then reads one JSON request a line, and answers each with
one line, after an empty line for each heartbeat. It ends when the daemon does.
"""

import json
import logging
import os
import signal
import sys
import threading
import time
from importlib import import_module
from pathlib import Path
from typing import TextIO

import psutil

from recite.core.errors import NoteError, remedy_for_library
from recite.notes import heartbeat
from recite.notes.outcome import Outcome
from recite.system import priority

log = logging.getLogger(__name__)


def serve(requests: TextIO, replies: TextIO) -> None:
    def send(line: object = "") -> None:
        print(line, file=replies, flush=True)

    heartbeat.listener.set(send)
    send(os.getpid())
    for line in requests:
        request = json.loads(line)
        send(_attempt(request["reader"], Path(request["file"])).model_dump_json())


def _attempt(reader: str, file: Path) -> Outcome:
    try:
        return Outcome(result=import_module(reader).extract(file))
    except NoteError as error:
        is_lasting = not _is_circumstance(error.__cause__)
        return Outcome.refused(error.cause, error.remedy, is_lasting=is_lasting)
    except ImportError as error:
        cause = f"The reader for its format cannot be loaded: {error}."
        return Outcome.refused(cause, remedy_for_library(error), is_lasting=False)
    except Exception as error:  # parsers raise whatever they like at input they did not foresee
        log.exception("%s failed on %s", reader, file)
        return Outcome.refused(
            f"Reading it failed ({type(error).__name__}).",
            "Open it and save or export it again.",
            is_lasting=not _is_circumstance(error),
        )


def _is_circumstance(error: BaseException | None) -> bool:
    """Whether the system is at fault. Libraries raise OSError too, but give it no number."""
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and bool(error.errno))


def _end_with(daemon: psutil.Process) -> None:
    """A reader that is stuck would never notice that its input has closed."""
    while daemon.is_running():
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the daemon, which then ends this
    priority.lower(os.getpid())
    threading.Thread(target=_end_with, args=[psutil.Process(int(sys.argv[1]))], daemon=True).start()
    # Whatever a library prints must not end up among the replies.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8") as channel:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        serve(sys.stdin, channel)
