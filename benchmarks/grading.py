"""How the grader's verdicts compare with people's labels.

    python benchmarks/grading.py FILE...

Each file is JSON Lines of `{question, reference, source?, answer, label}`. The notes are taken to
be every question, reference and source in the file.
"""

import json
import statistics
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from recite.grading.grader import Grader
from recite.grading.verdict import Key, Verdict
from recite.grounding.terms import stem, terms
from recite.models.encoders import LocalEmbedder
from recite.models.pins import EMBEDDER


def measure(file: Path, encoder: LocalEmbedder) -> None:
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    keys = [Key(r["question"], r["reference"], r.get("source") or r["reference"]) for r in rows]
    known = {term for key in set(keys) for text in vars(key).values() for term in terms(text)}
    grader = Grader(lambda word: stem(word) in known, encoder.compare)

    tallies: dict[bool, Counter[Verdict]] = {True: Counter(), False: Counter()}
    seconds = []
    for row, key in zip(rows, keys, strict=True):
        started = time.perf_counter()
        tallies[row["label"] == "correct"][grader.grade(key, row["answer"]).verdict] += 1
        seconds.append(time.perf_counter() - started)

    print(f"{file.name}: median {statistics.median(seconds) * 1000:.0f} ms")
    for is_right, tally in tallies.items():
        shares = "  ".join(f"{each} {tally[each] / tally.total():.1%}" for each in Verdict)
        print(f"  {tally.total():>5} {'right' if is_right else 'wrong'}:  {shares}")


if __name__ == "__main__":
    with closing(LocalEmbedder(EMBEDDER)) as model:
        if not model.prepare():
            sys.exit(model.status.problem)
        for name in sys.argv[1:]:
            measure(Path(name), model)
