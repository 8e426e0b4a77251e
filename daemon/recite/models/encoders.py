"""The small local models, by what they do. Each gives None until it is ready."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from recite.core.vector import Vector
from recite.models.worker import LocalModel

_INFERENCES_KEPT = 2000


class LocalEmbedder(LocalModel):
    """A model that turns texts into vectors."""

    @property
    def identity(self) -> str:
        return self.pin.identity

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> list[Vector] | None:
        """A unit vector for each text. These models treat queries and passages alike."""
        vectors: list[Vector] | None = self.call(texts=list(texts))
        return vectors


class Reranker(LocalModel):
    """A model that scores passages against a search."""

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
    """The log-odds of a chance, which is first kept at least so far from 0 and 1."""
    chance = min(max(chance, least), 1 - least)
    return math.log(chance / (1 - chance))


Infer = Callable[[Sequence[tuple[str, str]]], list[Inference] | None]
"""For each premise and claim. None without the entailment model."""


class Entailer(LocalModel):
    """A model that tells whether a claim follows from a premise."""

    @cached_property
    def _recent(self) -> dict[tuple[str, str], Inference]:
        """Part of the work on an answer is the same for every answer to its question."""
        return {}

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference] | None:
        """An inference for each premise and claim."""
        known = {pair: found for pair in pairs if (found := self._recent.get(pair))}
        if new := [pair for pair in pairs if pair not in known]:
            if (chances := self.call(pairs=new)) is None:
                return None
            known |= {pair: Inference(*row) for pair, row in zip(new, chances, strict=True)}
        if len(self._recent) > _INFERENCES_KEPT:
            self._recent.clear()
        self._recent.update(known)
        return [known[pair] for pair in pairs]


class Reading(NamedTuple):
    """The words of a text that best answer a question."""

    margin: float
    """By how much this answer beats "the text does not say", as a logit."""
    start: int
    end: int


class Reader(LocalModel):
    """A model that finds the answer to a question in a text."""

    def read(self, question: str, words: Sequence[str]) -> Reading | None:
        """The range of the words that best answers the question."""
        result = self.call(question=question, words=list(words))
        return None if result is None else Reading(*result)
