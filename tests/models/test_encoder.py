import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import psutil
import pytest
from huggingface_hub import hf_hub_download

from recite.models.encoder import Encoder
from recite.models.pins import EMBEDDER


def workers():
    return {
        c
        for c in psutil.Process().children()
        if c.status() != "zombie" and "recite.models.worker" in c.cmdline()
    }


@pytest.fixture
def hub(encoder, tmp_path, monkeypatch):
    """An empty cache, and a local hub that serves the pinned files while `is_up`."""
    files = {
        f"/{EMBEDDER.repository}/resolve/{EMBEDDER.revision}/{name}": Path(
            hf_hub_download(
                EMBEDDER.repository, name, revision=EMBEDDER.revision, local_files_only=True
            )
        )
        for name in (EMBEDDER.weights, EMBEDDER.tokenizer)
    }

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            file = files.get(self.path) if self.server.is_up else None
            self.send_response(200 if file else 403)
            self.send_header("Content-Length", str(file.stat().st_size if file else 0))
            self.send_header("ETag", f'"{file.resolve().name if file else ""}"')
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
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield server
        server.shutdown()


def test_like_meanings_get_like_vectors(encoder):
    dog, puppy, tax = encoder.embed(["a dog barks", "the puppy is noisy", "income tax " * 400])
    assert dog @ puppy > dog @ tax + 0.2
    assert np.linalg.norm(tax) == pytest.approx(1)


@pytest.mark.usefixtures("encoder")
def test_the_worker_exits_when_idle_and_returns_when_needed():
    seconds, others = [0.0], workers()
    with closing(Encoder(lambda: seconds[0])) as encoder:
        encoder.prepare()
        encoder.rest_if_idle()
        assert len(workers() - others) == 1
        seconds[0] += 600
        encoder.rest_if_idle()
        assert workers() == others
        assert encoder.embed(["back"]).shape == (1, EMBEDDER.dimensions)


def test_the_model_is_downloaded_once_and_reports_progress(hub):
    seen = []

    class Watched(Encoder):
        def _set(self, status):
            seen.append(status)
            super()._set(status)

    with closing(Watched()) as encoder:
        assert encoder.prepare()
    assert any(each.state == "downloading" and 0 < each.done <= each.total for each in seen)
    hub.is_up = False
    with closing(Encoder()) as encoder:
        assert encoder.prepare()


def test_a_failed_download_says_why_and_is_retried_later(hub):
    hub.is_up, seconds = False, [0.0]
    with closing(Encoder(lambda: seconds[0])) as encoder:
        assert not encoder.prepare()
        assert "403" in encoder.status.problem
        assert encoder.embed(["anything"]) is None
        hub.is_up = True
        assert not encoder.prepare()
        seconds[0] += 600
        assert encoder.prepare()


def test_without_the_model_search_and_grading_go_on_and_vectors_come_later(hub, parts, bank):
    hub.is_up = False
    parts.indexer.sync()
    assert (parts.encoder.status.state, parts.indexer.embedded) == ("failed", 0)
    assert parts.search.find("osmosis", 1)[0].fact.citation.line_start == 5
    assert parts.quiz.answer(bank["ATP"].id, "atp").verdict == "correct"
    hub.is_up = True
    parts.indexer.sync()
    assert parts.indexer.embedded == len(parts.table) > 0
