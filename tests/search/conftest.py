from functools import partial

import pytest

from recite.search.table import PassageTable


@pytest.fixture
def open_table(tmp_path, workers):
    return partial(PassageTable, tmp_path / "index", workers.table)
