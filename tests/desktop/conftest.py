import sys

import pytest

from recite.system.process_lock import ProcessLock
from tests.desktop.screen import Screen
from tests.hosting import hosted
from tests.support import wait_for

_QUICK_TRAY = """
from recite_tray import __main__, tray
tray._POLL_SECONDS = tray._REQUEST_SECONDS = 0.1
__main__.main()
"""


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


@pytest.fixture
def start_tray(screen, recite):
    """Starts the real tray, looking for news more often than it does, and gives its process."""

    def start():
        process = screen.start(sys.executable, "-c", _QUICK_TRAY, env=recite.env)
        wait_for(ProcessLock(recite.home, "tray").announcement)
        return process

    return start


@pytest.fixture
def make_offer(recite, parts, bank, clock):
    """Serves the API from this process, on a stopped clock. Each call brings one offer."""
    parts.study.notices.take()  # from which the first wait is counted
    with hosted(parts):
        yield lambda: clock.advance(weeks=1)  # longer than any wait after ignored offers
