from datetime import datetime, timedelta

import pytest
from apscheduler.schedulers import base

from recite.server.jobs import intervals
from tests.support import wait_for


@pytest.mark.parametrize("days", [36_500, -365])
def test_jobs_go_on_when_the_clock_is_set(monkeypatch, days):
    offset, runs = [timedelta()], []

    class WallClock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + offset[0]

    for module in (base, intervals):
        monkeypatch.setattr(module, "datetime", WallClock)
    monkeypatch.setattr(intervals, "_CHECK_SECONDS", 0.05)
    scheduler = intervals.Intervals()
    scheduler.repeat("Counting", lambda: runs.append(offset[0].days), timedelta(seconds=0.02))
    with scheduler.running():
        wait_for(lambda: runs)
        offset[0] = timedelta(days)
        wait_for(lambda: runs.count(days) > 3)
