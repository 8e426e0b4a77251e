"""What a disk can do to one running daemon: fill up, turn read-only, and spoil a file."""

import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from recite.core.errors import RequestError
from tests.faults.daemons import Daemon, obeying_permissions
from tests.support import CELLS, Recite, wait_for, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


@pytest.fixture(scope="module")
def running(tmp_path_factory, workers):
    with closing(Daemon(tmp_path_factory.mktemp("disk"), obeying_permissions())) as daemon:
        write(daemon.notes / "biology" / "cells.md", CELLS)
        daemon.start()
        wait_for(lambda: daemon.post("sync")["questions"] == 4)
        yield daemon


@pytest.fixture
def daemon(running):
    """Whatever a test does to it, it must still be the same process afterwards."""
    yield running
    assert running.post("sync")["pid"] == running.process.pid


def reviews(daemon):
    return sum(each["reviews"] for each in daemon.get("questions"))


def miss(daemon, question_id=1, **more):
    return daemon.post(f"questions/{question_id}/answer", text=None, **more)


def is_found(daemon, word):
    return any(word in each["citation"]["quote"] for each in daemon.post("search", text=word))


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def test_two_windows_that_answer_at_once_record_one_review(daemon):
    before, turns = reviews(daemon), [daemon.post("quiz/next") for _ in range(2)]
    with ThreadPoolExecutor() as windows:
        sent = [
            windows.submit(miss, daemon, turn["prompt"]["id"], ticket=turn["ticket"])
            for turn in turns
        ]
    (refusal,) = filter(None, (each.exception() for each in sent))
    assert "already been answered in another window" in str(refusal)
    assert reviews(daemon) == before + 1


def test_a_full_disk_loses_nothing_and_needs_no_restart(daemon):
    miss(daemon)
    before, ticket = reviews(daemon), daemon.post("quiz/next", ahead=True)["ticket"]
    daemon.limit_files_to(0)
    try:
        with pytest.raises(RequestError, match=r"progress\.db: the disk is full.* Make room"):
            miss(daemon, ticket=ticket)
        write(daemon.notes / "biology" / "plants.md", "Xylem carries water up the stem.")
        with pytest.raises(RequestError, match=r"Recite cannot .* Make room"):
            daemon.post("sync")
        assert wait_for(lambda: daemon.get("status")["problems"])
        assert is_found(daemon, "Osmosis")
        assert reviews(daemon) == before
    finally:
        daemon.limit_files_to(psutil.RLIM_INFINITY)

    miss(daemon, ticket=ticket)
    assert reviews(daemon) == before + 1
    daemon.post("sync")
    assert is_found(daemon, "Xylem")
    wait_for(lambda: not daemon.get("status")["problems"], 10)
    assert not daemon.home.set_aside.exists()


def test_a_home_that_turns_read_only_loses_nothing_and_needs_no_restart(daemon):
    before = reviews(daemon)
    with read_only(daemon.home.data):
        write(daemon.notes / "biology" / "roots.md", "Phloem carries sugar down to the roots.")
        with pytest.raises(RequestError, match=r"Recite cannot .* Make it writable"):
            daemon.post("sync")
        assert "Make it writable" in daemon.recite.run("backup", code=1).stderr
        miss(daemon)  # the databases are open already
    daemon.post("sync")
    assert is_found(daemon, "Phloem")
    assert reviews(daemon) == before + 1
    wait_for(lambda: not daemon.get("status")["problems"], 10)


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_start_on_such_a_disk_says_why_it_fails(home, fault):
    recite = Recite(home.data)
    home.create()
    if fault == "full":
        recite.command[:0] = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh"]
        assert "Make room" in recite.run("start", "--no-tray", code=1).stderr
    else:
        recite.command[:0] = obeying_permissions()
        with read_only(home.data):
            assert "Make it writable" in recite.run("start", "--no-tray", code=1).stderr


def test_damage_under_a_running_daemon_is_set_aside_and_the_backup_restored(daemon):
    home, recite = daemon.home, daemon.recite
    miss(daemon)
    before, rubbish = reviews(daemon), b"not a database" * 1000
    home.progress.unlink()
    home.progress.write_bytes(rubbish)
    with pytest.raises(RequestError, match=r"progress\.db is damaged"):
        miss(daemon)

    wait_for(home.loss.exists)
    offer = daemon.get("status")["problems"][0]
    (kept,) = home.set_aside.iterdir()
    assert f"kept in {kept}" in offer
    assert "`recite restore`" in offer
    assert (kept / "progress.db").read_bytes() == rubbish
    assert reviews(daemon) == 0
    miss(daemon)

    daemon.post("loss/restore")
    wait_for(lambda: not home.loss.exists())
    assert reviews(daemon) == before + 1  # with the one given since the damage
    assert recite.json("status")["problems"] == []
