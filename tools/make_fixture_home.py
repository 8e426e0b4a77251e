"""Make the fixture home of the present storage version, which every later one must open whole.

    python tools/make_fixture_home.py [--replace]

A student spends a day in a new home, until every table has rows. The zip file holds that home,
its notes, and what the student could see at the end. `--replace` is for a version not yet released.
"""

import argparse
import json
import shutil
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from recite.core.question import AGENT, SUBMITTED, State
from recite.core.schemas.bank import Submission
from recite.core.schemas.quiz import Session
from recite.core.schemas.recall import Choice
from recite.core.schemas.usage import Call, Purpose
from recite.models.registry import Workers
from recite.server.wiring import Wiring, wired
from recite.storage.backups.health import BANK, PROGRESS, VERSIONS
from recite.storage.calibrations import Calibrations
from recite.storage.progress import StoredMoment
from recite.storage.worklist import Batch, Worklist
from recite.study.digest import markdown
from recite.study.tickets import issue_ticket
from recite.system.paths import Home

HOMES = Path(__file__).parents[1] / "tests" / "storage" / "upgrades" / "homes"
NOW = datetime(2030, 3, 1, 12, tzinfo=UTC)

_OWN_NOTES = {
    "sailing/boats.md": """\
# Boats

- **Keel**: a heavy fin under the hull that keeps a boat upright.
- **Rudder**: a flat blade at the stern that steers a boat.
- **Halyard**: a rope that hoists a sail up the mast.
- **Cleat**: a metal fitting with two horns that holds a rope fast.

A fathom is a depth of **6 feet**.

A nautical mile is **1852 metres** long.
""",
    "sailing/charts.md": "# Boats\n\nA nautical mile is **1609 metres** long.\n",
    "python/lists.md": "# Lists\n\nThe `sorted` function returns a new list in ascending order.\n",
}
_COURSE = {"geology/rocks.md": "# Rocks\n\n**Erosion** is the wearing away of land by wind.\n"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true")
    file = HOMES / f"bank-{VERSIONS[BANK]}-progress-{VERSIONS[PROGRESS]}.zip"
    if not parser.parse_args().replace and file.exists():
        sys.exit(f"{file} exists. If its version is unreleased, run this with --replace.")
    with TemporaryDirectory() as scratch, closing(Workers()) as workers:
        folder = Path(scratch).resolve()
        bundle = _export_a_course(folder / "teacher", workers)
        home = _new_home(folder / "student", _OWN_NOTES)
        with wired(home, lambda: NOW, workers) as parts:
            _build_a_bank(parts, folder / "student" / "Notes", bundle)
            _study(parts)
            _use_what_needs_a_model_server(parts)
            parts.work.indexer.sync()
            parts.store.storage.check_and_back_up()
            (home.data.parent / "seen.json").write_text(_seen(parts), encoding="utf-8")
        shutil.make_archive(str(file.with_suffix("")), "zip", home.data.parent)
    print(f"Made {file}. Run `pytest tests/storage/upgrades`, which also says if a table is empty.")


def _new_home(folder: Path, notes: dict[str, str]) -> Home:
    for path, text in notes.items():
        (folder / "Notes" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "Notes" / path).write_text(text, encoding="utf-8", newline="")
    home = Home.at(folder / "home")
    home.create()
    home.config_file.write_text(
        f"[notes]\nfolders = [{json.dumps(str(folder / 'Notes'))}]\n\n"
        '[writer]\nprovider = "builtin"\n\n[subjects.python]\nrun_code = true\n',
        encoding="utf-8",
    )
    return home


def _export_a_course(folder: Path, workers: Workers) -> Path:
    with wired(_new_home(folder, _COURSE), lambda: NOW, workers) as parts:
        parts.work.indexer.sync()
        parts.work.batch_writer.top_up()
        return parts.server.courses.export("geology", folder / "geology.recite").file


def _build_a_bank(parts: Wiring, notes: Path, bundle: Path) -> None:
    """With questions that are active, suspended, held, stale, imported and yet to be confirmed."""
    parts.work.indexer.sweep()
    parts.work.batch_writer.top_up()
    for asked, key in (
        ("How deep is a fathom?", "6 feet"),
        ("How long is a nautical mile?", "1852 metres"),
    ):
        parts.questions.submissions.submit(Submission(asked, key, f"**{key}**"))
    for code, source in (("print(sorted([2, 1]))", SUBMITTED), ("print(sorted({2, 1}))", AGENT)):
        given = Submission("What does this print?", "[1, 2]", "returns a new list", solution=code)
        parts.questions.submissions.submit(given, source=source)
    parts.server.courses.add(bundle)
    for _ in range(2):  # the second finds the notes that have no more to give
        run = parts.work.batch_writer.job(parts.work.batch_writer.request(100))
        while not run.done:
            time.sleep(0.05)
    boats = notes / "sailing" / "boats.md"
    boats.write_bytes(boats.read_bytes().replace(b"6 feet", b"8 feet"))
    parts.work.indexer.sync()
    parts.store.bank.set_state(parts.store.bank.active()[0], State.SUSPENDED)


def _study(parts: Wiring) -> None:
    quiz, (first, second, *_) = parts.study.quiz, parts.store.bank.active()
    quiz.answer(first.id, first.answer, confident=True, ticket=issue_ticket(parts.store.progress))
    quiz.answer(second.id, "an anchor", may_retry=True)
    quiz.retry(second.id, second.answer)
    quiz.mark(second.id, right=True)
    mock = parts.study.mocks.start(Session(), count=2)
    parts.study.mocks.save(mock.id, mock.questions[0].prompt.id, "a rope")
    parts.study.mocks.finish(mock.id)
    parts.study.recall.mark(Choice(first.citation.path), first.citation.quote)
    parts.searching.asker.ask("What does a rudder do?")
    parts.store.memories.add("Mixes up the keel and the rudder.", "sailing", NOW)
    parts.store.progress.set_memo(StoredMoment.LAST_OFFER, NOW)
    parts.store.progress.claim_digest(NOW.date(), NOW)
    markdown.save(parts.study.digest(), parts.store.home)


def _use_what_needs_a_model_server(parts: Wiring) -> None:
    """These rows are put straight into the store, so that the tool needs no Ollama."""
    parts.store.traces.record_call(Call(Purpose.WRITING, "a-model", 400, 60, 2.5))
    Calibrations(parts.store.storage.bank).record("a-model", passed=True)
    worklist = Worklist(parts.store.storage.bank)
    worklist.save_batch(Batch(NOW.date(), accepted=1, finished=True))
    question = parts.store.bank.active()[0]
    worklist.mark_done_until_lost([question.fingerprint], question.id)


def _seen(parts: Wiring) -> str:
    """In the words of the API."""
    cards = parts.store.progress.cards()
    questions = [
        {"id": each.id, "question": each.text, "answer": each.answer, "state": each.state}
        | {"reviews": cards[each.id].reviews if each.id in cards else 0}
        for each in parts.store.bank.all()
    ]
    seen = {
        "questions": questions,
        "memories": [{"text": each.text} for each in parts.store.memories.all()],
        "courses": [{"name": each.name} for each in parts.server.courses.all()],
        "ledger": [{"question": each.question} for each in parts.store.ledger.entries()],
    }
    return json.dumps(seen, indent=2)


if __name__ == "__main__":
    main()
