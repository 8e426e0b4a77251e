"""What Recite costs while it is left running.

A student studies for a moment, with the tray running. Ten quiet minutes pass, and the ten after
those are measured. Nothing but the tray calls the daemon meanwhile.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from bench import Bench, Daemon, Figure, wait_for
from memory import megabytes, resident, started_tray

from recite.notes.ignoring import IGNORE_FILE
from recite.notes.sample import install_sample
from recite.server.jobs.changes import sweep_interval

_QUIET_SECONDS = _WATCHED_SECONDS = 600
_SAMPLES = 60
_MOST_SHARE, _MOST_DAEMON_MB, _MOST_TRAY_MB = 0.002, 120, 60


@dataclass(frozen=True)
class _Cost:
    """What one idle daemon takes. Memory is in megabytes."""

    share: float
    """Of a core."""
    daemon: float
    tray: float
    workers_left: int
    workers_woken: int


def idle(bench: Bench) -> list[Figure]:
    with ThreadPoolExecutor() as pool:
        costs = dict(zip(bench.sizes, pool.map(partial(_cost, bench), bench.sizes), strict=True))
    return [
        Figure(
            "idle daemon, share of a core",
            {size: f"{each.share:.2%}" for size, each in costs.items()},
            f"under {_MOST_SHARE:.1%}",
            all(each.share < _MOST_SHARE for each in costs.values()),
        ),
        megabytes("idle daemon", {s: each.daemon for s, each in costs.items()}, _MOST_DAEMON_MB),
        megabytes("idle tray", {s: each.tray for s, each in costs.items()}, _MOST_TRAY_MB),
        Figure(
            "workers while idle, and as a quiz opens",
            {s: f"{each.workers_left}, then {each.workers_woken}" for s, each in costs.items()},
            "none, then some",
            all(each.workers_woken and not each.workers_left for each in costs.values()),
        ),
    ]


def _cost(bench: Bench, size: int) -> _Cost:
    with _after_studying(bench, size) as daemon:
        tray = started_tray(daemon.home)
        time.sleep(_QUIET_SECONDS)
        before, began, samples = daemon.processor_seconds(), time.monotonic(), []
        for _ in range(_SAMPLES):
            time.sleep(_WATCHED_SECONDS / _SAMPLES)
            family = daemon.family()
            samples.append((resident(family), resident([tray]), len(family) - 1))
        share = (daemon.processor_seconds() - before) / (time.monotonic() - began)
        most_daemon, most_tray, left = (max(each) for each in zip(*samples, strict=True))
        share += _share_of_unseen_sweeps(daemon, size)
        daemon.client.post("quiz/next", {"ahead": True})
        time.sleep(1)
        return _Cost(share, most_daemon, most_tray, left, len(daemon.family()) - 1)


@contextmanager
def _after_studying(bench: Bench, size: int) -> Iterator[Daemon]:
    """Every model and library has been loaded, as after a day's use."""
    with bench.daemon(size) as daemon:
        client = daemon.client
        install_sample(daemon.drafts / "Biology")
        job = client.post("jobs", {"count": 10, "subject": "Biology"}, timeout=None)
        wait_for(lambda: client.get(f"jobs/{job['id']}")["done"], every=1)
        for question in client.get("questions")[:5]:
            answer = {"text": "I think that it moves about 3 km per hour"}
            client.post(f"questions/{question['id']}/answer", answer, timeout=None)
        for route in ("search", "ask"):
            client.post(route, {"text": "What does a ribosome do?"}, timeout=None)
        for route in ("mastery", "digest"):
            client.get(route, timeout=None)
        daemon.wait_until_quiet()
        yield daemon


def _share_of_unseen_sweeps(daemon: Daemon, size: int) -> float:
    """A large folder is swept too seldom for the watched minutes to be sure of seeing it."""
    between = sweep_interval(size).total_seconds()
    if between <= _WATCHED_SECONDS:
        return 0
    return daemon.work_for((daemon.drafts / IGNORE_FILE).touch) / between  # which sets off a sweep
