from contextlib import suppress
from types import SimpleNamespace

import pytest

from recite.clients import launch
from recite.system.presence import Presence
from recite_tray.keeper import Keeper, Step


@pytest.fixture
def daemon(home):
    return Presence(home, "daemon")


@pytest.fixture
def time():
    return SimpleNamespace(seconds=0)


@pytest.fixture
def keeper(daemon, time):
    return Keeper(daemon, lambda: time.seconds)


def run_and_crash(daemon, keeper):
    with suppress(MemoryError), daemon.claim():
        daemon.announce()
        assert keeper.next_step() is Step.LEAVE
        raise MemoryError
    return keeper.next_step()


def test_a_daemon_that_was_stopped_or_never_started_is_left_alone(daemon, keeper):
    assert keeper.next_step() is Step.LEAVE
    with daemon.claim():
        daemon.announce()
    assert keeper.next_step() is Step.LEAVE


def test_a_crash_is_forgotten_once_the_student_says_stop(home, daemon, keeper):
    run_and_crash(daemon, keeper)
    launch.stop(home)
    assert Keeper(daemon).next_step() is Step.LEAVE


def test_the_fourth_crash_in_an_hour_is_the_last_until_the_student_starts_it(daemon, keeper):
    steps = [run_and_crash(daemon, keeper) for _ in range(4)]
    assert steps == [Step.RESTART] * 3 + [Step.GIVE_UP]
    assert keeper.next_step() is Step.LEAVE
    assert run_and_crash(daemon, keeper) is Step.RESTART


def test_crashes_far_apart_are_each_mended(daemon, keeper, time):
    for time.seconds in range(0, 6 * 1800, 1800):
        assert run_and_crash(daemon, keeper) is Step.RESTART


def test_a_start_that_fails_and_leaves_no_trace_still_counts_as_down(daemon, keeper):
    run_and_crash(daemon, keeper)
    with suppress(MemoryError), daemon.claim():
        raise MemoryError
    assert keeper.next_step() is Step.RESTART
