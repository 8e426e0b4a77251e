"""The encoder worker: a child process, so that its memory really returns when it exits.

It reads one JSON request a line and answers each with one line, after any number of progress
lines. It ends when its input closes, which is also what happens if the daemon dies.
"""

import base64
import json
import os
import sys
from typing import TextIO

from recite.errors import ModelError
from recite.models import embedder
from recite.models.pins import EMBEDDER


def serve(requests: TextIO, replies: TextIO) -> None:
    def send(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        model = embedder.load(EMBEDDER, lambda done, total: send(progress=[done, total]))
    except ModelError as error:
        send(error=[error.cause, error.remedy])
        return
    send(ready=True)
    for line in requests:
        vectors = model.embed(json.loads(line)["texts"])
        send(vectors=base64.b64encode(vectors.tobytes()).decode())


if __name__ == "__main__":
    # Whatever a library prints must not end up among the replies.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii") as channel:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        serve(sys.stdin, channel)
