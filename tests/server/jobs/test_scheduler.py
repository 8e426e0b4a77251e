import threading
from datetime import timedelta

from recite.core.errors import ReciteError
from recite.server.jobs.idle import IdleCheck
from recite.server.jobs.scheduler import Every, Job, Scheduler, Woken
from tests.support import wait_for


def test_a_failed_job_is_reported_until_it_is_woken_and_succeeds():
    is_mended = threading.Event()

    def back_up():
        if not is_mended.is_set():
            raise ReciteError("The disk is full.", "Make room.")

    scheduler = Scheduler(threading.Event(), IdleCheck(lambda: False, lambda: None))
    waking = Job("Waking", Every(timedelta(seconds=0.02)), scheduler.wake_all)
    with scheduler.running([Job("Backing up", Woken(), back_up), waking], lambda: None):
        assert wait_for(lambda: scheduler.problems) == ["The disk is full. Make room."]
        is_mended.set()
        wait_for(lambda: not scheduler.problems)


def test_a_job_that_waits_on_a_child_process_ends_before_the_daemon_does():
    has_begun, child_ended, has_ended = (threading.Event() for _ in range(3))

    def read():
        has_begun.set()
        child_ended.wait()
        has_ended.set()

    scheduler = Scheduler(threading.Event(), IdleCheck(lambda: False, lambda: None))
    with scheduler.running([Job("Reading", Woken(waits_on_child=True), read)], child_ended.set):
        wait_for(has_begun.is_set)
    assert has_ended.is_set()
