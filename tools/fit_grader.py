"""Fit the model that grades explanations, and estimate how it does on subjects it has not seen.

    python tools/fit_grader.py SCIENTSBANK_TRAIN.jsonl [--rows N] [--cache FILE]

Rows are `{id, question, reference, answer, label}`, and an id starts with its module. Each module
in turn is graded, by the whole grader, with a fit on the others. Then one fit on all of them is
written to `recite/grading/fitted.json`. The cache keeps the entailment model's slow results.
"""

import argparse
import json
import random
import shelve
from collections.abc import MutableMapping, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from recite.cli.evaluating import metrics
from recite.config import Config
from recite.grading.attempt import Attempt
from recite.grading.evidence import FITTED, Encoders, Fit, weigh
from recite.grading.grader import Grader, OwnText
from recite.grading.verdict import Key
from recite.models.encoders import Inference, Vectors
from recite.models.shelf import Shelf

CREDIT = (
    "Fitted on SciEntsBank, from SemEval-2013 Task 7, labelled by the people who built it: "
    "Dzikovska, Nielsen, Brew, Leacock, Giampiccolo, Bentivogli, Clark, Dagan and Dang. "
    "CC BY-SA 3.0."
)

Row = dict[str, Any]

_PENALTY = 5.0
# The unsure band leaves about these shares of wrong answers above it, and of right ones below.
_WRONG_PASSED, _RIGHT_FAILED = 0.072, 0.068


def fit(rows: Sequence[Row]) -> Fit:
    """Logistic regression with a ridge penalty, by Newton's method."""
    names = list(rows[0]["features"])
    raw = np.array([list(row["features"].values()) for row in rows])
    right = np.array([row["label"] == "correct" for row in rows])
    centre, spread = raw.mean(axis=0), raw.std(axis=0)
    x = np.c_[(raw - centre) / spread, np.ones(len(raw))]
    w = np.zeros(x.shape[1])
    for _ in range(15):
        p = 1 / (1 + np.exp(-x @ w))
        curvature = (x.T * p * (1 - p)) @ x + _PENALTY * np.eye(len(w))
        w += np.linalg.solve(curvature, x.T @ (right - p) - _PENALTY * w)
    weights = w[:-1] / spread
    return Fit(
        weights=dict(zip(names, weights.round(4).tolist(), strict=True)),
        constant=round(float(w[-1] - weights @ centre), 4),
        fails_below=round(float(np.quantile(p[right], _RIGHT_FAILED)), 3),
        passes_from=round(float(np.quantile(p[~right], 1 - _WRONG_PASSED)), 3),
    )


def cross_validate(rows: Sequence[Row], encoders: Encoders) -> Row:
    labelled = []
    for module in sorted({_module(row) for row in rows}):
        grader = Grader(encoders, fit=fit([row for row in rows if _module(row) != module]))
        for row in (each for each in rows if _module(each) == module):
            finding = grader.grade(_key(row), row["answer"], OwnText(_key(row)))
            labelled.append((row["label"], asdict(finding)))
    return metrics(labelled)


def remembering(models: Shelf, kept: MutableMapping[str, Inference]) -> Encoders:
    def infer(pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        for pair in pairs:
            if json.dumps(pair) not in kept:
                inferences = models.entailer.infer([pair])
                assert inferences, models.entailer.status.problem
                kept[json.dumps(pair)] = inferences[0]
        return [kept[json.dumps(pair)] for pair in pairs]

    @cache
    def vector(text: str) -> Vectors:
        vectors = models.english.embed([text])
        assert vectors is not None, models.english.status.problem
        return np.asarray(vectors[0])

    return Encoders(infer, lambda texts: np.stack([vector(text) for text in texts]))


def _module(row: Row) -> str:
    return str(row["id"].partition(".")[0])


def _key(row: Row) -> Key:
    return Key(row["question"], row["reference"], row["reference"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, help="use a seeded sample of this size")
    parser.add_argument("--cache", default="inferences")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.file.read_bytes().splitlines()]
    random.Random(0).shuffle(rows)
    rows = rows[: options.rows]

    with closing(Shelf(Config)) as models, shelve.open(options.cache) as kept:
        models.prepare()
        encoders = remembering(models, kept)
        for row in rows:
            evidence = weigh(Attempt(_key(row), row["answer"]), encoders)
            assert evidence
            row["features"] = evidence.features
        print(json.dumps(cross_validate(rows, encoders), indent=2))
    fitted = {"credit": CREDIT, "rows": len(rows), "fit": asdict(fit(rows))}
    FITTED.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
