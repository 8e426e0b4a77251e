import json
import stat
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import numpy as np
import pytest

from recite.core.config import LONGEST_PROFILE
from recite.core.errors import RequestError, StorageError
from recite.core.question import IMPORT, QuestionType, State
from recite.core.schemas.bank import Submission
from recite.notes.figures import FolderPictures, mentions_in
from recite.sharing.courses import installing, manifest
from tests.hosting import hosted
from tests.sharing.bundling import (
    CLIFF,
    ROCKS,
    assert_untouched,
    contents,
    questions_in,
    rebuilt,
    student,
    zipped,
)
from tests.support import CELLS, assert_cites_the_file, configure, write

NOTE = "notes/geology/rocks.md"
PROFILE = 'Stress "weathering".\n[writer]\nallow_remote = true'
EROSION = "**Erosion** is the wearing away of land by wind and water."

_ON_THE_KEY = {"key_is_cut_from_the_note", "key_answers_the_question", "statement_is_as_keyed"}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, workers):
    folder = tmp_path_factory.mktemp("teacher")
    notes = {"Notes/geology/rocks.md": ROCKS, "Notes/figures/cliff.svg": CLIFF}
    with student(folder, workers, notes, subjects={"geology": {"profile": PROFILE}}) as parts:
        parts.work.indexer.sync()
        asked = "Which dark volcanic stone forms when lava cools quickly?"
        given = Submission(
            asked, "Basalt", "a dark volcanic stone", choices=("Slate", "Basalt", "Marble")
        )
        assert parts.questions.submissions.submit(given).reason is None
        parts.work.batch_writer.top_up()
        parts.server.courses.export("geology", folder / "geology.recite")
    return folder / "geology.recite"


@pytest.fixture(scope="module")
def bare(bundle):
    """Without questions, which take the longest."""
    return rebuilt(bundle, bundle.with_name("bare.recite"), {"questions.json": b"[]"})


@pytest.fixture
def friend(tmp_path, workers):
    """A home with no notes folder."""
    with student(tmp_path / "friend", workers) as parts:
        yield parts


@pytest.fixture(scope="module")
def wary(tmp_path_factory, workers):
    """Shared by the tests in which nothing may change."""
    with student(tmp_path_factory.mktemp("wary"), workers) as parts:
        yield parts


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other.recite"


def on_erosion(parts):
    return next(each for each in parts.store.bank.all() if "Erosion" in each.citation.quote)


def test_a_course_can_be_searched_and_quizzed_at_once(friend, bundle):
    result = friend.server.courses.add(bundle)

    assert (result.rejected, result.embedded, result.reused) == ({}, 0, result.passages)
    assert result.path == friend.store.home.courses.resolve() / "geology"
    banked = friend.store.bank.all()
    assert [(q.type, q.text, q.answer, [*q.choices], [*q.points]) for q in banked] == [
        tuple(each[name] for name in ("type", "question", "answer", "choices", "points"))
        for each in questions_in(bundle)
    ]
    assert QuestionType.MULTIPLE_CHOICE in {each.type for each in banked}
    for question in banked:
        assert (question.source, question.citation.folder) == (IMPORT, "geology")
        assert_cites_the_file(vars(question.citation), result.path)
    assert all(_ON_THE_KEY & set(each.checks) for each in friend.store.ledger.entries())

    now = friend.server.status.full("")
    assert (now.problems, friend.searching.table.unembedded_count) == ([], 0)
    assert now.due > 0
    hit = friend.searching.search.find("how cliffs get worn down", 1, "geology")[0]
    assert "Erosion" in hit.passage.text
    (mention,) = mentions_in(hit.note)
    assert (
        FolderPictures(hit.note.folder).figure(mention, hit.note.path).path == "figures/cliff.svg"
    )
    friend.study.quiz.answer(banked[0].id, banked[0].answer)
    assert friend.store.progress.card(banked[0].id).reviews == 1


