"""The small local models, by what they do. Each gives None while it is not to be had."""

import base64
import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recite.models.worker import Worker

Vectors = NDArray[np.float32]

_INFERENCES_KEPT = 2000


class LocalEmbedder(Worker):
    @property
    def identity(self) -> str:
        return self.pin.identity

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> Vectors | None:
        """A unit vector for each text. These models treat queries and passages alike."""
        if (encoded := self.call(texts=list(texts))) is None:
            return None
        return np.frombuffer(base64.b64decode(encoded), np.float32).reshape(len(texts), -1)


class Reranker(Worker):
    def scores(self, query: str, texts: Sequence[str]) -> list[float] | None:
        """How well each text answers the query, as a logit."""
        scores: list[float] | None = self.call(query=query, texts=list(texts))
        return scores


class Inference(NamedTuple):
    """How likely it is that a claim follows from a premise, is left open, or is contradicted."""

    follows: float
    open: float
    contradicted: float


def log_odds(chance: float, least: float) -> float:
    """Of a chance that is kept at least so far from either end."""
    chance = min(max(chance, least), 1 - least)
    return math.log(chance / (1 - chance))


Infer = Callable[[Sequence[tuple[str, str]]], list[Inference] | None]
"""For each premise and claim. None without the entailment model."""


class Entailer(Worker):
    @cached_property
    def _recent(self) -> dict[tuple[str, str], Inference]:
        """Part of the work on an answer is the same for every answer to its question."""
        return {}

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference] | None:
        """For each premise and claim."""
        known = {pair: found for pair in pairs if (found := self._recent.get(pair))}
        if new := [pair for pair in pairs if pair not in known]:
            if (logits := self.call(pairs=new)) is None:
                return None
            odds = np.exp(logits)
            shares = (odds / odds.sum(axis=1, keepdims=True)).tolist()
            known |= {pair: Inference(*row) for pair, row in zip(new, shares, strict=True)}
        if len(self._recent) > _INFERENCES_KEPT:
            self._recent.clear()
        self._recent.update(known)
        return [known[pair] for pair in pairs]


class Reading(NamedTuple):
    margin: float
    """By how much this answer beats "the text does not say", as a logit."""
    start: int
    end: int


class Reader(Worker):
    def read(self, question: str, words: Sequence[str]) -> Reading | None:
        """The range of the words that best answers the question."""
        result = self.call(question=question, words=list(words))
        return None if result is None else Reading(*result)
