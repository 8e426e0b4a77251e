"""Running a table of jobs.

No job is set for a time of day, which would be skipped during sleep and run twice when the clocks
go back. Each compares the clock with what it has stored.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from recite.server.jobs.background import BackgroundJob
from recite.server.jobs.idle import IdleCheck
from recite.server.jobs.intervals import Intervals

_SECONDS_AFTER_CHILDREN = 5.0


@dataclass(frozen=True)
class Every:
    """When a short job runs: at an interval, which may be longer while the daemon is idle."""

    interval: timedelta
    idle: timedelta | None = None


@dataclass(frozen=True)
class Woken:
    """When a long job runs, on a thread of its own: at the start, and whenever it is woken."""

    by: threading.Event = field(default_factory=threading.Event)
    grace: timedelta = timedelta()
    """How long a daemon that is stopping waits for it, before ending the child processes."""
    waits_on_child: bool = False
    """Whether it is waited for after that, since it may not return until they have ended."""


@dataclass(frozen=True)
class Job:
    """A row of the table of jobs."""

    name: str
    when: Every | Woken
    action: Callable[[], None]


class Scheduler:
    """Starts, wakes and stops the jobs of a table."""

    def __init__(self, stopping: threading.Event, idle: IdleCheck) -> None:
        self.idle = idle
        self._stopping = stopping
        self._intervals = Intervals()
        self._timed: dict[str, Every] = {}
        self._background: dict[BackgroundJob, Woken] = {}

    @property
    def problems(self) -> list[str]:
        """Why the latest run of any background job failed."""
        return [each.problem for each in self._background if each.problem]

    def wake_all(self) -> None:
        """Each background job looks for work, and takes up again whatever failed."""
        for job in self._background:
            job.wake()

    def check_idle(self) -> None:
        self.idle.run()
        for name, when in self._timed.items():
            if when.idle:
                self._intervals.change(name, when.idle if self.idle.is_idle else when.interval)

    @contextmanager
    def running(self, jobs: Sequence[Job], end_children: Callable[[], None]) -> Iterator[None]:
        for job in jobs:
            if isinstance(when := job.when, Every):
                self._timed[job.name] = when
                self._intervals.repeat(job.name, job.action, when.interval)
            else:
                self._background[BackgroundJob(job.name, job.action, when.by, self._stopping)] = (
                    when
                )
        try:
            for each in self._background:
                each.start()
            with self._intervals.running():
                yield
        finally:
            self._stop(end_children)

    def _stop(self, end_children: Callable[[], None]) -> None:
        self._stopping.set()
        self.wake_all()
        for job, when in self._background.items():
            job.join(when.grace.total_seconds())
        end_children()
        for job, when in self._background.items():
            if when.waits_on_child:
                job.join(_SECONDS_AFTER_CHILDREN)