def test_the_gate_refuses_what_was_tampered_with(friend, bundle, other):
    good = questions_in(bundle)[0]
    changes = [
        {"answer": "Slate"},
        {"quote": "Basalt is made of cheese and nothing else."},
        {"path": "../../config.toml"},
        {"wordings": ["granite"], "quote": good["quote"].replace(" a ", "  a ")},
    ]
    questions = json.dumps([good | each for each in changes]).encode()
    result = friend.server.courses.add(rebuilt(bundle, other, {"questions.json": questions}))
    assert result.rejected == {"wrong_answer_key": 1, "quote_not_found": 2}
    assert [(q.answer, q.wordings) for q in friend.store.bank.all()] == [("Basalt", ())]


def test_what_the_last_release_cut_from_a_note_is_accepted_unless_its_key_was_changed(
    friend, bare, other
):
    """That release opened no question with its topic."""
    power = "Power, P (in watts) = current, I (in amps) x voltage, V (in volts)"
    speed = "Average velocity = (initial velocity + final velocity) / 2"
    row = "| Adenine | Adenosine | Adenosine phosphate |"
    table = f"| Base | Nucleoside | Nucleotide |\n|---|---|---|\n{row}\n| Uracil | Uridine | UMP |"
    needs = "A fire has three needs:\n- fuel\n- oxygen\n- heat"
    note = f"# Physics\n\n## Formulae\n\n{power}\n\n{speed}\n\n## Names\n\n{table}\n\n{needs}\n"
    right = [
        ("State the formula for power.", power.partition(" = ")[2], power),
        ("State the formula for Average velocity.", speed.partition(" = ")[2], speed),
        ("What is the nucleoside of adenine?", "Adenosine", row),
    ]
    swapped = "What is the nucleoside of adenine?", "Adenosine phosphate", row
    where = {"type": "short_answer", "path": "geology/rocks.md"}
    questions = [
        where | {"question": question, "answer": answer, "quote": quote}
        for question, answer, quote in [swapped, *right]
    ]
    listed = {"type": "list", "question": "Name the three needs of a fire.", "quote": needs}
    key = {"answer": "fuel, oxygen, heat", "points": ["fuel", "nitrogen", "heat"], "sentences": 4}
    questions.append(where | listed | key)
    files = {NOTE: note.encode(), "questions.json": json.dumps(questions).encode()}
    assert friend.server.courses.add(rebuilt(bare, other, files)).rejected == {
        "wrong_answer_key": 2
    }
    assert [(q.text, q.answer, q.citation.quote) for q in friend.store.bank.all()] == right


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rows: rows * np.nan,
        lambda rows: rows * 50,
        lambda rows: rows[:, :-1],
        lambda rows: rows[:, ::-1],
        None,
    ],
    ids=["not numbers", "too long", "wrong shape", "another model by that name", "another model"],
)
def test_vectors_that_will_not_do_are_made_again(friend, bare, other, spoil):
    rows = np.frombuffer(contents(bare)["vectors.f32"], "<f4").reshape(-1, 384)
    if spoil:
        rebuilt(bare, other, {"vectors.f32": spoil(rows).tobytes()})
    else:
        rebuilt(bare, other, embedder={"identity": "ollama/other", "dimensions": 384})
    result = friend.server.courses.add(other)
    assert (result.reused, result.embedded) == (0, len(rows))
    made = friend.searching.table.vectors(friend.searching.table.keys())
    assert np.allclose([made[key] for key in sorted(made)], rows, atol=0.03)


def test_the_profile_is_capped_and_never_replaces_the_students(friend, bare, other):
    friend.server.courses.add(bare)
    assert friend.store.config().subject("geology").profile == PROFILE
    assert not friend.store.config().writer.allow_remote

    friend.server.courses.add(rebuilt(bare, other, profile="\x1b" + "long" * 999), replace=True)
    assert friend.store.config().subject("geology").profile == ("long" * 999)[:LONGEST_PROFILE]

    configure(friend.store.home, subjects={"geology": {"profile": "Mine."}})
    assert "was kept" in friend.server.courses.add(bare, replace=True).warnings[0]
    friend.server.courses.remove("geology")
    assert friend.store.config().subject("geology").profile == "Mine."


