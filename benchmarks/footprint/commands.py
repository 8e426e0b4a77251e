"""How long `recite status` takes, against starting Python to do nothing."""

import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from bench import Bench, Daemon, Figure, environment

_ROUNDS = 21
_MOST_TIMES = 10


def status(bench: Bench) -> list[Figure]:
    times = {}
    for size in bench.sizes:
        with bench.daemon(size) as daemon:
            times[size] = _times(daemon)
    values = {
        size: f"{ours / bare:.1f} times ({ours * 1000:.0f} ms)"
        for size, (ours, bare) in times.items()
    }
    is_met = all(ours <= _MOST_TIMES * bare for ours, bare in times.values())
    measure = "`recite status`, against `python -c pass`"
    return [Figure(measure, values, f"at most {_MOST_TIMES} times", is_met)]


def _times(daemon: Daemon) -> tuple[float, float]:
    """The median of each. They take turns, so that both meet the same machine."""
    # An installed Recite is compiled, which a checkout may not be.
    variables = environment(daemon.home) | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(daemon.home.data.with_name("bytecode")),
    }

    def timed(*command: str | Path) -> float:
        began = time.perf_counter()
        subprocess.run(command, env=variables, check=True, capture_output=True)
        return time.perf_counter() - began

    recite = shutil.which("recite", path=sysconfig.get_path("scripts")) or "recite"
    pairs = [(timed(recite, "status"), timed(sys.executable, "-c", "pass")) for _ in range(_ROUNDS)]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    return ours, bare
