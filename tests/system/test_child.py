from contextlib import closing

import pytest

from recite.system.child import Child, ChildError, ChildStartError, Limits
from recite.system.worker import Worker

LIMITS = Limits(silent_seconds=60)


def test_a_module_that_cannot_be_imported_is_named():
    with closing(Child("absent", LIMITS)) as child, pytest.raises(ChildStartError, match="absent"):
        child.call("anything")


@pytest.mark.parametrize(
    ("call", "words"), [(("_exit", 7), "ended with code 7"), (("getenv",), "TypeError")]
)
def test_a_failure_is_told_in_words_and_the_next_call_gets_a_new_process(call, words):
    with closing(Worker("os", LIMITS)) as worker:
        first = worker.call("getpid")
        with pytest.raises(ChildError, match=words):
            worker.call(*call)
        assert worker.call("getpid") != first


def test_a_worker_that_is_kept_for_the_student_outlasts_its_idle_time():
    seconds = [0]
    with closing(Worker("os", LIMITS, monotonic=lambda: seconds[0])) as worker:
        worker.start()
        seconds[0] += 600
        worker.keep_for_student()
        worker.end_if_idle()
        assert worker.is_running
        seconds[0] += 600
        worker.end_if_idle()
        assert not worker.is_running
    with pytest.raises(ChildStartError):
        worker.start()
