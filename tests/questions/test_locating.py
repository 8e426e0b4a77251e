import pytest

from recite.core.note import Folder
from recite.notes.loader import NoteLoader
from recite.questions.locating import locate
from tests.support import write

NOTE = """\
# Matter

Some words first. The **sodium pump** moves 3 ions out of [the cell](cells.md) in each cycle.
An alkane does not react with bromine water. A reaction is feasible when G < 0 holds.
Chalk is rarely soluble in cold water.

<!-- the secret of the universe is hidden here -->

1. Heat the mixture gently.
2. Collect the vapour.

| Particle | Charge |
|---|---|
| proton | +1 |
| electron | -1 |

细胞是生命的基本单位。线粒体为细胞提供能量。
"""
PUMP = "The **sodium pump** moves 3 ions out of [the cell](cells.md) in each cycle."


@pytest.fixture
def cited(tmp_path):
    write(tmp_path / "matter.md", NOTE)
    note = NoteLoader(tmp_path / "cache").read(Folder(tmp_path, "Notes"), "matter.md")
    return lambda quote: {
        fact.citation.quote for passage in note.passages for fact in locate(quote, note, passage)
    }


@pytest.mark.parametrize(
    ("quote", "own_text"),
    [
        (PUMP, PUMP),
        ("the sodium  pump moves 3 ions\nout of the cell", PUMP),
        ("The sodum pump moves three ions out of teh cell in each cycle", PUMP),
        ("sodium pump moves 3 ions out of cell", PUMP),
        ("dium pump moves 3 ions out of the cell in each cy", PUMP),
        ("Some words first. The sodium pump moves", f"Some words first. {PUMP}"),
        ("An alkane doesn't react", "An alkane does not react with bromine water."),
        (
            "1. Heat the mixture gently.\n2. Collect",
            "Heat the mixture gently.\n2. Collect the vapour.",
        ),
        ("| electron | -1 |", "| electron | -1 |"),
        ("线粒体为细胞提供能量", "线粒体为细胞提供能量。"),
    ],
)
def test_a_quote_is_traced_to_the_files_own_sentences(cited, quote, own_text):
    assert cited(quote) == {own_text}


@pytest.mark.parametrize(
    "quote",
    [
        "The sodium pump moves 2 ions out of the cell in each cycle.",
        "The sodium pump moves 33 ions out of the cell in each cycle.",
        "The sodium pump never moves 3 ions out of the cell in each cycle.",
        "The calcium pump moves 3 ions out of the cell in each cycle.",
        "An alkane does react with bromine water.",
        "An alkene does not react with bromine water.",
        "Chalk is soluble in cold water.",
        "A reaction is feasible when G > 0 holds.",
        "A reaction is infeasible when G < 0 holds.",
        "| electron | +1 |",
        "the secret of the universe is hidden here",
        "...",
    ],
)
def test_a_quote_that_says_something_else_is_not_found(cited, quote):
    assert cited(quote) == set()
