import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

import psutil
import pytest

from recite.core.document import Style
from recite.core.errors import NoteError, UnreachableNoteError
from recite.notes import extraction
from recite.notes.extraction import LIMITS, Extractor
from recite.system.worker import Worker
from tests.support import wait_for, write

# A reader that runs its file as Python, and records which process did.
SCRIPTED = """\
import os, time
from recite.core.errors import NoteError
from recite.notes.readers.builder import DocumentBuilder
from recite.core.document import Span, Style, StyledSpan
from recite.notes.heartbeat import beat

def extract(file):
    with (file.parent / "runs").open("a") as runs:
        print(os.getpid(), file=runs)
    exec(file.read_text())
    builder = DocumentBuilder()
    builder.page()
    builder.heading(1, "Zellen")
    builder.prose("Osmose bewegt Wasser. 植物吸收阳光。", [StyledSpan(Style.STRONG, Span(0, 6))])
    return builder.document("A page is missing.")
"""


@pytest.fixture
def open_extractor(tmp_path, monkeypatch):
    write(tmp_path / "scripted.py", SCRIPTED)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(extraction, "module_for", lambda file: "scripted")
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(
            closing(Extractor(tmp_path / "cache", replace(LIMITS, **limits)))
        )


@pytest.fixture
def extractor(open_extractor):
    return open_extractor()


@pytest.fixture
def note(tmp_path):
    def make(script="pass"):
        digest = hashlib.sha256(script.encode()).hexdigest()
        return write(tmp_path / f"{digest[:8]}.pdf", script), digest

    return make


@pytest.fixture
def runs(tmp_path):
    """The process id of each run of the reader so far."""
    log = write(tmp_path / "runs", "")
    return lambda: [int(pid) for pid in log.read_text().split()]


def cause_of(extractor, file, digest):
    with pytest.raises(NoteError) as refusal:
        extractor.extract(file, digest)
    return refusal.value.cause


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_restart_parses_nothing(open_extractor, note, runs):
    document = open_extractor().extract(*note("print('chatter from a library')"))
    first = document.blocks[0].sentences[0]
    assert first.span.of(document.text) == "Osmose bewegt Wasser."
    assert first.marks[0].style is Style.STRONG

    assert open_extractor().extract(*note("print('chatter from a library')")) == document
    assert len(runs()) == 1


def test_one_child_serves_many_files_until_it_rests(extractor, note, runs):
    extractor.extract(*note("1"))
    extractor.extract(*note("2"))
    extractor.rest()
    extractor.extract(*note("3"))
    first, second, third = runs()
    assert first == second != third
    wait_for(lambda: has_ended(first))


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise NoteError('It is locked.', 'Unlock it.')", "It is locked."),
        ("{}[0]", "KeyError"),
        ("os._exit(9)", "crashed"),
        ("hoard = b'x' * 300_000_000; time.sleep(60)", "more than 200 MB"),
    ],
)
def test_a_bad_file_is_not_retried_and_the_next_goes_on(open_extractor, note, runs, script, cause):
    extractor = open_extractor(memory_mb=200)
    assert cause in cause_of(extractor, *note(script))
    tries = len(runs())
    assert cause in cause_of(open_extractor(), *note(script))
    assert len(runs()) == tries
    assert extractor.extract(*note()).blocks


def test_a_silent_reader_is_ended_but_a_slow_one_is_not(open_extractor, note):
    extractor = open_extractor(silent_seconds=2)
    assert "no progress" in cause_of(extractor, *note("while True: pass"))
    assert extractor.extract(*note("for _ in range(25): time.sleep(0.1); beat()")).blocks


def test_a_failure_of_the_drive_is_not_held_against_the_file(extractor, note, tmp_path):
    needs_drive = note("(file.parent / 'drive').read_text()")
    with pytest.raises(UnreachableNoteError):
        extractor.extract(*needs_drive)
    write(tmp_path / "drive", "")
    assert extractor.extract(*needs_drive).blocks


def test_a_child_ended_from_outside_is_replaced(extractor, note, runs):
    extractor.extract(*note("1"))
    psutil.Process(runs()[0]).kill()
    assert extractor.extract(*note("2")).blocks


def test_a_file_that_changes_is_not_cached(extractor, note, tmp_path):
    file, digest = note()
    write(file, "'edited after it was hashed'")
    assert "changed" in cause_of(extractor, file, digest)
    assert "changed" in cause_of(extractor, *note("file.write_text('edited while it was read')"))
    assert not list(tmp_path.glob("cache/*"))


def test_a_damaged_entry_is_a_miss(extractor, note, tmp_path):
    document = extractor.extract(*note())
    (entry,) = tmp_path.glob("cache/*")
    for damage in (entry.read_bytes()[:40], b'{"result": {"text": 5}}'):
        entry.write_bytes(damage)
        assert extractor.extract(*note()) == document


def test_installing_ocr_extracts_again(extractor, note, runs, monkeypatch):
    for installed in (False, True):
        monkeypatch.setattr(extraction, "has_ocr", lambda installed=installed: installed)
        extractor.extract(*note())
    assert len(runs()) == 2


def test_pruning_forgets_only_other_digests(extractor, note, runs):
    kept, dropped = note("1"), note("2")
    extractor.extract(*kept)
    extractor.extract(*dropped)
    extractor.prune({kept[1]})
    extractor.extract(*kept)
    assert len(runs()) == 2
    extractor.extract(*dropped)
    assert len(runs()) == 3


def test_a_long_file_holds_up_neither_the_cache_nor_closing(extractor, note, runs, tmp_path):
    cached = extractor.extract(*note())
    with ThreadPoolExecutor() as pool:
        long = pool.submit(cause_of, extractor, *note("time.sleep(100)"))
        wait_for(lambda: len(runs()) == 2)
        extractor.rest()
        assert extractor.extract(*note()) == cached
        assert not has_ended(runs()[1])
        pool.submit(extractor.close).result(timeout=20)
        assert "stopped" in long.result(timeout=20)
    assert len(list(tmp_path.glob("cache/*"))) == 1


def test_a_stuck_child_does_not_outlive_a_killed_daemon(open_extractor, note, runs):
    file, _ = note("time.sleep(100)")
    program = (
        "import pathlib, sys; from recite.system.child import Child, Limits;"
        "Child('scripted', Limits(100)).call('extract', pathlib.Path(sys.argv[1]))"
    )
    with subprocess.Popen([sys.executable, "-c", program, file]) as daemon:
        (child,) = wait_for(runs)
        daemon.kill()
    wait_for(lambda: has_ended(child), seconds=20)


def test_a_picture_without_ocr_is_refused_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(extraction, "has_ocr", lambda: False)
    monkeypatch.delattr(Worker, "call")
    with pytest.raises(NoteError, match=r'pip install "\.\[ocr\]"'):
        Extractor(tmp_path).extract(write(tmp_path / "board.JPG", ""), "0" * 64)


def test_the_daemon_imports_no_parser():
    program = "import sys, recite.notes.extraction; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pypdfium2", "docx", "pptx", "rapidocr"} & set(imported)
