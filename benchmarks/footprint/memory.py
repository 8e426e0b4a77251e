"""The most memory that all of Recite's processes hold together, in its two heaviest moments."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

import psutil
from bench import Bench, Daemon, Figure, running, wait_for

from recite.clients import launch
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock

_SAMPLE_SECONDS = 0.05
_MOST_INDEXING_MB, _MOST_PREPARING_MB = 1000, 1500


def indexing_memory(bench: Bench) -> list[Figure]:
    """A first start, until every passage has its vector. Questions are written meanwhile."""
    peaks = {}
    for size in bench.sizes:
        with bench.empty_home(bench.notes(size)) as home, running(home) as daemon:
            peaks[size] = _peak(daemon, partial(_await_index, daemon))
    return [megabytes("peak memory while indexing", peaks, _MOST_INDEXING_MB)]


def preparing_memory(bench: Bench) -> list[Figure]:
    """A first start with empty caches, until every model has been downloaded and prepared."""
    size = bench.sizes[0]
    with bench.empty_home(bench.notes(size)) as home:
        caches = {
            each: str(home.data.with_name(each)) for each in ("HF_HUB_CACHE", "HF_ASSETS_CACHE")
        }
        with running(home, **caches) as daemon:
            peak = _peak(daemon, lambda: wait_for(lambda: _has_models(daemon), every=1))
    return [megabytes("peak memory while first preparing models", {size: peak}, _MOST_PREPARING_MB)]


def megabytes(measure: str, values: dict[int, float], limit: int) -> Figure:
    shown = {size: f"{value:.0f} MB" for size, value in values.items()}
    return Figure(measure, shown, f"under {limit:,} MB", max(values.values()) < limit)


def resident(processes: Iterable[psutil.Process]) -> float:
    """In megabytes. A library that two of them share is counted twice."""
    total = 0
    for each in processes:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 1e6


def started_tray(home: Home) -> psutil.Process:
    """It shows no icon where there is no desktop, and is then a little smaller."""
    launch.start_tray(home)
    return psutil.Process(ProcessLock(home, "tray").pid())


def _peak(daemon: Daemon, work: Callable[[], object]) -> float:
    tray, peak = started_tray(daemon.home), 0.0
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not wait([working], _SAMPLE_SECONDS).done:
            peak = max(peak, resident([tray, *daemon.family()]))
        working.result()
    return peak


def _await_index(daemon: Daemon) -> None:
    wait_for(lambda: not daemon.status["activities"], every=1)
    daemon.client.post("sync", timeout=None)  # the table is tidied after its last vector


def _has_models(daemon: Daemon) -> bool:
    models = daemon.status["models"]
    if problems := [each["problem"] for each in models if each["problem"]]:
        raise RuntimeError(problems[0])
    return all(each["state"] == "ready" for each in models)
