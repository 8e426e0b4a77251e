"""What the encoders make of an explanation, and the fitted model that sums it up."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from recite.grading.attempt import Attempt, negations
from recite.grading.points import asked_part, points
from recite.grounding.terms import coverage, terms, words
from recite.models.encoders import Inference, Vectors

FITTED = Path(__file__).with_name("fitted.json")

Infer = Callable[[Sequence[tuple[str, str]]], list[Inference] | None]
"""For each premise and claim. None without the entailment model."""


@dataclass(frozen=True)
class Encoders:
    infer: Infer
    embed: Callable[[Sequence[str]], Vectors | None]


@dataclass(frozen=True)
class Point:
    text: str
    inference: Inference
    coverage: float
    """How many of the terms that no other point has are in the answer."""


@dataclass(frozen=True)
class Evidence:
    whole: Inference
    """Whether the key follows from the answer."""
    unaided: Inference
    """Whether it follows from the question alone, for which the student earns nothing."""
    points: list[Point]
    features: dict[str, float]


@dataclass(frozen=True)
class Fit:
    """A logistic model, with the bounds of its unsure band. `tools/fit_grader.py` writes it."""

    weights: dict[str, float]
    constant: float
    fails_below: float
    passes_from: float

    def p_correct(self, features: dict[str, float]) -> float:
        logit = self.constant + sum(self.weights[name] * x for name, x in features.items())
        return 1 / (1 + math.exp(-logit))


@cache
def shipped_fit() -> Fit:
    return Fit(**json.loads(FITTED.read_text(encoding="utf-8"))["fit"])


def weigh(attempt: Attempt, encoders: Encoders) -> Evidence | None:
    """None without the encoders."""
    key, typed = attempt.key, attempt.typed
    asked, parts = asked_part(key.question), list(key.points) or points(key.answer)
    # With the question before it, "it gets higher" says what gets higher.
    premise = f"{asked} {typed}"
    pairs = [(premise, key.answer), (asked, key.answer)]
    inferences = encoders.infer(pairs + [(premise, each) for each in parts if len(parts) > 1])
    vectors = encoders.embed([typed, key.question, key.answer, *parts])
    if inferences is None or vectors is None:
        return None
    whole, unaided, *each_point = inferences
    made = [
        Point(text, inference, _own_coverage(text, parts, typed))
        for text, inference in zip(parts, each_point or [whole], strict=True)
    ]
    answer, question, reference, *pieces = vectors
    own = set(terms(key.answer)) - set(terms(key.question)) or set(terms(key.answer))
    features = {
        "follows": _logit(whole.follows),
        "contradicted": _logit(whole.contradicted),
        "follows_unaided": _logit(unaided.follows),
        "best_point_follows": max(_logit(each.inference.follows) for each in made),
        "worst_point_follows": min(_logit(each.inference.follows) for each in made),
        "coverage": coverage(key.answer, by=typed),
        "coverage_beyond_question": len(own.intersection(terms(typed))) / max(1, len(own)),
        "worst_point_likeness": float(min(answer @ each for each in pieces)),
        "answer_like_question": float(answer @ question),
        "key_like_question": float(reference @ question),
        "negation_differs": float(
            bool(negations(attempt.said)) != bool(negations(words(key.answer)))
        ),
        # Bounded, so that padding an answer cannot carry it over the line.
        "length_ratio": min(1.0, math.log((len(attempt.said) + 1) / (len(words(key.answer)) + 1))),
        "key_length": math.log(min(max(len(words(key.answer)), 8), 40)),
        "points": len(parts),
    }
    return Evidence(whole, unaided, made, features)


def _own_coverage(point: str, every: list[str], typed: str) -> float:
    shared = {term for other in every if other is not point for term in terms(other)}
    own = set(terms(point)) - shared or set(terms(point))
    return len(own.intersection(terms(typed))) / max(1, len(own))


def _logit(p: float) -> float:
    return math.log(max(p, 1e-4) / max(1 - p, 1e-4))
