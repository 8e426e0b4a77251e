import os
import sys
import threading
from concurrent.futures import wait
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from recite.core.threads import started
from recite.server.jobs.background import BackgroundJob
from recite.system import priority


def niceness():
    return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a thread's niceness")
def test_a_background_job_has_low_priority_and_the_daemon_keeps_its_own():
    seen, before = SimpleQueue(), niceness()
    stopping = threading.Event()
    job = BackgroundJob("Looking", lambda: seen.put(niceness()), threading.Event(), stopping)
    job.start()
    assert seen.get(timeout=30) >= max(5, before)
    stopping.set()
    job.wake()
    job.join(30)
    assert niceness() == before


def lowered_on(platform, monkeypatch):
    libraries = Mock()
    libraries.windll.kernel32.GetCurrentThread.return_value = -2
    monkeypatch.setattr(priority, "sys", Mock(platform=platform))
    monkeypatch.setattr(priority, "ctypes", libraries)
    started(priority.lower_this_thread).result()
    return libraries


def test_windows_is_asked_for_below_normal(monkeypatch):
    kernel = lowered_on("win32", monkeypatch).windll.kernel32
    assert kernel.SetThreadPriority.call_args.args[1] == -1


def test_macos_is_asked_for_the_utility_class(monkeypatch):
    system = lowered_on("darwin", monkeypatch).CDLL.return_value
    system.pthread_set_qos_class_self_np.assert_called_once_with(0x11, 0)


def test_long_work_pauses_for_a_student_and_a_student_for_nobody():
    with priority.serving:
        long_work = started(priority.unhurried()(priority.let_student_pass))
        started(priority.let_student_pass).result(2)
        assert not wait([long_work], 0.1).done
    long_work.result(30)


def test_long_work_is_not_kept_waiting_for_ever(monkeypatch):
    monkeypatch.setattr(priority, "_LONGEST_WAIT_SECONDS", 0.01)
    with priority.serving:
        assert wait([started(priority.unhurried()(priority.let_student_pass))], 30).done
