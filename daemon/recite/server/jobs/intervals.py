"""Repeating jobs at intervals that hold when the clock is set forward or back.

APScheduler goes by the wall clock. Left alone, it would step through every run of a year that the
clock skipped, and run nothing for a year after the clock was put right.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger

_CHECK_SECONDS = 10.0


class _FromNow(IntervalTrigger):  # type: ignore[misc]
    """Counts each interval from the present, so no runs are ever missed."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + timedelta(seconds=self.interval_length)


class Intervals:
    """A scheduler of repeating jobs."""

    def __init__(self) -> None:
        self._scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
        )

    def repeat(self, name: str, action: Callable[[], None], every: timedelta) -> None:
        self._scheduler.add_job(action, _trigger(every), id=name, name=name)

    def change(self, name: str, every: timedelta) -> None:
        if (job := self._scheduler.get_job(name)) and every != job.trigger.interval:
            job.reschedule(_trigger(every))

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = threading.Event()
        checker = threading.Thread(target=self._check, args=[stopping], name="clock", daemon=True)
        self._scheduler.start()
        checker.start()
        try:
            yield
        finally:
            stopping.set()
            checker.join()
            self._scheduler.shutdown()

    def _check(self, stopping: threading.Event) -> None:
        """A job that is further off than its interval was planned before the clock went back."""
        while not stopping.wait(_CHECK_SECONDS):
            for job in self._scheduler.get_jobs():
                if job.next_run_time > (now := datetime.now(UTC)) + job.trigger.interval:
                    job.modify(next_run_time=now)


def _trigger(every: timedelta) -> _FromNow:
    return _FromNow(seconds=every.total_seconds(), timezone=UTC)
