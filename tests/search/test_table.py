import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from recite.models.registry import Workers
from recite.search.table import PassageTable
from tests.search.filling import add, fill, passages
from tests.support import wait_for


def test_a_large_table_gets_a_vector_index_that_follows_every_change(open_table):
    *old, new, waiting = passages(15_002)
    table = open_table()
    add(table, old)
    table.add({waiting.key: waiting.text})
    assert not list(table.folder.glob("*/_indices/*/index.idx"))
    table.tidy()
    assert list(table.folder.glob("*/_indices/*/index.idx")), "which only a vector index has"
    add(table, [new])
    table.remove([old[0].key])

    def nearest(passage, among=None):
        return table.by_meaning("test", passage.vector, 1, among)

    assert [nearest(old[1]), nearest(new)] == [[old[1].key], [new.key]]
    assert nearest(old[0]) != [old[0].key]
    assert nearest(old[1], among={old[2].key, waiting.key}) == [old[2].key]
    assert open_table().unembedded("test", 5) == {waiting.key: waiting.text}
    assert len(table.unembedded("another", 5)) == 5
    assert table.unembedded_count == open_table().unembedded_count == len(table) == 15_001


def test_old_versions_go_even_if_no_run_writes_many(open_table):
    everything = passages(12)
    for start in range(0, 12, 4):
        table = open_table()
        for each in everything[start : start + 4]:
            add(table, [each])
        table.tidy()
    assert 0 < len(list(table.folder.glob("*/_versions/*.manifest"))) < 5
    assert len(open_table()) == 12


@pytest.mark.parametrize(
    "text", ["\ud800", "", " ", "the", "\0", '"a" AND (b\'', "word " * 5000], ids=len
)
def test_an_odd_search_costs_no_passage(open_table, text):
    table = fill(open_table(), 3)
    assert table.by_keyword(text, 10**30) == table.by_keyword("word1", 0) == []
    assert (len(table), table.unembedded_count) == (3, 0)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("modalite", "La modalité"),
        ("proprietes", "Les propriétés"),
        ("donnees", "Les données"),
        ("énergie", "L'énergie"),
        ("electricite", "Un peu d’électricité"),
        ("l'atome", "Un atome"),
    ],
)
def test_a_french_word_is_found_without_its_accents_or_its_article(open_table, typed, written):
    table = open_table()
    table.add({"wanted": written, "other": "Rien de tel"})
    assert table.by_keyword(typed, 5) == ["wanted"]


def test_the_worker_starts_ahead_for_the_student_and_is_replaced_if_it_is_killed(tmp_path):
    with closing(Workers()) as workers:
        table = fill(PassageTable(tmp_path, workers.table), 3)
        workers.table.end()
        table.get_ready()
        psutil.Process(wait_for(lambda: workers.table.child).pid).kill()
        assert table.by_keyword("word1", 5) == [passages(3)[1].key]


def test_the_daemon_imports_no_library_that_it_leaves_to_a_worker():
    program = "import sys, recite.server.daemon; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"lancedb", "pyarrow", "onnxruntime", "PIL", "HanTa", "networkx"} & set(imported)
