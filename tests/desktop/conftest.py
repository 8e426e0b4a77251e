import sys

import pytest

from tests.desktop.screen import Screen


@pytest.fixture
def screen(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the desktop for tests is Linux's")
    screen = Screen(tmp_path_factory.mktemp("screen"))
    try:
        screen.log_in()
        yield screen
    finally:
        screen.log_out()


@pytest.fixture
def recite(screen, recite):
    """The real command on that screen. It keeps its HOME, where the models are cached."""
    shared = "DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "PATH", "XDG_RUNTIME_DIR"
    recite.env |= {name: screen.variables[name] for name in shared}
    recite.configure(digest={"enabled": False}, notifications={"quiet_hours": ""})
    return recite
