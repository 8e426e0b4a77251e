"""What saving a note costs: the wait, the work, and the disk."""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bench import Bench, Daemon, Figure, ratio_figure, wait_for
from vault import passages

from recite.server.wiring import wired

_SAVES = 9
_SAVES_BEFORE_WEIGHING = 2000
_LONG_NOTE_PASSAGES = 200
_ABOUT_A_SECOND = 1.5


class _Draft:
    """A note that is being worked on."""

    def __init__(self, daemon: Daemon, texts: Iterator[str], length: int) -> None:
        self._file = daemon.drafts / "Draft.md"
        self._texts = texts
        self._paragraphs = [""] * length
        daemon.work_for(self.rewrite)

    def rewrite(self) -> None:
        self._paragraphs = list(islice(self._texts, len(self._paragraphs)))
        self._save()

    def edit(self, ending: str = "") -> None:
        self._paragraphs[len(self._paragraphs) // 2] = f"{next(self._texts)} {ending}"
        self._save()

    def _save(self) -> None:
        self._file.write_text("\n\n".join(["# Draft", *self._paragraphs]), encoding="utf-8")


def save(bench: Bench) -> list[Figure]:
    waits, cold_waits, work = {}, {}, {}
    for size in bench.sizes:
        with bench.daemon(size) as daemon:
            draft = _Draft(daemon, passages(bench.sentences, "save"), 10)
            work[size] = statistics.mean(daemon.work_for(draft.edit) for _ in range(_SAVES))
            waits[size] = statistics.median(_wait(daemon, draft, each) for each in range(_SAVES))
            cold_waits[size] = statistics.median(
                _cold_wait(daemon, draft, each) for each in range(_SAVES, _SAVES + 3)
            )
    return [
        ratio_figure("save to searchable", waits, 1.5, within=_ABOUT_A_SECOND),
        ratio_figure("the same, with no worker running", cold_waits, 1.5, within=_ABOUT_A_SECOND),
        ratio_figure("processor time for a save", work, 1.5),
    ]


def edit(bench: Bench) -> list[Figure]:
    size = bench.sizes[-1]
    with bench.daemon(size) as daemon:
        draft = _Draft(daemon, passages(bench.sentences, "edit"), _LONG_NOTE_PASSAGES)
        before = daemon.status["embedded"]
        one = statistics.mean(daemon.work_for(draft.edit) for _ in range(_SAVES))
        between = daemon.status["embedded"]
        whole = daemon.work_for(draft.rewrite)
        few, many = (between - before) / _SAVES, daemon.status["embedded"] - between
    measure, target = "one paragraph edited, against all 200", "30 times less"
    return [
        Figure(
            f"{measure}: passages embedded",
            {size: f"{few:g} against {many}"},
            target,
            30 * few <= many,
        ),
        Figure(
            f"{measure}: processor time",
            {size: f"{one:.2f} s against {whole:.1f} s, {whole / one:.0f} times less"},
            target,
            30 * one <= whole,
        ),
    ]


def disk(bench: Bench) -> list[Figure]:
    """The daemon's own steps in this process, since 2,000 debounces would take 17 minutes."""
    size, chance = bench.sizes[0], random.Random(0)
    texts = passages(bench.sentences, "disk")
    with bench.home(size, own_notes=True) as home, wired(home) as parts:
        parts.work.indexer.sweep()
        files = sorted(parts.store.folders()[0].root.rglob("*.md"))
        fresh, later = _megabytes(home.index), []
        for _ in range(_SAVES_BEFORE_WEIGHING):
            file = chance.choice(files)
            kept, _, _ = file.read_text(encoding="utf-8").rpartition("\n\n")
            file.write_text(f"{kept}\n\n{next(texts)}\n", encoding="utf-8")
            parts.work.indexer.hint(file)
            parts.work.indexer.read_changes()
            parts.work.indexer.embed()
            later.append(_megabytes(home.index))
    value = f"{later[-1]:.0f} MB against {fresh:.0f} MB; {max(later):.0f} MB at most"
    measure = "index on disk after 2,000 saves, against fresh"
    return [Figure(measure, {size: value}, "2 times", max(later) <= 2 * fresh)]


def _wait(daemon: Daemon, draft: _Draft, number: int) -> float:
    """Until the passage has its vector. Searching any sooner would cut the debounce short."""
    word, before = f"quokka{number}", daemon.status["embedded"]
    draft.edit(f"It is called {word}.")
    seconds = wait_for(lambda: daemon.status["embedded"] > before)
    hits = daemon.client.post("search", {"text": word})
    if not any(word in each["citation"]["quote"] for each in hits):
        raise RuntimeError(f"{word} was saved, but cannot be found")
    time.sleep(0.3)  # for what follows a save to end before the next
    return seconds


def _cold_wait(daemon: Daemon, draft: _Draft, number: int) -> float:
    """The wait after a pause so long that every worker has ended."""
    daemon.wait_until_quiet()
    for worker in daemon.process.children():
        worker.kill()
    time.sleep(0.3)  # for them to end
    return _wait(daemon, draft, number)


def _megabytes(folder: Path) -> float:
    return sum(each.stat().st_size for each in folder.rglob("*") if each.is_file()) / 1e6
