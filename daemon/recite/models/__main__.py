"""`python -m recite.models NAME` is the worker for one model.

It reads one JSON request a line and answers each with one line, after any number of progress
lines. It ends when its input closes, which is also what happens if the daemon dies.
"""

import json
import os
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from recite.core.errors import ModelError
from recite.models.pins import PINS, Pin
from recite.models.runtime import RuntimeUnusableError, require_runtime, runtime_failure

if TYPE_CHECKING:
    from recite.models.network import Network


def serve(pin: Pin, requests: TextIO, replies: TextIO) -> None:
    def send(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        task = getattr(_load(pin, lambda done, total: send(progress=[done, total])), pin.task)
    except ModelError as error:
        send(error=[error.cause, error.remedy], is_lasting=isinstance(error, RuntimeUnusableError))
        return
    send(result="ready")
    for line in requests:
        send(result=task(**json.loads(line)))


def _load(pin: Pin, report: Callable[[int, int], None]) -> "Network":
    """Without touching the network, unless the model is absent or damaged."""
    require_runtime()
    from recite.models.network import Network

    # Marks a copy that did not load even when it was new, so that another would do no better.
    never_loaded = pin.folder / "never-loaded"
    if pin.folder.exists() and not never_loaded.exists():
        with suppress(Exception):  # the tokenizer and the runtime raise types of their own
            return Network(pin)
        shutil.rmtree(pin.folder, ignore_errors=True)
    if not pin.folder.exists():
        from recite.models.preparing import prepare  # slow, and needed once

        prepare(pin, report)
    try:
        network = Network(pin)
    except Exception as error:
        never_loaded.touch()
        raise runtime_failure(error) from error
    never_loaded.unlink(missing_ok=True)
    return network


signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the daemon, which then ends this
# Whatever a library prints must not end up among the replies.
with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii") as channel:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    serve(PINS[sys.argv[1]], sys.stdin, channel)
