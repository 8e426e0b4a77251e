"""How much longer an answer takes to grade while questions are being written.

To measure it beside a language model too, name one of Ollama's in RECITE_BENCH_MODEL, and its
address in RECITE_BENCH_URL unless that is the usual one.
"""

import os
import random
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

import tomlkit
from bench import Bench, Daemon, Figure, wait_for

from recite.core.config import WriterConfig

_ROUNDS, _ANSWERS = 3, 8
_THINKING_SECONDS = 1.5
_FACTS = 1500
_MOST_TIMES = 2


def marking(bench: Bench) -> list[Figure]:
    size, writers = bench.sizes[0], {"the built-in writer": {"provider": "builtin"}}
    if model := os.environ.get("RECITE_BENCH_MODEL"):
        url = os.environ.get("RECITE_BENCH_URL", WriterConfig().url)
        writers[model] = {"provider": "ollama", "model": model, "url": url}
    figures = []
    for name, writer in writers.items():
        with bench.daemon(size) as daemon:
            _configure(daemon, writer)
            (daemon.drafts / "Terms.md").write_text(_with_terms(bench.sentences), encoding="utf-8")
            daemon.client.post("sync", timeout=None)
            daemon.wait_until_quiet()
            busy, quiet = _medians(daemon, _cases(bench.sentences))
        value = f"{busy / quiet:.1f} times ({busy * 1000:.0f} ms)"
        measure = f"grading during a batch by {name}, against idle"
        is_met = busy <= _MOST_TIMES * quiet
        figures.append(Figure(measure, {size: value}, f"at most {_MOST_TIMES} times", is_met))
    return figures


def _medians(daemon: Daemon, cases: Iterator[dict[str, str]]) -> tuple[float, float]:
    """During a batch and without one, by turns, so that both meet the same machine."""

    def graded() -> float:
        time.sleep(_THINKING_SECONDS)
        case, began = next(cases), time.perf_counter()
        daemon.client.post("grade", case)
        return time.perf_counter() - began

    graded()  # which loads the models
    busy, quiet = [], []
    for _ in range(_ROUNDS):
        quiet += [graded() for _ in range(_ANSWERS)]
        with _batch(daemon):
            busy += [graded() for _ in range(_ANSWERS)]
    return statistics.median(busy), statistics.median(quiet)


@contextmanager
def _batch(daemon: Daemon) -> Iterator[None]:
    """One that is asked for. The daily one is the easier case, since it stops for a quiz."""
    client = daemon.client
    job = f"jobs/{client.post('jobs', {'count': 10_000, 'confirmed': True})['id']}"
    wait_for(lambda: any(map(client.get(job).get, ("accepted", "rejected", "done"))), every=0.5)
    yield
    if (state := client.get(job))["done"]:
        raise RuntimeError(f"The batch ended before the answers did: {state}")
    client.post(f"{job}/cancel")
    daemon.wait_until_quiet()


def _cases(sentences: list[str]) -> Iterator[dict[str, str]]:
    """Answers that only the models can judge, and never the same twice, which would be cached."""
    wordy = [each for each in sentences if 12 <= len(each.split()) <= 16]
    for key in random.Random(0).sample(wordy, len(wordy)):
        words = key.split()
        answer = " ".join(["basically", *words[: len(words) * 2 // 3], "or something like that"])
        yield {"question": "What do the notes say about this?", "reference": key, "answer": answer}


def _with_terms(sentences: list[str]) -> str:
    """A note with a term in bold on every line, so that the built-in writer never runs out."""
    lines = []
    for each in sentences[:_FACTS]:
        term = max(re.findall(r"\w+", each), key=len)
        lines.append(each.replace(term, f"**{term}**", 1))
    return "\n\n".join(lines)


def _configure(daemon: Daemon, writer: dict[str, str]) -> None:
    file = daemon.home.config_file
    settings = tomlkit.parse(file.read_text(encoding="utf-8"))
    settings["writer"] = writer
    file.write_text(tomlkit.dumps(settings), encoding="utf-8")
