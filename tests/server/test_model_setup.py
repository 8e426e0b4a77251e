"""From no model to its first questions, in the daemon and with `recite model`."""

from dataclasses import replace

import pytest

from recite.core.config import WriterConfig
from recite.core.errors import RequestError
from recite.models.offered import model_to_offer
from recite.models.ollama_install import instructions_for
from recite.server.jobs import model_download
from recite.system import machine
from tests.hosting import hosted
from tests.stand_in_writer import write_as_the_model
from tests.support import configure, wait_for, write

GIB = 2**30
DEFAULT, SMALL = "qwen3:4b-instruct", "granite3.3:2b"
MUSING = "After a while they drifted apart again, and nobody could quite agree on where it went."


@pytest.fixture
def computer(monkeypatch):
    state = {"memory": 16 * GIB, "has_ollama": False}
    monkeypatch.setattr(machine, "memory_bytes", lambda: state["memory"])
    monkeypatch.setattr(model_download, "is_ollama_installed", lambda: state["has_ollama"])
    return state


@pytest.fixture
def setup(parts, home, fake_ollama, computer, monkeypatch):
    write_as_the_model(monkeypatch)
    fake_ollama.lack_the_model()
    writer = {"provider": "auto", "url": fake_ollama.url}
    configure(home, writer=writer, preparation={"low_bank": 0})
    yield parts.server.model_setup
    parts.work.stopping.set()


@pytest.fixture
def command(setup, parts, home, notes):
    write(notes / "essay.md", MUSING)
    parts.work.indexer.sweep()
    with hosted(parts) as recite:
        recite.configure(writer={"provider": "auto"})
        yield recite


def written(setup):
    return wait_for(lambda: (first := setup.first_questions()) and first.done and first)


@pytest.mark.parametrize(
    ("config", "gibibytes", "model"),
    [
        (WriterConfig(), 64, DEFAULT),
        (WriterConfig(), 6.9, DEFAULT),
        (WriterConfig(), 5.6, SMALL),
        (WriterConfig(), 3.8, None),
        (WriterConfig(model="mine"), 3.8, "mine"),
        (WriterConfig(model=DEFAULT), 5.6, DEFAULT),
        (WriterConfig(url="http://desktop.invalid:11434"), 3.8, DEFAULT),
    ],
)
def test_the_model_on_offer_fits_the_memory_unless_the_student_chose(config, gibibytes, model):
    assert model_to_offer(config, int(gibibytes * GIB)) == model


@pytest.mark.parametrize(
    ("platform", "to_install", "to_start"),
    [
        ("linux", "install.sh", "ollama serve"),
        ("darwin", "download/mac", "Applications"),
        ("win32", "download/windows", "Start menu"),
    ],
)
def test_each_system_has_its_own_instructions(platform, to_install, to_start):
    assert to_install in repr(instructions_for(platform, is_installed=False))
    assert to_start in repr(instructions_for(platform, is_installed=True))


def test_a_download_ends_in_first_questions_and_they_are_written_once(setup, parts):
    assert setup.is_on_offer()
    setup.download()
    first = written(setup)
    assert first.questions
    assert {parts.store.bank.get(each.id).source for each in first.questions} == {DEFAULT}
    assert "model" not in parts.store.config().writer.model_fields_set

    after_a_restart = replace(setup)
    after_a_restart.write_first_questions()
    assert (after_a_restart.first_questions(), after_a_restart.is_on_offer()) == (None, False)


def test_a_small_machine_gets_the_small_model_in_every_role(setup, parts, computer, fake_ollama):
    computer["memory"] = 6 * GIB
    assert (setup.status().model, setup.status().size) == (SMALL, 1_500_000_000)
    assert DEFAULT not in parts.server.status.full("").writer_advice.rpartition(". ")[2]
    setup.download()
    assert written(setup).questions
    assert [each["model"] for each in fake_ollama.sent_to("/api/pull")] == [SMALL]
    assert parts.store.config().writer.model == parts.store.config().asking_server.model == SMALL


def test_too_little_memory_is_said_but_an_installed_model_is_kept(
    setup, parts, computer, fake_ollama
):
    computer["memory"] = 4 * GIB
    assert setup.status().state == "too_small"
    assert "4.0 GB of memory, too little" in parts.server.status.full("").writer_advice
    with pytest.raises(RequestError, match="too little"):
        setup.download()

    list(fake_ollama.download())
    assert (setup.status().state, parts.server.status.full("").writer) == (
        "ready",
        f"ollama/{DEFAULT}",
    )
    fake_ollama.close()
    assert setup.status().state == "too_small"
    computer["has_ollama"] = True
    assert "not running" in setup.status().instructions.text


def test_the_first_questions_wait_for_notes(setup, parts, home, notes):
    configure(home, notes={"folders": []})
    parts.work.indexer.sweep()
    setup.download()
    assert wait_for(setup.first_questions).is_waiting
    configure(home, notes={"folders": [str(notes)]})
    parts.work.indexer.sweep()
    assert written(setup).questions


def test_nothing_is_written_unasked_with_a_model_that_costs_money(setup, home, fake_ollama):
    list(fake_ollama.download())
    configure(home, prices={DEFAULT: {"output": 2.0}})
    setup.write_first_questions()
    assert (setup.first_questions(), setup.is_on_offer()) == (None, False)


def test_a_download_shows_in_the_status(setup, parts, fake_ollama):
    fake_ollama.pull = fake_ollama.stall
    setup.download()
    wait_for(lambda: setup.status().done)
    (activity,) = (
        each for each in parts.server.status.full("").activities if DEFAULT in each.label
    )
    assert activity.done / activity.total == 0.25


def test_the_terminal_says_what_is_covered_and_how_to_install_ollama(command, fake_ollama, notes):
    fake_ollama.close()
    started = command.run("start", notes, "--no-tray").stdout
    for expected in ("sections in your notes", MUSING, "https://ollama.com/", "(2.5 GB)"):
        assert expected in " ".join(started.split())
    said = command.run("status").stdout
    assert ("sections in your notes" in said, "`recite model`" in said) == (True, True)
    assert "https://ollama.com/" in command.run("model", "--yes", code=1).stderr


def test_the_terminal_downloads_only_after_a_yes_and_shows_the_questions(
    command, parts, fake_ollama
):
    assert command.json("model")["coverage"]["examples"][0]["quote"] == MUSING
    assert "recite model --yes" in command.run("model").stdout
    assert fake_ollama.sent_to("/api/pull") == []

    fake_ollama.pull = lambda: [{"error": "no space left on device"}]
    assert "Make room" in command.run("model", "--yes", code=1).stderr
    fake_ollama.pull = fake_ollama.download
    said = command.run("model", "--yes").stdout
    assert parts.store.bank.all()
    assert all(each.text in said for each in parts.store.bank.all())
    assert f"{DEFAULT} is ready" in said
