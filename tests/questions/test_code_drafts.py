import json
from contextlib import closing

import pytest

from recite.core.note import Folder
from recite.notes.loader import NoteLoader
from recite.questions.code.drafts import drafts_in
from tests.questions.python_notes import CLAMP
from tests.support import write


@pytest.fixture
def drafts(tmp_path):
    with closing(NoteLoader(tmp_path / "extracted")) as loader:

        def of(text, name="a.md"):
            write(tmp_path / name, text)
            return list(drafts_in(loader.read(Folder(tmp_path, "Notes"), name)))

        yield of


def fence(code, language="python"):
    return f"```{language}\n{code}\n```\n\n"


@pytest.mark.parametrize(
    "text",
    [
        fence("x = 5\nprint(x)"),
        fence(">>> 2 + 2\n4"),
        fence("print(size * 2)"),
        fence("for record r in R:\n    print(r)"),
        fence("def f():\n    print(7 // 2)"),
        fence("print(7 / 2)", "julia"),
        fence("print(open('a').read()[0])"),
        fence("import time\nprint(time.time() // 60)"),
        fence(CLAMP.replace("clamp(5,", "clamp(int(input()),")),
        "This function adds one: x + 1. Scopes nest:\n\n"
        + fence("def f(x):\n    return x\n\nassert f(1) == 1"),
    ],
)
def test_what_is_trivial_unfinished_undescribed_or_not_pure_python_is_passed_over(drafts, text):
    assert drafts(text) == []


def test_a_transcript_is_cut_down_to_what_bears_on_each_answer(drafts):
    lines = (
        ">>> a = [1]\n>>> s = 'ab'\n>>> b = a\n>>> b.append(2)\n>>> s[::-1]\n'ba'\n>>> a\n[1, 2]"
    )
    assert [(each.solution, each.answer) for each in drafts(fence(lines, "pycon"))] == [
        (">>> s = 'ab'\n>>> s[::-1]", "'ba'"),
        (">>> a = [1]\n>>> b = a\n>>> b.append(2)\n>>> a", "[1, 2]"),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "- Loop:\n  ```\n  for c in 'ab':\n      print(c)\n  ```"),
        ("a.md", "> ```py\n> for c in 'ab':\n>     print(c)\n> ```"),
        ("a.rst", ".. code:: python\n\n   for c in 'ab':\n       print(c)\n"),
        ("a.org", "#+begin_src python\n  for c in 'ab':\n      print(c)\n#+end_src\n"),
    ],
)
def test_code_loses_its_margin_and_keeps_its_indents(drafts, name, text):
    assert [each.solution for each in drafts(text, name)] == ["for c in 'ab':\n    print(c)"]


def test_comments_are_not_shown_since_they_tell_the_output(drafts):
    (draft,) = drafts(fence("# halves\nprint(7 // 2, '#')  # 3 #\n# Output: 3 #"))
    assert draft.solution == "print(7 // 2, '#')"


@pytest.mark.parametrize(
    ("above", "comment", "task"),
    [
        ("Lab 2: write a function that gives twice x.\n\n", "", " that gives twice x."),
        ("", "\n    # returns twice x", ". It returns twice x."),
    ],
)
def test_a_task_may_be_a_labelled_exercise_or_a_comment(drafts, above, comment, task):
    (draft,) = drafts(above + fence(f"def f(x):{comment}\n    return 2 * x\n\nassert f(2) == 4"))
    assert draft.text.startswith(f"Write the function `f`{task}\n")


def test_a_result_in_a_comment_is_a_test_unless_there_are_real_ones(drafts):
    code = """def half(x):
    "Divide x by two."
    return x / 2

print(half(3))  # 1.5
half(-4)  # => -2
print(half(1))  # a float again
print(half(1), 2)  # 0.5, 2"""
    assert drafts(fence(code))[-1].tests == ("assert half(3) == 1.5", "assert half(-4) == -2")
    assert drafts(fence(f"{code}\nassert half(2) == 1"), "b.md")[-1].tests == (
        "assert half(2) == 1",
    )


def test_a_cell_shows_its_last_value_if_its_notebook_is_python(drafts):
    def notebook(language):
        cells = [{"cell_type": "code", "source": each} for each in ("xs = [3, 1]", "sorted(xs)")]
        return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}})

    (draft,) = drafts(notebook("python"), "a.ipynb")
    assert draft.solution == "xs = [3, 1]\n\n>>> sorted(xs)"
    assert drafts(notebook("julia"), "b.ipynb") == []


def test_a_challenge_takes_its_task_from_above_and_its_tests_from_below(drafts):
    function = fence("def fact(n):\n    return n * fact(n - 1) if n else 1")
    tests = "assert fact(0) == 1", "assert fact(4) == 24"
    (draft,) = drafts(
        f"`fact` multiplies 1 up to n:\n\n{function}So:\n\n{fence(chr(10).join(tests))}"
    )
    assert draft.tests == tests
    assert "multiplies 1 up to n." in draft.text
    assert [each in draft.text for each in (*tests, "fact(n - 1)")] == [True, False, False]
    assert draft.fact.citation.quote.endswith(tests[1])
