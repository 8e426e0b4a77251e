import json

import pytest

from recite.core.errors import NoteError


def test_a_notebook_is_cited_by_cell_under_the_headings_of_earlier_cells(read):
    cells = [
        {"cell_type": "markdown", "source": ["# Sorting\n", "```"]},
        {"cell_type": "raw", "source": "secret"},
        {"cell_type": "markdown", "source": []},
        {"cell_type": "markdown", "source": "## Merge\r\nIt is **stable**."},
        {"cell_type": "code", "source": ["# *sort*\n", "f()"], "outputs": [{"text": "secret"}]},
    ]
    facts = list(read(json.dumps({"cells": cells}), "a.ipynb").facts())
    assert [(fact.citation.page, fact.citation.quote, fact.sentence.text) for fact in facts] == [
        (4, "It is **stable**.", "It is stable."),
        (5, "# *sort*\nf()", "# *sort* f()"),
    ]
    assert {fact.citation.heading for fact in facts} == {"Sorting › Merge"}


@pytest.mark.parametrize(
    "text",
    [
        '{"cells": [{"cell_t',
        "[]",
        '{"cells": [{"source": 1}]}',
        '{"cells": [{"cell_type": "Markdown", "source": "Cells divide."}]}',
    ],
)
def test_a_damaged_notebook_is_refused(read, text):
    with pytest.raises(NoteError, match="not a valid notebook"):
        read(text, "a.ipynb")
