"""A daemon in a process of its own, to be killed and starved, and a student who uses it."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

import psutil

from recite.clients.api import Client
from recite.storage.backups.health import reading
from recite.system.process_lock import ProcessLock
from tests.faults.rigged import Fuse
from tests.support import Recite, need, wait_for

_REPOSITORY = Path(__file__).parents[2]


def obeying_permissions():
    """Put before a command. Root gives up its right to write to what is read-only."""
    if os.geteuid():
        return []
    need("setpriv")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


class Daemon:
    def __init__(self, folder, prefix=()):
        self.notes = folder.resolve() / "Notes"
        self.notes.mkdir(exist_ok=True)
        self.recite = Recite(folder.resolve() / "home")
        self.recite.command[:0] = self._prefix = prefix
        self.recite.configure(notes={"folders": [str(self.notes)]})
        self.home = self.recite.home
        self.upgrades = 0
        self.process = None

    def launch(self, fuse):
        self.process = subprocess.Popen(
            [*self._prefix, sys.executable, "-m", "tests.faults.rigged", str(self.upgrades)],
            cwd=_REPOSITORY,
            env=self.recite.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.light(fuse)

    def start(self):
        self.launch(Fuse())
        wait_for(lambda: self.process.poll() is not None or Client.find(self.home), 120)
        assert self.process.poll() is None, "the daemon did not start"

    def light(self, fuse):
        print(json.dumps(asdict(fuse)), file=self.process.stdin, flush=True)
        assert self.process.stdout.readline()

    def await_death(self):
        assert self.process.wait(120) == -signal.SIGKILL
        self.close()

    def close(self):
        """As a power cut would."""
        with suppress(BrokenPipeError), self.process:
            self.process.kill()

    def limit_files_to(self, size):
        """To it and its workers, a small limit is a full disk: no file can be written to."""
        daemon = psutil.Process(self.process.pid)
        for each in (daemon, *daemon.children()):
            with suppress(psutil.NoSuchProcess):
                each.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    def get(self, route):
        return self._client().get(route)

    def post(self, route, **body):
        return self._client().post(route, body, timeout=300)

    def rows(self, file, sql):
        with reading(file) as connection, closing(connection.execute(sql)) as found:
            return found.fetchall()

    def _client(self):
        return Client(ProcessLock(self.home, "daemon"))
