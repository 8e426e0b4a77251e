import threading

import pytest

from recite.core.config import WriterConfig
from recite.server.jobs.model_download import ModelDownload
from tests.support import wait_for


@pytest.fixture
def writer(fake_ollama):
    fake_ollama.lack_the_model()
    return WriterConfig(url=fake_ollama.url, model="fake")


def ended(model_download, writer):
    wait_for(lambda: model_download.status(writer).state != "pulling")
    return model_download.status(writer)


def test_looking_for_ollama_downloads_nothing(writer, fake_ollama):
    assert ModelDownload().status(writer).state == "lacks_model"
    assert fake_ollama.sent_to("/api/pull") == []


def test_with_the_built_in_writer_ollama_is_left_alone(fake_ollama):
    writer = WriterConfig(provider="builtin", url=fake_ollama.url)
    assert (ModelDownload().status(writer).state, fake_ollama.requests) == ("unwanted", [])


def test_an_ollama_that_has_stopped_is_told_from_a_missing_model(writer, fake_ollama):
    fake_ollama.close()
    status = ModelDownload().status(writer)
    assert (status.state, "not running" in status.problem) == ("unreachable", True)


def test_a_finished_download_is_announced(writer, fake_ollama):
    model_download, arrived = ModelDownload(), threading.Event()
    model_download.start(writer, lambda _: arrived.set())
    assert (ended(model_download, writer).state, arrived.is_set()) == ("ready", True)
    assert [each["model"] for each in fake_ollama.sent_to("/api/pull")] == [writer.model]


def test_there_is_one_download_and_cancelling_hangs_up(writer, fake_ollama):
    model_download, arrived = ModelDownload(), threading.Event()
    fake_ollama.pull = fake_ollama.stall
    model_download.start(writer, lambda _: arrived.set())
    model_download.start(writer, lambda _: arrived.set())
    assert wait_for(lambda: model_download.status(writer).done) == 500_000_000
    model_download.cancel()
    assert fake_ollama.hung_up.wait(30)
    status = model_download.status(writer)
    assert (status.state, status.problem, arrived.is_set()) == ("lacks_model", None, False)
    assert len(fake_ollama.sent_to("/api/pull")) == 1


@pytest.mark.parametrize(
    ("report", "remedy"),
    [
        ({"error": "pull model manifest: file does not exist"}, "Check the model's name"),
        ({"error": "write /blobs/sha256: no space left on device"}, "Make room"),
        ({"error": "412: The model requires a newer version of Ollama."}, "Update Ollama"),
        ({"error": "pull model manifest: dial tcp: no such host"}, "Check the connection"),
        ({"status": "pulling manifest"}, "broke off"),
        ("nonsense", "does not answer as Ollama does"),
    ],
)
def test_a_failed_download_says_what_to_do(writer, fake_ollama, report, remedy):
    model_download, arrived = ModelDownload(), threading.Event()
    fake_ollama.pull = lambda: [report]
    model_download.start(writer, lambda _: arrived.set())
    assert remedy in ended(model_download, writer).problem
    assert not arrived.is_set()
