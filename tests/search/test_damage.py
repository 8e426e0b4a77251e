import random
import shutil
import sys
from contextlib import suppress

import psutil
import pytest

from recite.core.errors import DamageError, StorageError
from recite.search.table import IndexEmptiedError
from tests.search.filling import fill
from tests.support import CELLS, wait_for


def files(folder, pattern="**/*"):
    found = [each for each in folder.glob(pattern) if each.is_file()]
    assert found
    return found


def truncate(folder):
    for file in files(folder):
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def garble(folder):
    for file in files(folder):
        file.write_bytes(random.Random(0).randbytes(file.stat().st_size))


@pytest.mark.usefixtures("models")
def test_the_daemon_rebuilds_an_index_damaged_while_it_runs_or_while_it_is_stopped(recite, notes):
    def assert_whole(embedded):
        assert recite.client.post("sync")["problems"] == []
        hits = recite.client.post("search", {"text": "osmosis"})
        assert hits[0]["citation"]["line_start"] == 5
        wait_for(lambda: recite.client.get("status")["embedded"] == embedded)

    recite.run("start", notes, "--no-tray")
    before = recite.client.post("sync")
    for times, damage in enumerate((truncate, shutil.rmtree, garble), 2):
        damage(recite.home.index)
        assert_whole(embedded=times * before["passages"])
    recite.run("stop")
    truncate(recite.home.index)
    recite.run("start", "--no-tray")
    assert_whole(embedded=before["passages"])
    assert recite.client.get("status")["questions"] == before["questions"]


def test_a_search_that_meets_the_damage_says_so_and_the_next_one_works(parts, home):
    garble(home.index)
    with pytest.raises(StorageError, match="rebuilding it from your notes"):
        parts.searching.search.find("osmosis", 1)
    parts.work.indexer.read_changes()
    assert "Osmosis" in parts.searching.search.find("osmosis", 1)[0].passage.text


def test_a_deleted_index_is_back_before_the_next_search(parts, home):
    shutil.rmtree(home.index)
    parts.work.indexer.read_changes()
    assert "Osmosis" in parts.searching.search.find("osmosis", 1)[0].passage.text


def test_damage_that_goes_unnoticed_gives_no_wrong_citation(parts, home):
    """The table's text is changed, and two passages swap their keys."""
    parts.work.indexer.embed()
    one, other = (
        parts.searching.table.by_keyword(word, 1)[0].encode() for word in ("osmosis", "sodium")
    )
    for file in files(home.index, "*/data/*"):
        pieces = file.read_bytes().replace(b"water", b"wafer").split(one)
        file.write_bytes(other.join(each.replace(other, one) for each in pieces))
    parts.searching.table.check()
    assert "wafer" in parts.searching.table.texts()[other.decode()]

    hits = parts.searching.search.find("movement of wafer", 3)
    citations = [parts.searching.search.best_fact(hit, "wafer").citation for hit in hits]
    assert len(citations) == 3
    assert all(each.quote in CELLS.splitlines()[each.line_start - 1] for each in citations)


def test_a_file_in_place_of_the_index_makes_way(open_table, tmp_path):
    (tmp_path / "index").write_bytes(b"nonsense")
    assert len(fill(open_table(), 2)) == 2


def test_a_table_that_has_lost_its_latest_write_is_rebuilt(open_table, tmp_path):
    table = fill(open_table(), 1)
    earlier = shutil.copytree(table.folder, tmp_path / "earlier")
    fill(table, 2)
    shutil.rmtree(table.folder)
    earlier.rename(table.folder)
    losses = table.losses
    table.check()
    assert (len(table), table.losses) == (0, losses + 1)


def test_a_failure_that_keeps_coming_back_is_reported_instead(open_table):
    def fail():
        with suppress(IndexEmptiedError):
            table.add({"key": 5})

    table = open_table()
    with pytest.raises(DamageError, match="Delete that folder"):
        [fail() for _ in range(10)]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")
def test_running_out_of_file_handles_is_not_taken_for_damage(open_table):
    table = fill(open_table(), 3)
    worker = psutil.Process(table.worker.child.pid)
    usual = worker.rlimit(psutil.RLIMIT_NOFILE)
    worker.rlimit(psutil.RLIMIT_NOFILE, (1, usual[1]))
    try:
        with pytest.raises(StorageError, match="Close some other programs"):
            table.check()
    finally:
        worker.rlimit(psutil.RLIMIT_NOFILE, usual)
    assert len(open_table()) == 3
