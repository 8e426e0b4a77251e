"""Settings follow the notes that they are about."""

import shutil
from datetime import date

import pytest

from recite.core.schemas.bank import Submission
from tests.study.studying import MORE, add_notes, learn
from tests.support import CELLS, configure, edit, write

EXAM = {"exam": "2030-06-14"}
ARCHIVED = {"archived": True}
PLANTS = MORE["biology/plants.md"]


def settings(parts):
    parts.work.indexer.sweep()
    tables = parts.store.config().subjects.items()
    return {name: each.model_dump(mode="json", exclude_defaults=True) for name, each in tables}


def examined(parts):
    parts.work.indexer.sweep()
    return [str(each.subject) for each in parts.planning.exams.all()]


def archived(parts):
    parts.work.indexer.sweep()
    return {
        str(each.name): each.notes
        for each in parts.planning.settings.scope().subjects
        if each.archived
    }


def follow(home, *folders):
    configure(home, notes={"folders": list(map(str, folders))})


def move(old, new):
    new.parent.mkdir(parents=True, exist_ok=True)
    return old.rename(new)


def test_a_renamed_subject_keeps_its_settings_comments_and_memories(parts, notes, home):
    table = EXAM | ARCHIVED | {"profile": "Stress pumps.", "folders": ["Year2/Law"]}
    configure(home, subjects={"Biology": table})
    edit(home.config_file, "archived = true", "archived = true  # until June")
    parts.store.memories.add("Mixes up the pumps.", "biology", parts.store.clock())
    add_notes(parts, notes)
    (notes / "biology").rename(notes / 'Life "2".x')
    assert settings(parts) == {'Life "2".x': table}
    assert "# until June" in home.config_file.read_text(encoding="utf-8")
    assert parts.store.memories.all()[0].subject == 'Life "2".x'


def test_a_subject_renamed_and_edited_while_stopped_keeps_its_exam(open_home, notes, home):
    configure(home, subjects={"biology": EXAM})
    with open_home() as parts:
        parts.work.indexer.sweep()
    edit(notes / "biology/cells.md", "water", "solvent")
    move(notes / "biology/cells.md", notes / "Life/week 1.md")
    with open_home() as parts:
        assert settings(parts) == {"Life": EXAM}


def test_a_folder_that_comes_back_later_under_another_name_keeps_its_exam(open_home, notes, home):
    configure(home, subjects={"biology": EXAM})
    with open_home() as parts:
        add_notes(parts, notes)
        outside = (notes / "biology").rename(notes.with_name("Outside"))
        assert settings(parts) == {"biology": EXAM}
    outside.rename(notes / "Life")
    with open_home() as parts:
        assert settings(parts) == {"Life": EXAM}


def test_a_subject_moved_into_another_stays_itself(parts, notes, home):
    configure(home, subjects={"biology": ARCHIVED, "Year2": EXAM})
    add_notes(parts, notes)
    (notes / "biology").rename(notes / "Year2/bio")
    assert settings(parts) == {"biology": ARCHIVED | {"folders": ["Year2/bio"]}, "Year2": EXAM}
    (notes / "Year2").rename(notes / "Year3")
    assert settings(parts) == {"biology": ARCHIVED | {"folders": ["Year3/bio"]}, "Year3": EXAM}


@pytest.mark.parametrize("way", ["its arrival is seen first", "copying", "file by file"])
def test_an_archived_subject_stays_archived_however_it_is_moved(parts, notes, home, way):
    configure(home, subjects={"biology": ARCHIVED})
    add_notes(parts, notes)
    old, new = notes / "biology", notes / "Year2/biology"
    if way == "copying":
        shutil.copytree(old, new)
        parts.work.indexer.sweep()
        shutil.rmtree(old)
    elif way == "file by file":
        for file in list(old.iterdir()):
            move(file, new / file.name)
            parts.work.indexer.sweep()
    else:
        parts.work.indexer.hint(old.rename(notes / "Year2/bio"))
        parts.work.indexer.read_changes()
    assert archived(parts) == {"biology": 2}
    assert parts.planning.moves.departures.pending == []


