"""The real daemon, with a fuse that ends it by SIGKILL at a chosen moment.

    python -m tests.faults.rigged UPGRADES

Each line of standard input is a `Fuse` as JSON, and is echoed once it is set. The first is awaited
before the home is opened. UPGRADES is how many versions to add to both schemas.
"""

import json
import os
import re
import signal
import sqlite3
import sys
import threading
from dataclasses import dataclass, field

from recite.storage import migrations
from recite.storage.backups.health import BANK, PROGRESS, VERSIONS
from recite.system.paths import Home

# As SQLite has a column changed: by way of a copy. Half of this would lose or double rows.
_REWRITE = """
    PRAGMA defer_foreign_keys = ON;
    CREATE TABLE upgrading AS SELECT * FROM {0};
    DELETE FROM {0};
    INSERT INTO {0} SELECT * FROM upgrading;
    DROP TABLE upgrading
"""


@dataclass
class Fuse:
    """It burns once SQLite has begun statements that match these in turn, and then for a while."""

    statements: list[str] = field(default_factory=list)
    seconds: float = 0.0

    def see(self, statement):
        if self.statements and re.match(self.statements[0], statement.strip(), re.DOTALL):
            del self.statements[0]
            if not self.statements and self.seconds:
                threading.Timer(self.seconds, _die).start()
            elif not self.statements:
                _die()


def _die():
    os.kill(os.getpid(), signal.SIGKILL)


def _main(upgrades):
    migrations.BANK += (_REWRITE.format("questions"),) * upgrades
    migrations.PROGRESS += (_REWRITE.format("answers"),) * upgrades
    VERSIONS.update({BANK: len(migrations.BANK), PROGRESS: len(migrations.PROGRESS)})
    fuse, connect = Fuse(), sqlite3.connect

    def set_fuse(line):
        vars(fuse).update(json.loads(line))
        print(line, end="", flush=True)

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(fuse.see)
        return connection

    sqlite3.connect = watched
    set_fuse(sys.stdin.readline())
    threading.Thread(target=lambda: list(map(set_fuse, sys.stdin)), daemon=True).start()

    from recite.server.daemon import run  # slow, and of no use to those who only want `Fuse`

    run(Home.locate())


if __name__ == "__main__":
    _main(int(sys.argv[1]))
