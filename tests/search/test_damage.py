import errno
import os
import random
import shutil

import numpy as np
import pytest

from recite.core.errors import StorageError
from recite.notes.document import fingerprint
from recite.search import dataset
from recite.search.table import PassageTable
from tests.search.filling import fill, passages
from tests.support import wait_for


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


def overwrite(file, old, new):
    content = file.read_bytes()
    assert old in content
    file.write_bytes(content.replace(old, new))


@pytest.mark.usefixtures("models")
def test_the_daemon_rebuilds_an_index_damaged_while_it_runs_or_while_it_is_stopped(recite, notes):
    def assert_whole(embedded):
        hits = recite.client.post("search", {"text": "osmosis"})
        assert hits[0]["citation"]["line_start"] == 5
        wait_for(lambda: recite.client.get("status")["embedded"] == embedded)
        assert recite.client.post("sync")["problems"] == []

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
        parts.search.find("osmosis", 1)
    parts.indexer.settle()
    assert "Osmosis" in parts.search.find("osmosis", 1)[0].passage.text


def test_a_file_in_place_of_the_index_makes_way(tmp_path):
    (tmp_path / "index").write_bytes(b"nonsense")
    assert len(fill(tmp_path / "index", 2)) == 2


def test_a_garbled_keyword_index_is_made_again_and_costs_no_vector(tmp_path):
    fill(tmp_path, 500).tidy()
    for file in files(tmp_path, "*/_indices/*/*tokens*"):
        content = file.read_bytes()
        file.write_bytes(bytes(len(content) // 4) + content[len(content) // 4 :])
    table = PassageTable(tmp_path)
    assert (len(table), table.unembedded_count) == (500, 0)
    assert table.by_keyword("word7", 5) == [passages(500)[7].key]


def test_a_garbled_vector_is_the_only_one_to_be_made_again(tmp_path):
    fill(tmp_path, 3)
    lost = passages(3)[1]
    file = next(e for e in files(tmp_path, "*/data/*") if lost.vector.tobytes() in e.read_bytes())
    overwrite(file, lost.vector.tobytes(), np.full_like(lost.vector, 9).tobytes())
    assert PassageTable(tmp_path).unembedded("test", 5) == {lost.key: lost.text}


def test_garbled_text_is_not_kept(tmp_path):
    PassageTable(tmp_path).add({fingerprint("Osmosis"): "Osmosis"})
    overwrite(*files(tmp_path, "*/data/*"), b"Osmosis", b"Ozmozis")
    assert len(PassageTable(tmp_path)) == 0


def test_a_bad_request_costs_no_passage(tmp_path):
    table = fill(tmp_path, 3)
    with pytest.raises(UnicodeError):
        table.by_keyword("\ud800", 1)
    assert (len(table), table.unembedded_count, table.custody.losses) == (3, 0, 0)


def test_running_out_of_file_handles_is_not_taken_for_damage(tmp_path, monkeypatch):
    def fail(_folder):
        code = 4 if os.name == "nt" else errno.EMFILE
        raise RuntimeError(f"LanceError(IO): Too many open files (os error {code})")

    fill(tmp_path, 3)
    with monkeypatch.context() as patch:
        patch.setattr(dataset, "connect", fail)
        with pytest.raises(StorageError, match="Close some other programs"):
            PassageTable(tmp_path)
    assert len(PassageTable(tmp_path)) == 3
