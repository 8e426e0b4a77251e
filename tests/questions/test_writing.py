"""The order of work, requests, and what a run leaves for the next."""

import threading
import time
from dataclasses import replace
from itertools import islice

import pytest

from recite.clients.cli.generate import how_far
from recite.core.errors import RequestError, StorageError
from recite.core.question import Difficulty, QuestionType
from recite.core.schemas.bank import LedgerEntry
from recite.core.schemas.jobs import WritingJob
from recite.questions.batches.write_request import WriteRequest
from recite.questions.gate import Gate
from recite.questions.refusals import Reason
from recite.questions.writers.builtin import BuiltinWriter
from recite.storage import migrations
from recite.storage.database import Database
from tests.support import configure, write

ROCKS = """\
# Minerals

The red mineral found in deep caves is called ruby. The soft mineral used in plaster is called \
gypsum. The heavy ore mined for lead is called galena.

# Volcanoes

The glassy rock left by cooling lava is called obsidian.
"""
RIVERS = "The curved lake cut off from a river is called an oxbow."
POETRY = "The poem with fourteen rhyming lines is called a sonnet."


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path.resolve() / "Notes"
    write(folder / "Geography" / "rocks.md", ROCKS)
    write(folder / "Geography" / "rivers.md", RIVERS)
    write(folder / "English" / "poetry.md", POETRY)
    return folder


@pytest.fixture
def database(parts, home):
    opened = Database(home.bank, migrations.BANK)
    yield opened
    opened.close()


@pytest.fixture
def pipeline(parts):
    return parts.work.batch_writer.runner.pipeline


@pytest.fixture
def written(parts, pipeline):
    """The term that each new question's fact ends in, in the order of writing."""

    def write_some(count=100, through=pipeline, **wanted):
        request = WriteRequest(**wanted)
        entries = through.run(BuiltinWriter(parts.store.bank), None, lambda: False, request)
        accepted = islice((each for each in entries if not each.reason), count)
        return [each.citation.quote.rstrip(".").split()[-1] for each in accepted]

    return write_some


def test_subjects_notes_and_headings_each_get_a_question_before_any_gets_a_second(written):
    order = written()
    assert order == ["sonnet", "ruby", "oxbow", "obsidian", "gypsum", "galena"]


def test_runs_of_one_question_spread_too_and_lose_nothing_of_a_passage(written, parts):
    order = [term for _ in range(7) for term in written(1)]
    assert set(order[:4]) == {"sonnet", "ruby", "oxbow", "obsidian"}
    assert len(order) == parts.store.bank.active_count() == 6
    assert Reason.DUPLICATE not in {entry.reason for entry in parts.store.ledger.entries()}


def test_a_passage_just_saved_comes_first_and_then_a_weak_one(
    written, pipeline, parts, notes, clock
):
    clock.advance(minutes=1)
    added = "\n# Ice\n\nThe ridge of debris left by a glacier is called a moraine."
    write(notes / "Geography" / "rocks.md", ROCKS + added)
    parts.work.indexer.sweep()
    (weak,) = parts.store.loader.read(parts.store.folders()[0], "Geography/rivers.md").passages
    order = replace(pipeline.order, weak_passages=lambda: {weak.key: 0.5})
    assert written(3, replace(pipeline, order=order)) == ["moraine", "oxbow", "sonnet"]


def test_facts_that_a_profile_stresses_come_first_unless_it_rules_them_out(written, home):
    configure(home, subjects={"geography": {"profile": "Skip caves. Focus on ores and mining."}})
    assert written(1, subject="Geography") == ["galena"]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"subject": "english"}, ["sonnet"]),
        ({"topic": "volcano"}, ["obsidian"]),
        ({"topic": "Rivers", "subject": "Geography"}, ["oxbow"]),
        ({"type": QuestionType.LIST}, []),
    ],
)
def test_a_filtered_run_keeps_to_its_request_and_leaves_the_rest(written, wanted, expected):
    assert written(**wanted) == expected
    assert len(written()) == 6 - len(expected)


