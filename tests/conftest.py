from contextlib import closing

import pytest
from hypothesis import settings

from recite.clients import launch
from recite.core.config import Config
from recite.models.registry import ModelRegistry, Workers
from recite.server.wiring import wired
from recite.system.paths import Home
from tests.fake_ollama import FakeOllama
from tests.fake_openai import fake_keyring, fake_openai  # noqa: F401
from tests.support import CELLS, Clock, Recite, configure, unavailable, write

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the real home, or the real autostart folder."""
    monkeypatch.setenv("RECITE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    return Home.locate()


@pytest.fixture
def notes(tmp_path):
    """A notes folder with one note in it."""
    return write(tmp_path.resolve() / "Notes" / "biology" / "cells.md", CELLS).parents[1]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def workers():
    """The real encoders, downloaded if need be, and started once for all tests."""
    with closing(Workers()) as shared:
        registry = ModelRegistry(Config, shared)
        registry.prepare()
        for status in registry.statuses():
            if status.problem:
                unavailable(status.problem)
        yield shared


@pytest.fixture(scope="session")
def models(workers):
    return ModelRegistry(Config, workers)


@pytest.fixture
def open_home(home, notes, clock, workers):
    """Opens the daemon's parts in this process, with nothing running in the background.

    A test that breaks or stops a model passes `own_models=True`.
    """
    home.create()
    configure(home, notes={"folders": [str(notes)]}, writer={"provider": "builtin"})
    return lambda own_models=False: wired(home, clock, None if own_models else workers)


@pytest.fixture
def parts(open_home):
    with open_home() as opened:
        opened.work.indexer.sweep()
        yield opened


@pytest.fixture
def fake_ollama():
    with closing(FakeOllama()) as server:
        yield server


@pytest.fixture
def recite(home):
    command = Recite(home.data)
    yield command
    launch.stop(command.home)


@pytest.fixture
def bank(parts):
    """The built-in writer's four questions on the note, by their keys."""
    parts.work.batch_writer.top_up()
    return {question.answer: question for question in parts.store.bank.all()}
