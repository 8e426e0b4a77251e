"""Running Python in a child process, with caps against accidents. It is no sandbox.

This is not a `Child`: the code gets nothing of Recite's, and its output and its own children are
watched as well.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from recite.core.errors import ReciteError
from recite.system.code_runner.steps import CodeStep, tidy_output

# As isolated as -I, which would also ignore the hash seed, and without any installed package.
_PYTHON = (sys.executable, "-s", "-S", "-P", "-B", "-u", "-X", "utf8")
_CHILD = Path(__file__).with_name("child.py")
_LOOK_EVERY_SECONDS = 0.02


@dataclass(frozen=True)
class RunLimits:
    """What one run may take. Memory and output are in bytes."""

    seconds: int = 5
    memory: int = 512 * 2**20
    output: int = 64 * 2**10


CAPS = RunLimits()


@dataclass(frozen=True)
class RunResult:
    """What a run printed, and why it failed if it did."""

    output: str
    fault: str | None = None
    """Why it did not get through its steps, as a clause: "it raised KeyError on line 2"."""
    failed_at: CodeStep | None = None

    def complaint(self) -> str:
        """Names the test, if it got as far as one."""
        if not (self.failed_at and self.failed_at.is_test):
            return f"The code did not run through: {self.fault}."
        lines = self.failed_at.source.split("\n")
        first, *rest = [each for each in lines if not each.startswith("#")] or lines
        return f"It fails `{first}{' …' if rest else ''}`: {self.fault}."


def run(steps: Sequence[CodeStep], *, hash_seed: int = 0, caps: RunLimits = CAPS) -> RunResult:
    name = "solution" if any(each.is_test for each in steps) else "__main__"
    job = {"name": name, "steps": list(map(asdict, steps)), **asdict(caps)}
    try:
        with tempfile.TemporaryDirectory(prefix="recite-", ignore_cleanup_errors=True) as made:
            folder = Path(made)
            (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
            return _result(folder, steps, _run_within_caps(folder, hash_seed, caps), caps)
    except OSError as error:
        raise ReciteError(
            f"Python could not be run: {error}.",
            "Check that there is room in the temporary folder, and try again.",
        ) from error


def _run_within_caps(folder: Path, hash_seed: int, caps: RunLimits) -> str | None:
    """The cap that it went over, if any. Output goes to a file, as a child could hold a pipe."""
    (work := folder / "work").mkdir()
    with (folder / "output").open("wb") as output:
        child = psutil.Popen(
            [*_PYTHON, str(_CHILD), str(folder)],
            cwd=work,
            env=_environment(work, hash_seed),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        deadline = time.monotonic() + caps.seconds
        try:
            while child.poll() is None and os.fstat(output.fileno()).st_size <= caps.output:
                if time.monotonic() > deadline:
                    return f"it was still running after {caps.seconds} s"
                if _memory(child) > caps.memory:
                    return "it used too much memory"
                time.sleep(_LOOK_EVERY_SECONDS)
        finally:
            _end(child)
        is_too_long = os.fstat(output.fileno()).st_size > caps.output
        return "it printed too much" if is_too_long else None


def _environment(work: Path, hash_seed: int) -> dict[str, str]:
    """Nothing of the daemon's, which may hold keys, but what Python needs on Windows."""
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    places = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(work))
    return needed | places | {"PYTHONHASHSEED": str(hash_seed)}


def _memory(child: psutil.Process) -> int:
    try:
        return int(child.memory_info().rss)
    except psutil.Error:
        return 0


def _end(child: psutil.Popen) -> None:
    """With all that it started. One that has left its group is found while its parent lives."""
    family: list[psutil.Process] = []
    if child.poll() is None:
        with suppress(psutil.Error):
            family = [child, *child.children(recursive=True)]
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for zombies
            os.killpg(child.pid, signal.SIGKILL)
    for each in family:
        with suppress(psutil.Error):
            each.kill()
    child.communicate()


def _result(
    folder: Path, steps: Sequence[CodeStep], overrun: str | None, caps: RunLimits
) -> RunResult:
    printed = b""
    with suppress(FileNotFoundError), (folder / "output").open("rb") as file:
        printed = file.read(caps.output)
    output = tidy_output(printed.decode(errors="replace"))
    with suppress(OSError, ValueError):
        if not overrun:
            report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
            fault = report["fault"]
            return RunResult(output, fault, steps[report["step"]] if fault else None)
    reached = None
    with suppress(OSError, ValueError):
        reached = steps[int((folder / "step").read_text(encoding="utf-8"))]
    return RunResult(output, overrun or "it exited before the end", reached)