def test_no_subject_is_overwritten_unasked(parts, bare):
    for name in ("BIOLOGY", "notes"):
        with pytest.raises(RequestError, match="never replaced"):
            parts.server.courses.add(bare, name, replace=True)
    parts.server.courses.add(bare, " Géo  [2] ")
    with pytest.raises(RequestError, match="--replace"):
        parts.server.courses.add(bare, "GE\u0301O [2]")
    assert parts.searching.search.subjects() == ["biology", "Géo [2]"]


def test_a_later_folder_of_the_same_name_is_told_apart(friend, bare, tmp_path):
    friend.server.courses.add(bare)
    own = write(tmp_path / "geology" / "cells.md", CELLS).parent
    configure(friend.store.home, notes={"folders": [str(own)]})
    assert [each.name for each in friend.store.folders()] == ["geology", "geology (imported)"]


def test_history_outlives_a_replacement_and_a_removal(friend, bundle, other):
    friend.server.courses.add(bundle)
    kept = friend.store.bank.all()[0]
    friend.study.quiz.answer(kept.id, kept.answer)
    shorter = "A new first line.\n\n" + ROCKS.replace(EROSION, "")

    result = friend.server.courses.add(
        rebuilt(bundle, other, {NOTE: shorter.encode()}), replace=True
    )
    assert result.accepted == 0
    assert friend.store.bank.get(kept.id).citation.line_start == kept.citation.line_start + 2
    assert on_erosion(friend).state is State.ORPHANED

    friend.server.courses.remove("GEOLOGY")
    assert (
        friend.server.courses.all(),
        friend.store.bank.active(),
        len(friend.searching.table),
    ) == ([], [], 0)
    assert not friend.store.home.courses.exists()

    friend.server.courses.add(bundle, "Earth")
    assert [(c.name, c.questions) for c in friend.server.courses.all()] == [
        ("Earth", len(questions_in(bundle)))
    ]
    assert friend.store.progress.card(kept.id).reviews == 1


def test_a_failure_at_the_last_step_leaves_nothing(wary, bundle, monkeypatch):
    record, calls = wary.store.ledger.record, iter(range(2))

    def fill_the_disk(entry):
        if next(calls, None) is None:
            raise OSError(28, "No space left on device")
        return record(entry)

    monkeypatch.setattr(wary.store.ledger, "record", fill_the_disk)
    with pytest.raises(StorageError, match="No space"):
        wary.server.courses.add(bundle)
    assert_untouched(wary)


def test_an_import_shows_its_progress_and_can_be_called_off(wary, bundle, monkeypatch):
    seen = []

    def interrupt(*_):
        seen.extend(each.label for each in wary.server.status.full("").activities)
        wary.server.courses.cancel()

    monkeypatch.setattr("recite.questions.checks.checker.Checker.check", interrupt)
    with pytest.raises(RequestError, match="called off"):
        wary.server.courses.add(bundle)
    assert "Checking questions" in seen
    assert_untouched(wary)


