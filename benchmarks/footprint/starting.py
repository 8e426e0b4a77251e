"""The first start on a notes folder, and every start after it."""

import math
import random
import shutil
import time
from contextlib import closing
from pathlib import Path

from bench import Bench, Figure, drafts, running, wait_for

from recite.models.registry import Workers
from recite.search.table import PassageTable
from recite.search.vectors import embed_all

_SAMPLE = 1000
_EVERY_SECONDS = 0.5
_LONG_BEFORE = 0.25


def first(bench: Bench) -> list[Figure]:
    """The source's own notes are there too, since shuffled ones have nothing to ask about."""
    size = bench.sizes[0]
    with bench.empty_home(bench.notes(size)) as home:
        shutil.copytree(bench.source, drafts(home), dirs_exist_ok=True)
        began = time.monotonic()
        with running(home) as daemon:

            def is_indexed() -> bool:
                labels = {each["label"] for each in daemon.status["activities"]}
                return labels.isdisjoint({"Reading notes", "Indexing passages"})

            wait_for(lambda: daemon.status["questions"] or is_indexed(), _EVERY_SECONDS)
            asked = time.monotonic() - began if daemon.status["questions"] else math.inf
            wait_for(is_indexed, _EVERY_SECONDS)
            seconds = time.monotonic() - began
            rate = daemon.status["embedded"] / seconds
        bare = _bare_rate(home.index)
    return [
        Figure(
            "first index, against the bare embedder",
            {size: f"{rate:.0f} against {bare:.0f} passages a second, {rate / bare:.0%}"},
            "85%",
            rate >= 0.85 * bare,
        ),
        Figure(
            "first question, against the end of that",
            {size: f"{asked:.0f} s against {seconds:.0f} s"},
            "in the first quarter",
            asked <= _LONG_BEFORE * seconds,
        ),
    ]


def restart(bench: Bench) -> list[Figure]:
    counts = {}
    for size in bench.sizes:
        with bench.daemon(size) as daemon:
            status = daemon.client.post("sync")
            counts[size] = status["embedded"], status["parsed"]
    values = {size: "{} embedded, {} parsed".format(*each) for size, each in counts.items()}
    return [
        Figure("restart with nothing changed", values, "none", set(counts.values()) == {(0, 0)})
    ]


def _bare_rate(index: Path) -> float:
    """Passages a second for a model that is loaded, and given them just as the daemon does."""
    with closing(Workers()) as workers:
        texts = list(PassageTable(index, workers.table).texts().values())
        sample = random.Random(0).sample(texts, min(_SAMPLE, len(texts)))
        workers.english.embed(sample[:1])
        began = time.monotonic()
        embed_all(workers.english, sample)
        return len(sample) / (time.monotonic() - began)
