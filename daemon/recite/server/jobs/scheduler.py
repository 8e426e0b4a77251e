"""The daemon's timed jobs.

They are plain intervals, and each part compares the clock with what it has stored. A job set for
a time of day would be skipped during sleep, and run twice when the clocks go back.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from apscheduler.job import Job

from recite.server.jobs.daily_digest import Morning
from recite.server.jobs.idle import IdleCheck
from recite.server.jobs.intervals import Intervals
from recite.server.parts import Parts

_GLANCE = timedelta(seconds=2)
_IDLE_GLANCE = timedelta(seconds=10)
_BREATH = timedelta(seconds=10)
_TICK = timedelta(minutes=1)
_SHORTEST_SWEEP = timedelta(minutes=10)
_SWEEP_PER_NOTE = timedelta(hours=1) / 10_000
_SLEPT = timedelta(seconds=30)
_BACKUP_SECONDS = 3.0


def sweep_interval(notes: int) -> timedelta:
    """A large folder takes longer to compare, so it is compared less often."""
    return max(_SHORTEST_SWEEP, notes * _SWEEP_PER_NOTE)


class Scheduler:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._config = parts.config()
        self._last_glance = self._last_sweep = parts.clock()
        self._intervals = Intervals()
        self.morning = Morning(parts)
        self.idle = IdleCheck(lambda: parts.models.is_in_use or parts.attention.is_quizzing())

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
        self._parts.batch_writer.background.wake()
        self._parts.judge_check.background.wake()
        self._parts.safekeeping.wake()
        self._parts.indexer.retry()
        self._parts.models.rest_if_idle()
        self._parts.library.rest()
        self._parts.mocks.hand_in_if_over()

    def sweep_if_due(self) -> None:
        since = abs(self._parts.clock() - self._last_sweep)
        if since >= _SHORTEST_SWEEP and since >= sweep_interval(self._parts.catalogue.note_count()):
            self.sweep()

    def sweep(self) -> None:
        self._last_sweep = self._parts.clock()
        self._parts.indexer.hint(None)

    def _rest(self, glances: Job, digests: Job) -> None:
        self.idle.run()
        for job, awake, idle in ((glances, _GLANCE, _IDLE_GLANCE), (digests, _BREATH, _TICK)):
            self._intervals.change(job, idle if self.idle.is_idle else awake)

    def _end_children(self) -> None:
        self._parts.models.close()
        self._parts.library.close()

    @contextmanager
    def running(self) -> Iterator[None]:
        parts, repeat = self._parts, self._intervals.repeat
        glances, digests = repeat(self.glance, _GLANCE), repeat(self.morning.write_digest, _BREATH)
        for job in (self.tick, self.sweep_if_due, lambda: self._rest(glances, digests)):
            repeat(job, _TICK)
        with ExitStack() as stack:
            stack.callback(parts.indexer.stop, self._end_children)
            stack.callback(parts.batch_writer.stop)
            stack.callback(parts.safekeeping.stop, _BACKUP_SECONDS)
            stack.callback(parts.judge_check.background.stop, 0)
            stack.callback(parts.watcher.follow, [])
            # Before the first sweep, so that no save falls between.
            parts.watcher.follow(parts.folders())
            parts.indexer.start()
            parts.batch_writer.background.start()
            parts.judge_check.background.start()
            parts.safekeeping.start()
            stack.enter_context(self._intervals.running())
            yield
