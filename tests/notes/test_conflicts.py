import pytest

from recite.core.errors import NoteError

CONFLICT = "<<<<<<< HEAD\nIt is 5 hours.\n=======\nIt is 9 hours.\n>>>>>>> origin/main\n"


@pytest.mark.parametrize("suffix", ["md", "txt", "org", "rst", "tex", "csv", "srt", "ipynb"])
def test_a_conflict_is_refused_with_its_line(read, suffix):
    with pytest.raises(NoteError, match="unresolved merge conflict at line 3"):
        read(f"Doses\n\n{CONFLICT}".replace("\n", "\r\n"), f"a.{suffix}")


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{CONFLICT}```\n\n{CONFLICT}",
        CONFLICT.replace("=======", "||||||| base\nIt is 7 hours.\n======="),
        CONFLICT.replace("It is", "```\nIt is"),
        CONFLICT.rpartition(">>>>>>>")[0],
    ],
)
def test_a_conflict_is_found_in_any_form(read, text):
    with pytest.raises(NoteError, match="merge conflict"):
        read(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Git writes:\n\n```text\n{CONFLICT}```\n", "a.md"),
        (f"Git writes:\n#+begin_example\n{CONFLICT}#+end_example\n", "a.org"),
        (f"Git writes:\n\\begin{{verbatim}}\n{CONFLICT}\\end{{verbatim}}\n", "a.tex"),
        ("Merging\n=======\n\nGit writes: <<<<<<< HEAD and then\n>>>>>>> main", "a.md"),
    ],
)
def test_notes_about_conflicts_are_read(read, text, name):
    assert "Git writes:" in read(text, name).passages[0].text