def test_a_difficulty_is_kept_to(written, parts):
    assert written(2, difficulty=Difficulty.MEDIUM)
    recalled = {QuestionType.GAP, QuestionType.SHORT_ANSWER}
    assert all(e.type in recalled and " " not in e.answer for e in parts.store.bank.all())


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        ({"subject": "Latin"}, "English, Geography"),
        ({"topic": "vulcanos"}, "are: Volcanoes"),
        ({"topic": "lava"}, "No heading or note"),
        ({"topic": "?"}, "No heading or note"),
        ({"topic": "Volcanoes", "subject": "English"}, "are: poetry"),
        ({"type": QuestionType.GAP, "difficulty": Difficulty.EASY}, "Ask for medium"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_can(written, wanted, said):
    with pytest.raises(RequestError, match=said):
        written(**wanted)


def fail_on_the_sonnet(patch, step, error):
    real = getattr(BuiltinWriter, step)

    def failing(writer, first, *rest):
        note = first if step == "targets" else first.fact.note
        if "sonnet" in note.text:
            raise error
        return real(writer, first, *rest)

    patch.setattr(BuiltinWriter, step, failing)


@pytest.mark.parametrize("step", ["targets", "write"])
def test_a_passage_that_recite_fails_on_is_passed_over_and_not_lost(written, monkeypatch, step):
    with monkeypatch.context() as patch:
        fail_on_the_sonnet(patch, step, IndexError())
        assert len(written()) == 5
    assert written() == ["sonnet"]


def test_a_full_disk_still_ends_the_run(written, monkeypatch):
    fail_on_the_sonnet(monkeypatch, "write", StorageError("The disk is full.", "Make room."))
    with pytest.raises(StorageError):
        written()


def test_what_could_not_be_verified_is_tried_again_when_the_models_have_come(
    written, parts, monkeypatch
):
    def cannot_verify(gate, draft, stand_in=None):
        offered.append(draft)
        return LedgerEntry(
            parts.store.clock(), draft.source, "", "", None, (), Reason.CANNOT_VERIFY, None
        )

    offered = []
    with monkeypatch.context() as patch:
        downloading = replace(parts.searching.models.reader.status, state="downloading")
        patch.setattr(parts.searching.models, "statuses", lambda: [downloading])
        patch.setattr(Gate, "admit", cannot_verify)
        assert written() == []
        tries = len(offered)
        assert written() == []
        assert len(offered) == tries
    assert len(written()) == 6


def test_two_runs_at_once_share_the_work(written, parts):
    runs = [threading.Thread(target=written) for _ in range(2)]
    for run in runs:
        run.start()
    for run in runs:
        run.join()
    offered = [(entry.type, entry.question) for entry in parts.store.ledger.entries()]
    assert len(offered) == len(set(offered))
    assert parts.store.bank.active_count() == 6


def test_a_large_library_is_not_read_to_write_one_question(written, parts, database, monkeypatch):
    (first, *_) = database.rows("SELECT * FROM notes JOIN passages ON id = note_id")
    database.run_each(
        "INSERT INTO notes (id, root, folder, path, signature) VALUES (?, ?, 'Notes', ?, '')",
        [(100 + n, first["root"], f"Zoology/{n}.md") for n in range(5000)],
    )
    database.run_each(
        "INSERT INTO passages VALUES (?, ?, ?)",
        [(100 + n % 5000, f"{n:024}", first["added_at"]) for n in range(100_000)],
    )
    read, try_read = set(), parts.store.loader.try_read
    monkeypatch.setattr(
        parts.store.loader,
        "try_read",
        lambda folder, path: read.add(path) or try_read(folder, path),
    )
    started = time.thread_time()
    assert written(1) == ["sonnet"]
    assert time.thread_time() - started < 5
    assert len(read) <= 3


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(None, "3 of 20"), (1, "3 of 20, about 5 s left"), (200, "3 of 20, about 3 min left")],
)
def test_progress_is_told_with_a_rounded_estimate(seconds, said):
    job = WritingJob(1, False, 20, 3, {}, seconds, gave_up=False, warning=None, failure=None)
    assert how_far(job) == said
