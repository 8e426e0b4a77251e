"""The small local models, by what they do. Each gives None while it is not to be had."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recite.models.worker import Worker

Vectors = NDArray[np.float32]


class LocalEmbedder(Worker):
    @property
    def identity(self) -> str:
        return self.pin.identity

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> Vectors | None:
        """A unit vector for each text. These models treat queries and passages alike."""
        if (encoded := self.call(texts=list(texts))) is None:
            return None
        return np.frombuffer(base64.b64decode(encoded), np.float32).reshape(len(texts), -1)

    def compare(self, one: str, other: str) -> float | None:
        """The cosine of two texts' meanings."""
        vectors = self.embed([one, other])
        return None if vectors is None else float(vectors[0] @ vectors[1])


class Reranker(Worker):
    def scores(self, query: str, texts: Sequence[str]) -> list[float] | None:
        """How well each text answers the query, as a logit."""
        scores: list[float] | None = self.call(query=query, texts=list(texts))
        return scores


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
