"""The daemon's timed jobs.

They are plain intervals, and each part compares the clock with what it has stored. A job set for
a time of day would be skipped during sleep, and run twice when the clocks go back.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, timedelta

from apscheduler.schedulers.background import BackgroundScheduler

from recite.service.morning import Morning
from recite.service.parts import Parts

_GLANCE = timedelta(seconds=2)
_BREATH = timedelta(seconds=10)
_TICK = timedelta(minutes=1)
_SWEEP = timedelta(minutes=10)
_SLEPT = timedelta(seconds=30)


class Timetable:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._config = parts.config()
        self._last_glance = parts.clock()
        self.morning = Morning(parts)

    def glance(self) -> None:
        """Notice an edited configuration, a folder that came or went, and a wake from sleep."""
        parts, now, config = self._parts, self._parts.clock(), self._parts.config()
        if abs(now - self._last_glance) > _SLEPT:
            self.sweep()
            parts.watcher.follow([])  # a drive that was mounted afresh has lost its watches
            parts.attention.saw_student()
        if config != self._config:
            self.tick()
        self._last_glance, self._config = now, config
        parts.watcher.follow(parts.folders())

    def tick(self) -> None:
        self._parts.preparer.chore.wake()
        self._parts.referee.chore.wake()
        self._parts.indexer.retry()
        self._parts.models.rest_if_idle()
        self._parts.library.rest()
        self._parts.mocks.hand_in_if_over()

    def sweep(self) -> None:
        self._parts.indexer.hint(None)

    def _end_children(self) -> None:
        self._parts.models.close()
        self._parts.library.close()

    @contextmanager
    def running(self) -> Iterator[None]:
        parts = self._parts
        scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
        )
        for job, every in (
            (self.glance, _GLANCE),
            (self.tick, _TICK),
            (self.morning.write_digest, _BREATH),
            (self.sweep, _SWEEP),
        ):
            scheduler.add_job(job, "interval", seconds=every.total_seconds())
        with ExitStack() as stack:
            stack.callback(parts.indexer.stop, self._end_children)
            stack.callback(parts.preparer.stop)
            stack.callback(parts.referee.chore.stop, 0)
            stack.callback(parts.watcher.follow, [])
            parts.watcher.follow(
                parts.folders()
            )  # before the first sweep, so no save falls between
            parts.indexer.start()
            parts.preparer.chore.start()
            parts.referee.chore.start()
            scheduler.start()
            stack.callback(scheduler.shutdown)
            yield
