"""The daemon's handle on the encoder worker."""

import base64
import json
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from recite.errors import ModelError
from recite.models.pins import EMBEDDER

log = logging.getLogger(__name__)

Vectors = NDArray[np.float32]
T = TypeVar("T")

_IDLE_SECONDS = 300.0
_SILENCE_SECONDS = 90.0
_RETRY_SECONDS = 300.0
# Both libraries report their use to their makers unless told otherwise before they are imported.
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class EncoderStatus:
    state: Literal["starting", "downloading", "ready", "failed"]
    done: int = 0
    total: int = 0
    """Bytes of the file that is being downloaded."""
    problem: str | None = None


class Encoder:
    """Starts the worker when there is something to embed, and ends it when there has not been."""

    pin = EMBEDDER

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self.status = EncoderStatus("starting")
        self._monotonic = monotonic
        self._lock = threading.Lock()
        self._not_loading = threading.Event()
        self._not_loading.set()
        self._worker: subprocess.Popen[str] | None = None
        self._last_used = monotonic()

    def prepare(self, *, retry_now: bool = False) -> bool:
        """Make the model usable, downloading it if need be. Returns whether it is."""
        if self.status.state == "failed" and not retry_now and self._unused_for() < _RETRY_SECONDS:
            return False
        if self.status.state != "ready":
            with self._lock:
                if self.status.state == "starting":
                    self._not_loading.clear()
                self._attempt(self._started)
        return self.status.state == "ready"

    def embed(self, texts: Sequence[str]) -> Vectors | None:
        """A unit vector for each text, or None while the model is not to be had."""
        self._not_loading.wait(_SILENCE_SECONDS)  # loading is worth waiting for; a download is not
        if self.status.state != "ready":
            return None
        with self._lock:
            return self._attempt(lambda: self._vectors(texts))

    def compare(self, one: str, other: str) -> float | None:
        """The cosine of two texts' meanings, or None while the model is not to be had."""
        vectors = self.embed([one, other])
        return None if vectors is None else float(vectors[0] @ vectors[1])

    def rest_if_idle(self) -> None:
        if self._unused_for() >= _IDLE_SECONDS and self._lock.acquire(blocking=False):
            try:
                self._end_worker()
            finally:
                self._lock.release()

    def close(self) -> None:
        if worker := self._worker:
            worker.kill()  # frees the lock if a download holds it
        with self._lock:
            self._end_worker()
            self._set(EncoderStatus("failed", problem="Recite is stopping."))

    def _attempt(self, action: Callable[[], T]) -> T | None:
        try:
            return action()
        except ModelError as error:
            log.warning("%s", error)
            self._end_worker()
            self._set(EncoderStatus("failed", problem=str(error)))
            return None
        finally:
            self._last_used = self._monotonic()

    def _started(self) -> "subprocess.Popen[str]":
        if self._worker and self._worker.poll() is None:
            return self._worker
        self._end_worker()
        self._worker = worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "recite.models.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="ascii",
            env=os.environ | _NO_TELEMETRY,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        while progress := _exchange(worker).get("progress"):
            self._set(EncoderStatus("downloading", *progress))
        self._set(EncoderStatus("ready"))
        return worker

    def _vectors(self, texts: Sequence[str]) -> Vectors:
        reply = _exchange(self._started(), {"texts": list(texts)})
        return np.frombuffer(base64.b64decode(reply["vectors"]), np.float32).reshape(len(texts), -1)

    def _end_worker(self) -> None:
        if worker := self._worker:
            self._worker = None
            with suppress(OSError), worker:
                worker.kill()

    def _set(self, status: EncoderStatus) -> None:
        self.status = status
        self._not_loading.set()

    def _unused_for(self) -> float:
        return self._monotonic() - self._last_used


def _exchange(worker: "subprocess.Popen[str]", request: object = None) -> dict[str, Any]:
    """Send a request, if there is one, and read the next line. A silent worker is ended."""
    assert worker.stdin
    assert worker.stdout
    deadline = threading.Timer(_SILENCE_SECONDS, worker.kill)
    deadline.daemon = True
    deadline.start()
    try:
        if request:
            print(json.dumps(request), file=worker.stdin, flush=True)
        reply: dict[str, Any] = json.loads(worker.stdout.readline())
    except (OSError, ValueError) as error:
        raise ModelError(
            "The search model stopped answering while it was being downloaded or run.",
            "Recite will try again by itself; `recite sync` tries now.",
        ) from error
    finally:
        deadline.cancel()
    if "error" in reply:
        raise ModelError(*reply["error"])
    return reply
