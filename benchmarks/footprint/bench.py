"""What the rows measure: homes of each size, and real daemons on throwaway copies of them."""

import math
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import tomlkit
from vault import write_vault

from recite.clients import launch
from recite.clients.api import Client
from recite.server.wiring import wired
from recite.system.paths import Home

_PATIENCE_SECONDS = 3600
_QUIET_SHARE = 0.05  # of a core
_DEBOUNCE_SECONDS = 0.6
_LULL_SECONDS = 0.4


@dataclass(frozen=True)
class Figure:
    """One line of the table."""

    measure: str
    values: dict[int, str]
    """By the number of notes. A figure that does not depend on it is given for one size."""
    target: str
    is_met: bool


@dataclass(frozen=True)
class Daemon:
    """A running daemon, and the means to measure it."""

    home: Home
    client: Client
    process: psutil.Process

    @property
    def drafts(self) -> Path:
        """A second notes folder, empty at first, which a row may write in."""
        return drafts(self.home)

    @property
    def status(self) -> Any:
        return self.client.get("status")

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def processor_seconds(self) -> float:
        """Its own and its children's, living or ended."""
        total = 0.0
        for each in self.family():
            with suppress(psutil.NoSuchProcess):
                total += sum(each.cpu_times()[:4])
        return total

    def work_for(self, action: Callable[[], object]) -> float:
        """The processor time that an action sets off. Asking for the status would add to it."""
        began = latest = self.processor_seconds()
        action()
        time.sleep(_DEBOUNCE_SECONDS)
        while True:
            time.sleep(_LULL_SECONDS)
            earlier, latest = latest, self.processor_seconds()
            if latest > began and latest - earlier < _QUIET_SHARE * _LULL_SECONDS:
                return latest - began

    def wait_until_quiet(self) -> None:
        def is_quiet() -> bool:
            if self.status["activities"]:
                return False
            before = self.processor_seconds()
            time.sleep(1)
            return self.processor_seconds() - before < _QUIET_SHARE

        wait_for(is_quiet, every=0.5)


@dataclass
class Bench:
    """The notes folders and the indexed homes that the rows start from."""

    work: Path
    source: Path
    sentences: list[str]
    sizes: list[int]
    """Numbers of notes, the smallest first."""
    _settled: set[int] = field(default_factory=set)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def notes(self, size: int) -> Path:
        """Every daemon of this size follows it, so no row may write here."""
        folder = self.work / str(size) / "Notes"
        write_vault(folder, self.sentences, size)
        return folder

    @contextmanager
    def empty_home(self, notes: Path) -> Iterator[Home]:
        """One that will follow these notes, and has never run."""
        with TemporaryDirectory(dir=self.work) as folder:
            home = Home.at(Path(folder) / "home")
            _configure(home, notes)
            yield home

    @contextmanager
    def home(self, size: int, *, own_notes: bool = False) -> Iterator[Home]:
        """A copy of the home of this size, in which all background work is done.

        With `own_notes` it follows a copy of the notes too, and has yet to see that they moved.
        """
        settled = self.settle(size)
        with self.empty_home(settled.data.with_name("Notes")) as home:
            skipped = shutil.ignore_patterns("config.toml", "run", "logs")
            shutil.copytree(settled.data, home.data, ignore=skipped, dirs_exist_ok=True)
            if own_notes:
                _configure(home, shutil.copytree(self.notes(size), home.data.with_name("Notes")))
            yield home

    @contextmanager
    def daemon(self, size: int) -> Iterator[Daemon]:
        """One that has started on such a copy, and gone quiet."""
        with self.home(size) as home, running(home) as daemon:
            daemon.wait_until_quiet()
            yield daemon

    def settle(self, size: int) -> Home:
        """Bring the kept home up to date: indexed, compared for contradictions, and grouped."""
        home = Home.at(self.work / str(size) / "home")
        with self._lock:
            if size not in self._settled:
                say(f"Settling the home of {size:,} notes")
                _configure(home, self.notes(size))
                with wired(home) as parts:
                    parts.work.indexer.sync()
                    parts.work.batch_writer.top_up()
                    parts.work.indexer.compare(math.inf)
                    parts.planning.topics.wait_for_latest(_PATIENCE_SECONDS)
                self._settled.add(size)
        return home


Row = Callable[[Bench], list[Figure]]


def ratio_figure(
    measure: str, seconds: dict[int, float], most: float, within: float = math.inf
) -> Figure:
    """A time that may grow only so many times, from the smallest size to the largest."""
    least = seconds[min(seconds)]
    values = {
        size: f"{each * 1000:.0f} ms"
        + (f", {each / least:.2f} times" if size > min(seconds) else "")
        for size, each in seconds.items()
    }
    target = f"{most:g} times" + (f", and {within:g} s" if within < math.inf else "")
    return Figure(measure, values, target, max(seconds.values()) <= min(most * least, within))


@contextmanager
def running(home: Home, **variables: str) -> Iterator[Daemon]:
    """The daemon as `recite start` leaves it, with these variables in its environment."""
    command = [sys.executable, "-m", "recite", "start", "--no-tray"]
    try:
        subprocess.run(command, env=environment(home) | variables, check=True, capture_output=True)
        client = launch.connect(home)
        yield Daemon(home, client, psutil.Process(client.get("status")["pid"]))
    finally:
        launch.stop(home)


def environment(home: Home) -> dict[str, str]:
    return os.environ | {"RECITE_HOME": str(home.data)}


def wait_for(condition: Callable[[], object], every: float = 0.02) -> float:
    """How many seconds it took to come true."""
    began = time.monotonic()
    while not condition():
        if time.monotonic() - began > _PATIENCE_SECONDS:
            raise TimeoutError(f"{condition} never came true")
        time.sleep(every)
    return time.monotonic() - began


def say(progress: str) -> None:
    print(time.strftime("%X"), progress, file=sys.stderr, flush=True)


def drafts(home: Home) -> Path:
    return home.data.with_name("Drafts")


def _configure(home: Home, notes: Path) -> None:
    home.create()
    drafts(home).mkdir(exist_ok=True)
    settings = {
        "notes": {"folders": [str(notes), str(drafts(home))]},
        "writer": {"provider": "builtin"},
        "preparation": {"off_peak": ""},
    }
    home.config_file.write_text(tomlkit.dumps(settings), encoding="utf-8")