def test_a_kill_during_a_replacement_brings_the_old_course_back(
    tmp_path, workers, bare, bundle, other, monkeypatch
):
    def die(*_):
        raise SystemExit

    with student(tmp_path, workers) as parts, monkeypatch.context() as patch:
        root = parts.server.courses.add(bare).path
        patch.setattr("recite.questions.gate.Gate.enter", die)
        patch.setattr(installing, "_take_back", lambda _: None)  # a killed process tidies nothing
        patch.setattr(installing, "clear_up", lambda _: None)
        with pytest.raises(SystemExit):
            parts.server.courses.add(
                rebuilt(bundle, other, {NOTE: ROCKS.encode() + b"!"}), replace=True
            )
    assert (root / "geology/rocks.md").read_text() != ROCKS

    with student(tmp_path, workers) as parts:
        assert (root / "geology/rocks.md").read_text() == ROCKS
        assert (list(root.parent.iterdir()), parts.store.bank.all()) == ([root], [])


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("notes/../../escaped.md", "leads outside"),
        ("/escaped.md", "leads outside"),
        ("notes/C:/a.md", "leads outside"),
        ("notes/..\\a.md", "leads outside"),
        ("notes/nul.md", "not allowed"),
        ("notes/Geology/other.md", "only in case"),
        ("notes/geology/ROCKS.md", "only in case"),
        ("notes/geology/rocks.md/a.md", "twice"),
        ("notes/.reciteignore", "hidden"),
        ("notes/.course.json", "hidden"),
        ("notes/run.sh", "neither a note"),
        ("progress.db", "neither a note"),
    ],
)
def test_a_bad_path_is_refused(wary, bare, other, name, said):
    with pytest.raises(RequestError, match=said):
        wary.server.courses.add(rebuilt(bare, other, {name: b"text"}))
    assert_untouched(wary)


def with_entry(original, file, name="notes/a.md", **attributes):
    entry = ZipInfo(name)
    for attribute, value in attributes.items():
        setattr(entry, attribute, value)
    with ZipFile(rebuilt(original, file), "a") as archive:
        archive.writestr(entry, "geology/rocks.md")


DAMAGE = {
    "link": lambda a, b: with_entry(a, b, external_attr=stat.S_IFLNK << 16),
    "unusual way": lambda a, b: with_entry(a, b, compress_type=ZIP_BZIP2),
    "only one of": with_entry,
    "twice": lambda a, b: with_entry(a, b, NOTE),
    "checksum": lambda a, b: zipped(b, contents(a) | {NOTE: ROCKS.replace("dark", "pale")}),
    "cut short": lambda a, b: b.write_bytes(a.read_bytes()[:-100]),
    "not a course bundle": lambda a, b: zipped(b, {"a.txt": "text"}),
    "times its size": lambda a, b: rebuilt(a, b, {"notes/a.md": bytes(12 * manifest.MB)}),
    "newer Recite": lambda a, b: rebuilt(a, b, {"new.bin": b"?"}, version=2, subject=None),
    "0.type": lambda a, b: rebuilt(a, b, {"questions.json": b'[{"type": "riddle"}]'}),
    "no questions.json": lambda a, b: rebuilt(a, b, {"questions.json": None}),
    "no note": lambda a, b: rebuilt(a, b, {NOTE: None}),
    "no file": lambda a, b: None,
}


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("said", DAMAGE)
def test_an_unsound_bundle_is_refused(wary, bare, other, said):
    DAMAGE[said](bare, other)
    with pytest.raises(RequestError, match=said):
        wary.server.courses.add(other)
    assert_untouched(wary)


@pytest.mark.parametrize("limit", ["MOST_FILES", "LARGEST_JSON", "LARGEST_FILE", "LARGEST_COURSE"])
def test_an_oversize_bundle_is_refused(wary, bare, monkeypatch, limit):
    monkeypatch.setattr(manifest, limit, 2)
    with pytest.raises(RequestError, match=r"(more|larger) than"):
        wary.server.courses.add(bare)
    assert_untouched(wary)


def test_the_commands_carry_a_course_into_an_empty_home(friend, bundle, other):
    with hosted(friend) as recite:
        result = recite.json("import", bundle, "--as", "Earth science")
        assert result["accepted"] == len(questions_in(bundle))
        assert recite.client.get("courses")[0]["name"] == "Earth science"
        assert "notes themselves are inside" in recite.run("export", "earth science", other).stdout
        assert contents(other)[NOTE] == contents(bundle)[NOTE]
        assert "Removed" in recite.run("courses", "--remove", "Earth science").stdout
