"""The program that a `Child` runs: `python -m recite.system.child_main MODULE PARENT_ID`.

It imports the module and sends its own process id. It then answers each call with a result, a
ReciteError or the text of another failure, after any number of reports of progress.
"""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import BinaryIO

import psutil

from recite.core.errors import ReciteError


def serve(name: str, calls: BinaryIO, replies: BinaryIO) -> None:
    def send(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    @contextmanager
    def sending_errors() -> Iterator[None]:
        try:
            yield
        except ReciteError as error:
            send("error", error)
        except Exception as error:
            send("failure", f"{type(error).__name__}: {error}")
            traceback.print_exc()

    with sending_errors():
        module = import_module(name)
        send("result", os.getpid())
        with suppress(EOFError):
            while True:
                function, arguments, reports = pickle.load(calls)
                options = {"report": lambda *values: send("progress", values)} if reports else {}
                with sending_errors():
                    send("result", getattr(module, function)(*arguments, **options))


def _end_with(parent: psutil.Process) -> None:
    """A function that is stuck would never notice that its input has closed."""
    while parent.is_running():
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this
    threading.Thread(target=_end_with, args=[psutil.Process(int(sys.argv[2]))], daemon=True).start()
    # Whatever a library prints must not end up among the replies.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as channel:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        serve(sys.argv[1], sys.stdin.buffer, channel)