def test_an_exam_outweighs_one_left_over_under_the_new_name(parts, notes, home):
    configure(home, subjects={"biology": EXAM, "Life": {"exam": "2029-01-01"}})
    (notes / "biology").rename(notes / "Life")
    assert settings(parts) == {"Life": EXAM}


def test_two_subjects_may_exchange_names(parts, notes, home):
    configure(home, subjects={"biology": ARCHIVED, "Year2": EXAM})
    add_notes(parts, notes)
    for old, new in [("biology", "x"), ("Year2", "biology"), ("x", "Year2")]:
        (notes / old).rename(notes / new)
    assert settings(parts) == {"Year2": ARCHIVED, "biology": EXAM}


def test_a_new_folder_under_the_old_name_starts_afresh(parts, notes, home):
    configure(home, subjects={"biology": ARCHIVED})
    (notes / "biology").rename(notes / "biology 2029")
    write(notes / "biology/plants.md", PLANTS)
    assert archived(parts) == {"biology 2029": 1}


def test_one_note_that_moves_takes_no_setting_along(parts, notes, home):
    configure(home, subjects={"biology": ARCHIVED | EXAM})
    add_notes(parts, notes)
    move(notes / "biology/plants.md", notes / "Botany/plants.md")
    assert settings(parts) == {"biology": ARCHIVED | EXAM}
    shutil.rmtree(notes / "biology")
    assert settings(parts) == {"biology": ARCHIVED | EXAM}


def test_a_deleted_subject_does_not_archive_later_ones(parts, notes, home):
    configure(home, subjects={"biology": ARCHIVED})
    write(notes / "biology/Untitled.md", "")
    add_notes(parts, notes)
    shutil.rmtree(notes / "biology")
    parts.work.indexer.sweep()
    write(notes / "Art/Untitled.md", "")
    write(notes / "Zoo/zebras.md", "Zebras graze.")
    assert archived(parts) == {}
    write(notes / "Zoo/cells.md", CELLS)
    write(notes / "Zoo/plants.md", PLANTS)
    assert archived(parts) == {}


def test_notes_merged_into_another_subject_bring_their_exam_but_archive_nothing(parts, notes, home):
    configure(home, subjects={"biology": ARCHIVED | EXAM | {"run_code": True}})
    write(notes / "Science/plants.md", PLANTS)
    parts.work.indexer.sweep()
    move(notes / "biology/cells.md", notes / "Science/cells.md")
    assert settings(parts)["Science"] == EXAM


def test_a_subject_that_goes_on_in_another_notes_folder_keeps_its_exam_too(parts, notes, home):
    follow(home, notes, write(notes.with_name("More") / "biology/plants.md", PLANTS).parents[1])
    configure(home, subjects={"biology": EXAM})
    parts.work.indexer.sweep()
    (notes / "biology").rename(notes / "Cells")
    assert examined(parts) == ["biology", "Cells"]


def test_mappings_and_search_only_marks_follow_files_and_folders(parts, notes, home):
    configure(
        home,
        notes={"search_only": ["Notes/biology/plants.md", "Year2/Law", "biology/old.doc", "Later"]},
        subjects={"Bones": {"folders": ["Year2/Anatomy"]}},
    )
    write(notes / "biology/old.doc", "x")
    add_notes(parts, notes)
    (notes / "Year2").rename(notes / "Year3")
    (notes / "biology/plants.md").rename(notes / "flora.md")
    (notes / "biology").rename(notes / "Life")
    assert settings(parts) == {"Bones": {"folders": ["Year3/Anatomy"]}}
    assert parts.store.config().notes.search_only == [
        "flora.md",
        "Year3/Law",
        "Life/old.doc",
        "Later",
    ]
    move(notes / "Year3/Law/contract.md", notes / "Life/contract.md")
    parts.work.indexer.sweep()
    assert parts.store.config().notes.search_only[1] == "Life/contract.md"


def test_settings_follow_once_a_broken_configuration_is_mended(parts, notes, home):
    configure(home, subjects={"biology": EXAM})
    parts.store.config()
    edit(home.config_file, "[writer]", "[writer")
    (notes / "biology").rename(notes / "Life")
    parts.work.indexer.sweep()
    assert any("yet to follow" in each for each in parts.server.status.full("").problems)
    edit(home.config_file, "[writer", "[writer]")
    parts.work.indexer.read_changes()
    assert (parts.store.config().subject("Life").exam, parts.planning.moves.problem) == (
        date(2030, 6, 14),
        None,
    )


