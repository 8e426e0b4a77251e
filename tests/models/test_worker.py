import os
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import psutil
import pytest

from recite.core.threads import started
from recite.core.vector import similarity
from recite.models import pins
from recite.models.encoders import LocalEmbedder
from recite.models.pins import EMBEDDER
from recite.system import priority
from tests.support import write


def workers():
    alive = (child for child in psutil.Process().children() if child.status() != "zombie")
    return {child for child in alive if "recite.models.loading" in child.cmdline()}


@pytest.fixture
def hub(models, tmp_path, monkeypatch):
    """Empty caches, and a local hub that serves the embedder, and nothing else, while `is_up`."""
    at = f"/{EMBEDDER.repository}/resolve/{EMBEDDER.revision}"
    files = {
        f"{at}/{EMBEDDER.weights}": EMBEDDER.folder / "model.onnx",
        f"{at}/tokenizer.json": EMBEDDER.folder / "tokenizer.json",
    }

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            file = files.get(self.path) if self.server.is_up else None
            self.send_response(200 if file else 403)
            self.send_header("Content-Length", str(file.stat().st_size if file else 0))
            self.send_header("ETag", f'"{file and file.stem}"')
            self.send_header("X-Repo-Commit", EMBEDDER.revision)
            self.end_headers()
            return file

        def do_GET(self):
            if file := self.do_HEAD():
                self.wfile.write(file.read_bytes())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.is_up = True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path / "assets"))
        monkeypatch.setattr(pins, "HF_ASSETS_CACHE", tmp_path / "assets")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield server
        server.shutdown()


def test_like_meanings_get_like_vectors(models):
    dog, puppy, tax = models.english.embed(
        ["a dog barks", "the puppy is noisy", "income tax " * 400]
    )
    assert similarity(dog, puppy) > similarity(dog, tax) + 0.2
    assert np.linalg.norm(tax) == pytest.approx(1)


def test_the_reader_points_at_words_and_knows_when_there_is_no_answer(models):
    words = ["In", "1864,", "the", "Clifton", "bridge", "was", "finished", "by", "Hawkshaw."]
    reading = models.reader.read("Who finished the Clifton bridge?", words)
    assert (words[reading.start : reading.end], reading.margin > 0) == (["Hawkshaw."], True)
    assert models.reader.read("Who painted the tower?", words).margin < 0


@pytest.mark.usefixtures("models")
def test_the_worker_exits_when_idle_and_returns_when_needed():
    seconds, others = [0.0], workers()
    with closing(LocalEmbedder(EMBEDDER, lambda: seconds[0])) as embedder:
        embedder.embed(["start"])
        embedder.worker.end_if_idle()
        assert len(workers() - others) == 1
        seconds[0] += 600
        embedder.worker.end_if_idle()
        assert workers() == others
        assert len(embedder.embed(["back"])) == 1


def in_background(work):
    return started(lambda: (priority.lower_this_thread(), work())).result()


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize("may_rise", [True, False])
def test_a_worker_has_low_priority_until_a_student_needs_it(may_rise, monkeypatch):
    if not may_rise:
        monkeypatch.setattr(priority, "restore", lambda pid: False)
    seconds, others, ours = [0.0], workers(), psutil.Process().nice()

    def is_lowered():
        (worker,) = workers() - others
        return worker.nice() != ours

    with closing(LocalEmbedder(EMBEDDER, lambda: seconds[0])) as embedder:
        in_background(lambda: embedder.embed(["a passage"]))
        assert is_lowered()
        assert len(embedder.embed(["an answer"])) == 1
        in_background(lambda: embedder.embed(["a passage between two answers"]))
        assert not is_lowered()
        seconds[0] += 600
        in_background(lambda: embedder.embed(["a passage long after"]))
        assert is_lowered()
        seconds[0] += 30
        embedder.worker.end_if_idle()
        assert workers() == others


def test_a_model_is_downloaded_once_and_reports_progress(hub):
    seen = []

    class Watched(LocalEmbedder):
        def __setattr__(self, name, value):
            seen.extend([value] if name == "status" else [])
            super().__setattr__(name, value)

    with closing(Watched(EMBEDDER)) as embedder:
        assert embedder.prepare()
        assert not embedder.worker.is_running
    assert any(each.state == "downloading" and 0 < each.done <= each.total for each in seen)
    hub.is_up = False
    with closing(LocalEmbedder(EMBEDDER)) as embedder:
        assert len(embedder.embed(["offline"])) == 1


def test_a_damaged_model_is_downloaded_again(hub):
    EMBEDDER.folder.mkdir(parents=True)
    (EMBEDDER.folder / "model.onnx").write_bytes(b"half a file")
    with closing(LocalEmbedder(EMBEDDER)) as embedder:
        assert len(embedder.embed(["mended"])) == 1


def test_a_failed_download_says_why_and_is_retried_later(hub):
    hub.is_up, seconds = False, [0.0]
    with closing(LocalEmbedder(EMBEDDER, lambda: seconds[0])) as embedder:
        assert not embedder.prepare()
        assert "403" in embedder.status.problem
        assert embedder.embed(["anything"]) is None
        hub.is_up = True
        assert not embedder.prepare()
        seconds[0] += 600
        assert embedder.prepare()


@pytest.fixture
def parts(open_home):
    with open_home(own_models=True) as opened:
        opened.work.indexer.sweep()
        yield opened


def test_without_models_everything_goes_on_by_the_words_and_vectors_come_later(hub, parts, bank):
    hub.is_up = False
    parts.work.indexer.sync()
    assert {each.state for each in parts.searching.models.statuses()} == {"failed"}
    assert (
        parts.searching.asker.ask("What powers the sodium pump?").facts[0].citation.line_start == 7
    )
    assert not parts.searching.asker.ask("What powers a steam engine?").covered
    assert parts.study.quiz.answer(bank["ATP"].id, "atp").verdict == "correct"
    hub.is_up = True
    parts.work.indexer.sync()
    assert parts.work.indexer.embedded == len(parts.searching.table) > 0


def test_a_runtime_that_does_not_import_downloads_nothing_and_waits_to_be_mended(
    hub, tmp_path, monkeypatch
):
    seconds = [0.0]
    broken = write(tmp_path / "site/onnxruntime.py", "raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(broken.parent), prepend=os.pathsep)
    with closing(LocalEmbedder(EMBEDDER, lambda: seconds[0])) as embedder:
        assert not embedder.prepare()
        assert "Microsoft's Visual C++ runtime" in embedder.status.problem
        broken.unlink()
        seconds[0] += 86_400
        assert not embedder.prepare()
        assert not EMBEDDER.folder.exists()
        assert embedder.prepare(retry_now=True)


def test_a_model_that_never_loaded_is_not_downloaded_again(hub, tmp_path, monkeypatch):
    broken = write(tmp_path / "site/onnxruntime.py", "")
    monkeypatch.setenv("PYTHONPATH", str(broken.parent), prepend=os.pathsep)
    with closing(LocalEmbedder(EMBEDDER)) as embedder:
        assert not embedder.prepare()
        hub.is_up = False
        assert not embedder.prepare(retry_now=True)
        assert "runtime does not work" in embedder.status.problem
        broken.unlink()
        assert embedder.prepare(retry_now=True)
