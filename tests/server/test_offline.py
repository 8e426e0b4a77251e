"""Once the models are cached, Recite talks to nobody but itself and the student's own Ollama."""

import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.fake_ollama import cooperate, task_in, worded
from tests.server.eavesdropping import Bystander, Trace
from tests.support import wait_for, write

ROCKS = """\
The glassy rock left by cooling lava is called obsidian.

![A volcano]({url}/volcano.png) See [the survey]({url}/survey).
"""


@pytest.fixture
def bystander():
    with closing(Bystander()) as listening:
        yield listening


@pytest.fixture
def trace(tmp_path):
    return Trace(tmp_path / "trace")


@pytest.fixture(autouse=True)
def watch(recite, trace, bystander):
    """Every command is traced, and has the bystander as its proxy and as every server."""
    for name in [*recite.env]:
        if name.lower() == "no_proxy" or name.endswith(("_TELEMETRY", "_OFFLINE")):
            del recite.env[name]  # Recite must see to these itself
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        recite.env[name] = recite.env[name.upper()] = bystander.url
    for name in ("HF_ENDPOINT", "OLLAMA_HOST", "OTEL_EXPORTER_OTLP_ENDPOINT"):
        recite.env[name] = bystander.url
    recite.command = [*trace.prefix, *recite.command]


@contextmanager
def started(recite, folder):
    """Gives the daemon's address. strace lasts as long as the daemon that `start` leaves behind."""
    command = [*recite.command, "start", folder]
    with subprocess.Popen(command, env=recite.env, stdout=subprocess.DEVNULL) as start:
        try:
            wait_for(lambda: recite.client or start.poll() is not None, 120)
            yield f"127.0.0.1:{recite.client.port}"
        finally:
            recite.run("stop")


def word_what_it_can(request):
    return cooperate(request) if "obsidian" in task_in(request) else worded("What?")


@pytest.mark.usefixtures("models")
def test_a_whole_study_day_stays_on_the_machine(
    recite, trace, bystander, fake_ollama, notes, tmp_path
):
    write(notes / "geology/rocks.md", ROCKS.format(url=bystander.url))
    handout = Canvas(str(notes / "geology/handout.pdf"))
    handout.drawString(72, 500, "Slate splits into thin sheets because its minerals are aligned.")
    handout.save()
    fake_ollama.reply = word_what_it_can
    recite.configure(writer={"provider": "ollama", "url": fake_ollama.url})

    with started(recite, notes) as daemon:
        assert recite.json("sync")["notes"] == 3
        recite.run("generate")
        assert "cells.md:" in recite.run("quiz", typed="it goes through the wall\n" * 20).stdout
        assert recite.json("ask", "Why does slate split into thin sheets?")["covered"]
        recite.run("digest")
        recite.run("export", "geology", tmp_path / "geology.recite")
        recite.run("anki", tmp_path / "deck.apkg")

    assert bystander.heard == []
    assert trace.addresses() == {daemon, f"127.0.0.1:{fake_ollama.server_port}"}
    assert trace.modules() >= {
        "recite.server",
        "recite.models.loading",
        "recite.notes.extraction_worker",
        "recite.search.table_worker",
    }


def test_the_same_watch_catches_a_worker_whose_model_is_not_cached(
    recite, trace, bystander, tmp_path
):
    no_cache = dict.fromkeys(("HF_HOME", "HF_HUB_CACHE", "HF_ASSETS_CACHE"), str(tmp_path / "hf"))
    program = "from recite.models.registry import Workers; Workers().english.prepare()"
    worker = [*trace.prefix, sys.executable, "-c", program]
    subprocess.run(worker, env=recite.env | no_cache, input=b"", capture_output=True, check=False)

    assert bystander.url in bystander.heard[0]  # only a proxy is told the whole address
    assert trace.addresses() == {f"127.0.0.1:{bystander.port}"}
