import io

import pytest

from recite.clients.cli.code_blocks import read_lines


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("def f():\n    x = 1\n\n    return x\n\n\nnext\n", "def f():\n    x = 1\n\n    return x"),
        ("  *\n***\n.\nnext\n", "  *\n***"),
        ("3\n", "3"),
        ("?\nnext\n", "?"),
        ("\nnext\n", ""),
    ],
)
def test_an_answer_runs_over_several_lines(monkeypatch, typed, answer):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert read_lines("> ") == answer


def test_the_quiz_can_be_left_halfway_through_an_answer(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("def f():\n:q\n"))
    with pytest.raises(EOFError):
        read_lines("> ")
