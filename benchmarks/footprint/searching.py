"""How search holds up as the notes grow: its speed, and what the vector index misses."""

import random
import statistics
import time
from collections.abc import Sequence

import numpy as np
from bench import Bench, Daemon, Figure, ratio_figure

from recite.server.wiring import Wiring, wired

_SEARCHES = 50
_WORDS = 5
_SUBJECT = "Subject 3"
_BEST = 10
_SCOPES = {"": None, " in one subject": _SUBJECT}


def search(bench: Bench) -> list[Figure]:
    texts = _searches(bench.sentences)
    seconds: dict[str, dict[int, float]] = {scope: {} for scope in _SCOPES}
    recall: dict[str, dict[int, float]] = {scope: {} for scope in _SCOPES}
    for size in bench.sizes:
        with bench.daemon(size) as daemon:
            for scope, subject in _SCOPES.items():
                seconds[scope][size] = _median_seconds(daemon, texts, subject)
        with bench.home(size) as home, wired(home) as parts:
            for scope, subject in _SCOPES.items():
                recall[scope][size] = _recall(parts, texts, subject)
    return [
        figure
        for scope in _SCOPES
        for figure in (
            ratio_figure(f"search{scope}", seconds[scope], 2),
            Figure(
                f"recall@{_BEST} of search by meaning{scope}, against exact",
                {size: f"{share:.3f}" for size, share in recall[scope].items()},
                "0.95",
                min(recall[scope].values()) >= 0.95,
            ),
        )
    ]


def _searches(sentences: Sequence[str]) -> list[str]:
    """A few words from the middle of a sentence. A whole one would be too easy to find."""
    chance, found = random.Random(0), []
    for words in map(str.split, chance.sample(sentences, _SEARCHES)):
        start = chance.randrange(len(words) - _WORDS + 1)
        found.append(" ".join(words[start : start + _WORDS]))
    return found


def _median_seconds(daemon: Daemon, texts: Sequence[str], subject: str | None) -> float:
    times = []
    for text in texts:
        began = time.monotonic()
        daemon.client.post("search", {"text": text, "subject": subject})
        times.append(time.monotonic() - began)
    return statistics.median(times)


def _recall(parts: Wiring, texts: Sequence[str], subject: str | None) -> float:
    vectors = parts.searching.table.vectors(
        parts.searching.search.keys_of(subject) if subject else parts.searching.table.keys()
    )
    keys, matrix = list(vectors), np.stack(list(vectors.values()))
    shares = []
    for text in texts:
        if (query := parts.searching.models.embedder().embed([text], as_query=True)) is None:
            raise RuntimeError("The embedder is not to be had")
        exact = {keys[each] for each in np.argsort(matrix @ query[0])[-_BEST:]}
        shares.append(
            len(exact.intersection(parts.searching.search.by_meaning(text, _BEST, subject))) / _BEST
        )
    return statistics.mean(shares)
