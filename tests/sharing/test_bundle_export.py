import json
import shutil

import pytest

from recite.core.errors import RequestError, StorageError
from recite.core.schemas.bank import QuestionEdit
from recite.questions import suspending
from recite.sharing.courses import manifest
from tests.sharing.bundling import CLIFF, ROCKS, contents, questions_in, student
from tests.support import CELLS, configure, write


@pytest.fixture
def file(tmp_path):
    return tmp_path / "course.recite"


def notes_in(file):
    return {name.removeprefix("notes/") for name in contents(file) if name.startswith("notes/")}


def test_nothing_of_the_students_study_is_in_the_file(parts, bank, file, tmp_path):
    parts.server.courses.export("biology", file)
    before = file.read_bytes()
    parts.study.quiz.answer(bank["ATP"].id, "zebra crossing")
    parts.study.quiz.mark(bank["ATP"].id, right=True)
    parts.store.clock.advance(days=3)
    parts.server.courses.export("biology", file)

    assert file.read_bytes() == before
    everything = b"".join([*contents(file).values(), before])
    assert b"zebra" not in everything
    assert tmp_path.name.encode() not in everything
    assert b"notes themselves" in everything


def test_only_active_questions_as_they_were_written_go(parts, bank, file):
    first, second, third, kept = (bank[key] for key in sorted(bank, key=lambda key: key != "ATP"))
    change = QuestionEdit(question="Which molecule powers the sodium pump?")
    assert parts.questions.submissions.edit(first, change).reason is None
    suspending.suspend(parts.store.bank, second)
    suspending.discard(parts.store.bank, third)

    result = parts.server.courses.export("BIOLOGY", file)

    assert result.left_out == {"edited": 1, "suspended": 1, "discarded": 1}
    assert [each["question"] for each in questions_in(file)] == [kept.text]


def test_figures_go_but_not_other_subjects_or_ignored_files(parts, notes, file):
    write(notes / "geology/rocks.md", ROCKS + "\n![](../private/marks.svg)\n")
    for name in ("figures/cliff.svg", "figures/unused.svg", "private/marks.svg"):
        write(notes / name, CLIFF)
    write(notes / "geology/diary.md", "I dislike geology.")
    write(notes / ".reciteignore", "diary.md\nprivate/\n")

    result = parts.server.courses.export("geology", file)

    assert notes_in(file) == {"geology/rocks.md", "figures/cliff.svg"}
    assert (result.notes, result.figures) == (1, 1)
    assert ["private/marks.svg" in each for each in result.warnings] == [True]


def test_a_mapped_subject_is_gathered_from_every_folder(tmp_path, workers, file):
    notes = {"Y1/earth/a.md": ROCKS, "Y2/earth/a.md": CELLS, "Y2/art/b.md": "Red is warm."}
    with student(tmp_path, workers, notes, subjects={"Science": {"folders": ["earth"]}}) as parts:
        parts.server.courses.export("science", file)
        assert notes_in(file) == {"Y1/earth/a.md", "Y2/earth/a.md"}

        shutil.rmtree(tmp_path / "Y1")
        with pytest.raises(RequestError, match="missing"):
            parts.server.courses.export("science", file)


def test_the_profile_goes_and_no_other_setting(parts, home, file):
    own = {"profile": "Stress membranes.", "exam": "2031-06-14", "run_code": True}
    configure(home, subjects={"Biology": own})
    parts.server.courses.export("biology", file)
    text = contents(file)["manifest.json"].decode()
    assert json.loads(text)["profile"] == "Stress membranes."
    assert "2031-" not in text
    assert "run_code" not in text


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("biology/cells.md", "is not a course bundle"),
        ("biology/new.md", "taken for a note"),
        ("biology", "is a folder"),
        ("nowhere/a.recite", "no folder"),
    ],
)
def test_it_never_writes_over_or_as_a_note(parts, notes, name, said):
    with pytest.raises(RequestError, match=said):
        parts.server.courses.export("biology", notes / name)
    assert [each.read_text() for each in notes.rglob("*.*")] == [CELLS]


def test_a_failed_export_leaves_the_earlier_file(parts, file, monkeypatch):
    parts.server.courses.export("biology", file)
    before, neighbours = file.read_bytes(), set(file.parent.iterdir())

    monkeypatch.setattr(manifest, "LARGEST_FILE", 10)
    with pytest.raises(RequestError, match="No Recite would import"):
        parts.server.courses.export("biology", file)

    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("zipfile._ZipWriteFile.write", fill_the_disk)
    with pytest.raises(StorageError, match="No space"):
        parts.server.courses.export("biology", file)
    assert (file.read_bytes(), set(file.parent.iterdir())) == (before, neighbours)
