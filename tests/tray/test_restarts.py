from contextlib import suppress
from types import SimpleNamespace

import pytest

from recite.clients import launch
from recite.system.process_lock import ProcessLock
from recite_tray.restarts import RestartPolicy, RestartStep


@pytest.fixture
def daemon(home):
    return ProcessLock(home, "daemon")


@pytest.fixture
def time():
    return SimpleNamespace(seconds=0)


@pytest.fixture
def policy(daemon, time):
    return RestartPolicy(daemon, lambda: time.seconds)


def run_and_crash(daemon, policy):
    with suppress(MemoryError), daemon.claim():
        daemon.announce()
        assert policy.next_step() is RestartStep.LEAVE
        raise MemoryError
    return policy.next_step()


def test_a_daemon_that_was_stopped_or_never_started_is_left_alone(daemon, policy):
    assert policy.next_step() is RestartStep.LEAVE
    with daemon.claim():
        daemon.announce()
    assert policy.next_step() is RestartStep.LEAVE


def test_a_crash_is_forgotten_once_the_student_says_stop(home, daemon, policy):
    run_and_crash(daemon, policy)
    launch.stop(home)
    assert RestartPolicy(daemon).next_step() is RestartStep.LEAVE


def test_the_fourth_crash_in_an_hour_is_the_last_until_the_student_starts_it(daemon, policy):
    steps = [run_and_crash(daemon, policy) for _ in range(4)]
    assert steps == [RestartStep.RESTART] * 3 + [RestartStep.GIVE_UP]
    assert policy.next_step() is RestartStep.LEAVE
    assert run_and_crash(daemon, policy) is RestartStep.RESTART


def test_crashes_far_apart_are_each_mended(daemon, policy, time):
    for time.seconds in range(0, 6 * 1800, 1800):
        assert run_and_crash(daemon, policy) is RestartStep.RESTART


def test_a_start_that_fails_and_leaves_no_trace_still_counts_as_down(daemon, policy):
    run_and_crash(daemon, policy)
    with suppress(MemoryError), daemon.claim():
        raise MemoryError
    assert policy.next_step() is RestartStep.RESTART
