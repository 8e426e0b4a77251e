import threading

import pytest

from recite.config import WriterConfig
from recite.service.pulling import Puller
from tests.support import wait_for


@pytest.fixture
def writer(fake_ollama):
    fake_ollama.lack_the_model()
    return WriterConfig(url=fake_ollama.url, model="fake")


def ended(puller, writer):
    wait_for(lambda: puller.status(writer).state != "pulling")
    return puller.status(writer)


def test_looking_for_ollama_downloads_nothing(writer, fake_ollama):
    assert Puller().status(writer).state == "lacks_model"
    assert fake_ollama.sent_to("/api/pull") == []


def test_with_the_built_in_writer_ollama_is_left_alone(fake_ollama):
    writer = WriterConfig(provider="builtin", url=fake_ollama.url)
    assert (Puller().status(writer).state, fake_ollama.requests) == ("unwanted", [])


def test_an_ollama_that_has_stopped_is_told_from_a_missing_model(writer, fake_ollama):
    fake_ollama.close()
    status = Puller().status(writer)
    assert (status.state, "not running" in status.problem) == ("unreachable", True)


def test_a_finished_download_is_announced(writer, fake_ollama):
    puller, arrived = Puller(), threading.Event()
    puller.start(writer, lambda _: arrived.set())
    assert (ended(puller, writer).state, arrived.is_set()) == ("ready", True)
    assert [each["model"] for each in fake_ollama.sent_to("/api/pull")] == [writer.model]


def test_there_is_one_download_and_cancelling_hangs_up(writer, fake_ollama):
    puller, arrived = Puller(), threading.Event()
    fake_ollama.pull = fake_ollama.stall
    puller.start(writer, lambda _: arrived.set())
    puller.start(writer, lambda _: arrived.set())
    assert wait_for(lambda: puller.status(writer).done) == 500_000_000
    puller.cancel()
    assert fake_ollama.hung_up.wait(30)
    status = puller.status(writer)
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
    puller, arrived = Puller(), threading.Event()
    fake_ollama.pull = lambda: [report]
    puller.start(writer, lambda _: arrived.set())
    assert remedy in ended(puller, writer).problem
    assert not arrived.is_set()
