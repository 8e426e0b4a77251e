from recite.search import dataset
from recite.search.table import PassageTable
from tests.search.filling import add, fill, passages


def test_a_large_table_gets_a_vector_index_that_follows_every_change(tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "_VECTORS_WORTH_AN_INDEX", 300)
    *old, new, waiting = passages(302)
    table = fill(tmp_path, 300)
    table.add({waiting.key: waiting.text})
    table.tidy()
    assert "vector" in [each.columns[0] for each in dataset.connect(tmp_path).list_indices()]
    add(table, [new])
    table.remove([old[0].key])

    def nearest(passage, among=None):
        return table.by_meaning("test", passage.vector, 1, among)

    assert [nearest(old[1]), nearest(new)] == [[old[1].key], [new.key]]
    assert nearest(old[0]) != [old[0].key]
    assert nearest(old[1], among={old[2].key, waiting.key}) == [old[2].key]
    assert len(table.unembedded("another", 999)) == len(PassageTable(tmp_path)) == 301


def test_old_versions_go_even_if_no_run_writes_many(tmp_path):
    everything = passages(12)
    for start in range(0, 12, 4):
        table = PassageTable(tmp_path)
        for each in everything[start : start + 4]:
            add(table, [each])
        table.tidy()
    assert len(dataset.connect(tmp_path).list_versions()) < 5
    assert len(PassageTable(tmp_path)) == 12
