"""Tables of made-up passages, for tests that need more of them than a model should embed."""

from typing import NamedTuple

import numpy as np

from recite.core.document import fingerprint
from recite.search.vectors import adopt


class Passage(NamedTuple):
    key: str
    text: str
    vector: np.ndarray


def passages(count):
    vectors = np.random.default_rng(0).normal(size=(count, 64)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    texts = [f"It has word{number} in it." for number in range(count)]
    return [Passage(fingerprint(t), t, vector) for t, vector in zip(texts, vectors, strict=True)]


def add(table, new):
    adopt(table, "test", {e.key: e.text for e in new}, {e.key: e.vector for e in new})


def fill(table, count):
    add(table, passages(count))
    return table