@pytest.mark.parametrize("name", ["Notes", "Uni"])
def test_a_moved_notes_folder_takes_the_old_ones_place(parts, bank, notes, home, name):
    write(notes / "plants.md", PLANTS)
    configure(home, subjects={"Notes": EXAM, "biology": EXAM})
    parts.work.indexer.sweep()
    moved = move(notes, notes.parent / "Cloud" / name)
    edit(moved / "biology/cells.md", "# Cells\n", "# Cells\n\nA new opening.\n")
    follow(home, notes, moved)
    assert examined(parts) == ["biology", name]
    assert [(each.root, each.name) for each in parts.store.folders()] == [(moved, name)]
    assert {(q.state, q.citation.folder) for q in parts.store.bank.all()} == {("active", name)}


def test_an_unplugged_folder_is_not_replaced_by_a_stranger_of_its_name(parts, bank, notes, home):
    notes.rename(notes.with_name("Unplugged"))
    follow(home, notes, write(notes.parent / "b/Notes/biology/cells.md", PLANTS).parents[1])
    parts.work.indexer.sweep()
    assert [each.name for each in parts.store.folders()] == ["Notes", "Notes (2)"]
    assert {each.state for each in parts.store.bank.all()} == {"active"}


@pytest.mark.parametrize("levels", [1, 2])
def test_following_a_folder_further_out_changes_no_exam_or_archive(parts, notes, home, levels):
    add_notes(parts, notes)
    write(notes / "loose.md", "Zebras graze.")
    write(notes / "Art/paint.md", "Ochre is yellow.")
    inner = move(notes, notes.parent / "Uni/Year/Notes")
    follow(home, inner)
    configure(home, subjects={"biology": EXAM, "Year2": ARCHIVED, "Notes": ARCHIVED})
    assert archived(parts) == {"Notes": 1, "Year2": 2}
    follow(home, inner, inner.parents[levels - 1])
    assert (examined(parts), archived(parts)) == (["biology"], {"Notes": 1, "Year2": 2})
    follow(home, inner)
    assert (examined(parts), archived(parts)) == (["biology"], {"Notes": 1, "Year2": 2})


def test_following_a_folder_further_in_keeps_its_exam(parts, notes, home):
    configure(home, subjects={"Year2": EXAM})
    add_notes(parts, notes)
    follow(home, notes, notes / "Year2")
    assert examined(parts) == ["Year2"]
    follow(home, notes / "Year2")
    assert examined(parts) == ["Year2"]


@pytest.mark.parametrize("is_copied_first", [True, False])
def test_a_copy_of_an_archived_note_is_asked_with_its_history(
    parts, bank, notes, home, is_copied_first
):
    learn(parts, bank["ATP"])
    steps = [
        lambda: configure(home, subjects={"biology": ARCHIVED}),
        lambda: parts.work.indexer.hint(write(notes / "Resit/cells.md", CELLS)),
    ]
    for step in steps[:: -1 if is_copied_first else 1]:
        step()
        parts.work.indexer.read_changes()
    parts.work.batch_writer.top_up()
    asked = {each.id: each.citation.path for each in parts.planning.planner.questions()}
    assert asked == {each.id: "Resit/cells.md" for each in bank.values()}
    assert parts.store.progress.cards()[bank["ATP"].id].reviews == 1
    shutil.rmtree(notes / "biology")
    assert (archived(parts), len(parts.planning.planner.questions())) == ({}, len(bank))


def test_a_reworded_copy_of_an_archived_note_gets_its_own_question(parts, notes, home):
    def submitted(quote):
        return parts.questions.submissions.submit(
            Submission("What powers the sodium pump?", "ATP", quote)
        )

    assert not submitted("The sodium pump gets its power from a molecule called ATP.").reason
    configure(home, subjects={"biology": ARCHIVED})
    write(notes / "Resit/pump.md", reworded := "The sodium pump takes its power from ATP.")
    parts.work.indexer.sync()
    assert not submitted(reworded).reason
