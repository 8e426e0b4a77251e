"""What the entailment model makes of an answer, and the fit that sums it up."""

import json
import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, partial
from pathlib import Path

from recite.core.question import BLANK
from recite.core.verdict import AnswerKey
from recite.grading.points import asked_part, followed_by, without_asides
from recite.grading.wording import telling_words
from recite.models.encoders import Infer, Inference, log_odds
from recite.notes.sentences import as_prose
from recite.notes.text.language import is_foreign
from recite.notes.text.terms import stem, terms

FITTED = Path(__file__).with_name("fitted.json")

_log_odds = partial(log_odds, least=1e-3)
_LONGEST_SOURCE_WORDS = 80
_LONGEST_BRIEF_WORDS = 15
_ENOUGH_TERMS = 4


class AnswerKind(StrEnum):
    """Kinds of answer on which the model is more or less to be trusted."""

    BRIEF = "brief"
    LONG = "long"
    FOREIGN = "foreign"
    FOREIGN_REWORDED = "foreign_reworded"
    """Mostly in the student's own words. The model takes one that it does not know for a denial."""


@dataclass(frozen=True)
class EntailmentScores:
    """Each inference is between claims, a claim being the question with an answer."""

    key: AnswerKey
    typed: str
    gives_the_key: Inference
    follows_from_the_key: Inference
    follows_from_the_notes: Inference
    without_the_question: Inference
    """From the bare answer to the bare key. A long question drowns a short answer."""
    points: tuple[Inference, ...]
    """Whether it gives each of the key's, if that has several."""

    @property
    def answer_kind(self) -> AnswerKind:
        if not is_foreign(self.key.text):
            is_long = len(self.typed.split()) > _LONGEST_BRIEF_WORDS
            return AnswerKind.LONG if is_long else AnswerKind.BRIEF
        is_reworded = len(self._terms - set(terms(self.key.text))) >= len(self._terms) / 2
        return AnswerKind.FOREIGN_REWORDED if is_reworded else AnswerKind.FOREIGN

    @property
    def _terms(self) -> set[str]:
        return set(map(stem, telling_words(self.typed, self.key)))

    @property
    def features(self) -> dict[str, float]:
        gives, back = self.gives_the_key, self.follows_from_the_key
        return {
            "gives_the_key": _log_odds(gives.follows),
            "follows_from_the_key": _log_odds(back.follows),
            "both_ways": _log_odds(min(gives.follows, back.follows)),
            "without_the_question": _log_odds(self.without_the_question.follows),
            "against_the_key": _log_odds(back.contradicted),
            "against_the_notes": _log_odds(self.follows_from_the_notes.contradicted),
            "substance": 2 * math.log(1 + self._substance),
        }

    @property
    def _substance(self) -> int:
        """How much it adds to the question, by which a terse answer differs from a vague one.

        It is bounded, so that padding cannot carry an answer over the line.
        """
        return min(len(self._terms - set(terms(self.key.question))), _ENOUGH_TERMS)


@dataclass(frozen=True)
class LogisticFit:
    """A logistic model, with the bounds of what is unsure. `tools/fit_grader.py` writes it."""

    weights: dict[str, float]
    constant: float
    unsure: dict[str, tuple[float, float]]
    """For each kind of answer, the log-odds below which it fails and from which it passes."""

    def log_odds(self, evidence: EntailmentScores) -> float:
        features = evidence.features.items()
        return self.constant + sum(self.weights[name] * value for name, value in features)


@cache
def shipped_fit() -> LogisticFit:
    return LogisticFit(**json.loads(FITTED.read_text(encoding="utf-8")))


def weigh(key: AnswerKey, typed: str, infer: Infer) -> EntailmentScores | None:
    """None without the entailment model."""
    said, needed = claim(key, typed), without_asides(key.answer)
    notes = " ".join(as_prose(*key.source.splitlines()).split(" ")[:_LONGEST_SOURCE_WORDS])
    pairs = [(said, claim(key, needed)), (claim(key, key.answer), said), (notes, said)]
    pairs += [(typed, needed), *((said, claim(key, without_asides(each))) for each in key.points)]
    if not (found := infer(pairs)):
        return None
    gives, back, from_the_notes, bare, *points = found
    return EntailmentScores(key, typed, gives, back, from_the_notes, bare, tuple(points))


def claim(key: AnswerKey, answer: str) -> str:
    """With the question in front, one word or "it gets higher" says something."""
    if key.question.count(BLANK) == 1:
        return key.question.replace(BLANK, answer)
    return followed_by(asked_part(key.question), answer)
