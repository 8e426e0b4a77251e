"""`python -m recite_tray` is the tray."""

import logging
import sys

from recite.clients import launch
from recite.core.errors import ReciteError
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock
from recite_tray.desktops import this_desktop
from recite_tray.tray import Tray

_log = logging.getLogger("recite_tray")


def main() -> None:
    lock = ProcessLock(Home.locate(), "tray")
    try:
        with lock.claim():
            lock.start_log()
            _log.info("Started")
            tray = Tray(lock, this_desktop())
            tray.run()
            _log.info("Stopped")
        if tray.wants_successor:
            launch.start_next_tray(lock.home)
    except ReciteError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
