"""One home goes through a row of seeded SIGKILLs, and is checked after each.

RECITE_KILLS chooses the seeds: `100` for the first hundred, or `20:40` for a slice of them.
"""

import os
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import lancedb
import numpy as np
import pytest

from recite.core.errors import DaemonError
from recite.server.wiring import wired
from recite.storage.backups.health import VERSIONS
from recite.system.paths import Home
from tests.faults.daemons import Daemon
from tests.faults.rigged import Fuse
from tests.faults.student import Student
from tests.sharing import bundling
from tests.support import configure

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")

SEEDS = range(*map(int, os.environ.get("RECITE_KILLS", "4").split(":")))
COURSE = {"Notes/geology/rocks.md": "**Erosion** is the wearing away of land by wind and water."}
CATALOGUE = (
    "SELECT path, digest, key FROM notes JOIN passages ON note_id = id ORDER BY 1, 3",
    "SELECT path, fingerprint FROM notes JOIN facts ON note_id = id ORDER BY 1, 2",
)


def fuse_for(chance, statements, seconds):
    """Half burn just before a statement, and half a little after: in a commit, say, or LanceDB."""
    return Fuse(statements, chance.choice([0, seconds * chance.random() ** 2]))


def indexing(student, chance):
    writes = [r"(INSERT|DELETE).* (notes|passages|facts)\b"] * chance.randint(1, 40)
    student.daemon.light(fuse_for(chance, writes + ["COMMIT"] * chance.randint(0, 1), 0.5))
    student.shuffle_notes(chance)
    student.daemon.post("sync")


def generating(student, chance):
    writes = [r"INSERT.* INTO (questions|ledger|tried)\b"] * chance.randint(1, 6)
    student.daemon.light(fuse_for(chance, writes + ["COMMIT"] * chance.randint(0, 1), 0.05))
    student.write_notes(chance, 2)
    student.generate(10)


def answering(student, chance):
    writes = [r"INSERT.* INTO (answers|reviews|cards)\b"] * chance.randint(1, 12)
    student.daemon.light(fuse_for(chance, writes + ["COMMIT"] * chance.randint(0, 1), 0.01))
    for _ in range(100):
        student.answer(chance)


def migrating(student, chance):
    """From the backup that comes first to the commit of the second database's step."""
    steps = ["PRAGMA integrity_check|.* upgrading|DELETE|PRAGMA user_version =|COMMIT"]
    student.daemon.close()
    student.daemon.upgrades += 1
    student.daemon.launch(fuse_for(chance, steps * chance.randint(1, 14), 0.005))


PHASES = answering, indexing, generating, migrating


@pytest.fixture(scope="module")
def survivor(tmp_path_factory, workers):
    with closing(Daemon(tmp_path_factory.mktemp("kills"))) as daemon:
        found, chance = Student(daemon), Random(f"before {SEEDS.start}")
        found.write_notes(chance, 6)
        daemon.start()
        found.generate(4)
        found.answer(chance)
        yield found


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: f"{seed}-{PHASES[seed % 4].__name__}")
def test_nothing_is_lost_or_doubled_by_a_kill(survivor, seed, workers):
    daemon, phase = survivor.daemon, PHASES[seed % len(PHASES)]
    questions = set(daemon.rows(daemon.home.bank, "SELECT id, text, answer FROM questions"))
    with suppress(DaemonError):
        phase(survivor, Random(seed))
    daemon.await_death()
    daemon.start()

    assert_answers_are_whole(survivor)
    if survivor.unacknowledged:  # the window sends it again, not knowing whether it arrived
        survivor.send()
        assert_answers_are_whole(survivor)
    assert daemon.post("sync")["problems"] == []
    assert_bank_is_whole(daemon, questions)
    if phase is indexing or seed == SEEDS[-1]:
        assert_index_is_as_a_fresh_one(daemon, workers)


def test_a_kill_just_before_an_imports_commit_leaves_no_course(survivor, tmp_path, workers):
    daemon, file = survivor.daemon, tmp_path / "geology.recite"
    with bundling.student(tmp_path, workers, COURSE) as teacher:
        teacher.work.indexer.sync()
        teacher.work.batch_writer.top_up()
        teacher.server.courses.export("geology", file)
    daemon.light(Fuse(["INSERT INTO imports", "COMMIT"]))
    with pytest.raises(DaemonError):
        daemon.post("courses/import", file=str(file))
    daemon.await_death()
    assert (daemon.home.courses / "geology" / ".course.json").exists()

    daemon.start()
    assert daemon.get("courses") == []
    accepted = daemon.post("courses/import", file=str(file))["accepted"]
    assert daemon.rows(
        daemon.home.bank, "SELECT count(*) FROM questions WHERE source = 'import'"
    ) == [(accepted,)]
    assert accepted


def assert_answers_are_whole(student):
    daemon, progress = student.daemon, student.daemon.home.progress
    sql = """
        SELECT ticket, question_id, verdict,
            (SELECT count(*) FROM reviews WHERE answer_id = answers.id)
        FROM answers
    """
    in_doubt = student.unacknowledged and student.unacknowledged[-1]
    stored = daemon.rows(progress, sql)
    assert Counter(row[:3] for row in stored if row[0] != in_doubt) == Counter(
        (*sent, verdict) for sent, verdict in student.verdicts.items()
    )
    assert all(reviews == (verdict != "unsure") for *_, verdict, reviews in stored)
    reviewed = Counter(question for _, question, _, reviews in stored if reviews)
    assert dict(daemon.rows(progress, "SELECT question_id, reviews FROM cards")) == reviewed


def assert_bank_is_whole(daemon, earlier):
    home = daemon.home
    assert not home.set_aside.exists()
    for file in (home.bank, home.progress):
        assert daemon.rows(file, "PRAGMA integrity_check") == [("ok",)]
        assert daemon.rows(file, "PRAGMA foreign_key_check") == []
        assert daemon.rows(file, "PRAGMA user_version") == [
            (VERSIONS[file.name] + daemon.upgrades,)
        ]
    sql = """
        SELECT id, text, answer,
            (SELECT count(*) FROM ledger WHERE question_id = questions.id AND reason IS NULL)
        FROM questions
    """
    questions = daemon.rows(home.bank, sql)
    assert earlier <= {row[:3] for row in questions}
    assert len({row[1:3] for row in questions}) == len(questions)
    assert {entries for *_, entries in questions} == {1}


def assert_index_is_as_a_fresh_one(daemon, workers):
    with TemporaryDirectory() as folder:
        fresh = Home.at(Path(folder))
        configure(fresh, notes={"folders": [str(daemon.notes)]}, writer={"provider": "builtin"})
        with wired(fresh, workers=workers) as parts:
            parts.work.indexer.sync()
        for sql in CATALOGUE:
            assert daemon.rows(daemon.home.bank, sql) == daemon.rows(fresh.bank, sql)
        (texts, vectors), (fresh_texts, fresh_vectors) = map(_passages, (daemon.home, fresh))
    assert texts == fresh_texts
    assert (vectors * fresh_vectors).sum(axis=1).min() > 0.98  # 8-bit vectors vary with the batch


def _passages(home):
    rows = lancedb.connect(home.index).open_table("passages").to_arrow().sort_by("key")
    return rows.select(["key", "text"]).to_pylist(), np.array(rows["vector"].to_pylist())
