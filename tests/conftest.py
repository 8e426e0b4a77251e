from contextlib import closing

import pytest
from hypothesis import settings

from recite.config import Config
from recite.models.shelf import Shelf
from recite.paths import Home
from recite.service.parts import assemble
from tests.fake_ollama import FakeOllama
from tests.support import CELLS, Clock, Recite, configure, unavailable, write

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the real home, or the real autostart folder."""
    monkeypatch.setenv("RECITE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))
    return Home.locate()


@pytest.fixture
def notes(tmp_path):
    """A notes folder with one note in it."""
    return write(tmp_path.resolve() / "Notes" / "biology" / "cells.md", CELLS).parents[1]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def models():
    """The real encoders, downloaded if need be. A test that needs one asks for this."""
    with closing(Shelf(Config)) as shelf:
        shelf.prepare()
        for status in shelf.statuses():
            if status.problem:
                unavailable(status.problem)
        yield shelf


@pytest.fixture
def open_home(home, notes, clock):
    """Opens the daemon's parts in this process, with nothing running in the background."""
    home.create()
    configure(home, notes={"folders": [str(notes)]}, writer={"provider": "builtin"})
    return lambda: assemble(home, clock)


@pytest.fixture
def parts(open_home):
    with open_home() as opened:
        opened.indexer.sweep()
        yield opened


@pytest.fixture
def fake_ollama():
    with closing(FakeOllama()) as server:
        yield server


@pytest.fixture
def recite(home):
    command = Recite(home.data)
    yield command
    command.run("stop")


@pytest.fixture
def bank(parts):
    """The built-in writer's four questions on the note, by their keys."""
    parts.preparer.top_up()
    return {question.answer: question for question in parts.bank.all()}
