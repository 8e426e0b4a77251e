"""Fit the grader's weights and the bounds of what is unsure, and write `grading/fitted.json`.

    python tools/fit_grader.py FILE...

Each file is JSON Lines of `{id, question, reference, source?, points?, answer, label}`. The bounds
come from each subject's scores under a fit on all the others. A row's subject is its `subject`, the
first folder of its `path`, or else its file and how its id starts.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recite.core.config import Config
from recite.grading import exact
from recite.grading.evidence import FITTED, AnswerKind, EntailmentScores, LogisticFit, weigh
from recite.grading.grader import TextAsNotes
from recite.models.registry import ModelRegistry
from recite.questions.submitting import key_outside_the_bank

Array = NDArray[np.float64]

# The shares of wrong answers that may pass and of right ones that may fail, before any other check.
_ERRORS = {
    AnswerKind.BRIEF: (0.06, 0.04),
    AnswerKind.LONG: (0.08, 0.08),
    AnswerKind.FOREIGN: (0.06, 0.05),
    AnswerKind.FOREIGN_REWORDED: (0.08, 0.06),
}
_HIGHEST_FAIL = -0.5  # log-odds; a kind with few right answers would otherwise fail an even chance
_SHRINKAGE = 3.0
_STEPS = 25


@dataclass(frozen=True)
class Example:
    """An answer that the exact checks leave to the model."""

    subject: str
    evidence: EntailmentScores
    is_right: bool


def examples(file: Path, models: ModelRegistry) -> Iterator[Example]:
    for row in map(json.loads, file.read_bytes().splitlines()):
        source, typed = row.get("source") or row["reference"], row["answer"]
        key = key_outside_the_bank(row["question"], row["reference"], source)
        key = replace(key, points=tuple(row.get("points", key.points)))
        if exact.judge(key, typed, notes := TextAsNotes(key)):
            continue
        models.entailer_for(f"{key.question} {typed}").prepare()
        if not (evidence := weigh(key, exact.respelt(key, typed, notes), models.infer)):
            sys.exit("The entailment model could not be had.")
        subject = row.get("subject") or row.get("path", "").partition("/")[0]
        yield Example(subject or file.name + row["id"][:2], evidence, row["label"] == "correct")


def weights_for(features: Array, labels: Array) -> Array:
    """A ridge logistic regression by Newton's method. The last feature is the constant."""
    weights = np.zeros(features.shape[1])
    ridge = np.diag([*[_SHRINKAGE] * (len(weights) - 1), 0])
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + ridge
        weights -= np.linalg.solve(curvature, features.T @ (chances - labels) + ridge @ weights)
    return weights


def fit(rows: Sequence[Example]) -> LogisticFit:
    features = np.array([[*each.evidence.features.values(), 1] for each in rows])
    labels = np.array([each.is_right for each in rows], float)
    subjects = np.array([each.subject for each in rows])
    kinds = np.array([each.evidence.answer_kind for each in rows])
    scores = np.zeros(len(rows))
    for own in (subjects == each for each in set(subjects)):
        scores[own] = features[own] @ weights_for(features[~own], labels[~own])

    def bounds(answer_kind: AnswerKind) -> tuple[float, float]:
        wrong, right = (scores[(kinds == answer_kind) & (labels == each)] for each in (0, 1))
        passed, failed = _ERRORS[answer_kind]
        lower, upper = np.quantile(right, failed), np.quantile(wrong, 1 - passed)
        return round(min(float(lower), _HIGHEST_FAIL), 2), round(float(upper), 2)

    *weights, constant = weights_for(features, labels).round(3).tolist()
    named = dict(zip(rows[0].evidence.features, weights, strict=True))
    return LogisticFit(
        named, constant, {answer_kind: bounds(answer_kind) for answer_kind in AnswerKind}
    )


if __name__ == "__main__":
    with closing(ModelRegistry(Config)) as registry:
        fitted = fit([each for name in sys.argv[1:] for each in examples(Path(name), registry)])
    FITTED.write_text(json.dumps(asdict(fitted), indent=2) + "\n", encoding="utf-8")
    print(fitted)
