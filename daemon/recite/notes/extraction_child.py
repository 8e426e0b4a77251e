"""The daemon's handle on one extraction worker, which holds it to its time and memory."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from recite.notes.outcome import Outcome

_TICK_SECONDS = 0.1
# ONNX Runtime, on which OCR runs, reports its use to its makers unless it is told not to.
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}
_SPLIT_IT = "Export it again, or split it into smaller files."


@dataclass(frozen=True)
class Caps:
    silent_seconds: float = 120
    """For one page, or a whole file without pages. OCR of a dense page takes 10 to 25."""
    memory_mb: int = 2500
    """OCR, the hungriest reader, peaks near 1,000."""


class ChildLostError(Exception):
    """The worker died or broke a cap, and is of no further use."""

    def __init__(self, cause: str, remedy: str = _SPLIT_IT, *, is_lasting: bool = True) -> None:
        super().__init__(cause)
        self.outcome = Outcome.refused(cause, remedy, is_lasting=is_lasting)


class ChildStuckError(ChildLostError):
    """The worker made no progress in the time allowed."""


class Child:
    def __init__(self, caps: Caps) -> None:
        self._caps = caps
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "recite.notes.extraction_worker", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _NO_TELEMETRY,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._worker: psutil.Process | None = None
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        # Windows cannot wait on a pipe with a timeout, but it can on a queue.
        self._listener = threading.Thread(target=self._listen, name="extraction", daemon=True)
        self._listener.start()

    def extract(self, reader: str, file: Path) -> Outcome:
        assert self._popen.stdin
        self._worker = self._worker or self._greeted()
        request = json.dumps({"reader": reader, "file": str(file)})
        try:
            self._popen.stdin.write(f"{request}\n".encode())
            self._popen.stdin.flush()
            while (line := self._next_line(self._worker)).isspace():
                pass
            return Outcome.model_validate_json(line)
        except (OSError, ValueError, psutil.Error) as error:
            raise ChildLostError("Its reader crashed on it.") from error

    def kill(self) -> None:
        """May be called from any thread."""
        self._popen.kill()

    def close(self) -> None:
        self.kill()
        self._listener.join()
        with suppress(OSError), self._popen:
            pass

    def _listen(self) -> None:
        assert self._popen.stdout
        for line in self._popen.stdout:
            self._lines.put(line)
        self._lines.put(b"")

    def _greeted(self) -> psutil.Process:
        """In a virtual environment on Windows, the process that was started is only a launcher."""
        try:
            return psutil.Process(int(self._lines.get(timeout=Caps.silent_seconds)))
        except (Empty, ValueError, psutil.Error) as error:
            raise ChildLostError(
                "The process that reads it did not start.",
                "See Recite's log for the reason.",
                is_lasting=False,
            ) from error

    def _next_line(self, worker: psutil.Process) -> bytes:
        """Counts ticks rather than reading a clock, which would run on while a laptop sleeps."""
        patience = self._caps.silent_seconds
        worked_before = _seconds_worked(worker)
        for _ in range(round(patience / _TICK_SECONDS)):
            if worker.memory_info().rss > self._caps.memory_mb * 1_000_000:
                raise ChildLostError(f"It needs more than {self._caps.memory_mb:,} MB of memory.")
            with suppress(Empty):
                return self._lines.get(timeout=_TICK_SECONDS)
        # A worker that hardly ran was kept waiting by a slow drive or a busy machine.
        was_at_work = _seconds_worked(worker) - worked_before > patience / 4
        cause = f"Reading it made no progress for {patience:g} seconds."
        raise ChildStuckError(cause, is_lasting=was_at_work)


def _seconds_worked(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
