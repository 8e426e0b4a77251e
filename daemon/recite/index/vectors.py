"""Giving a vector to each passage that has none."""

import numpy as np

from recite.index.table import PassageTable
from recite.models.embedders import Embedder

_PER_WRITE = 128
# A search or an answer waits for the request in front of it, so requests are short.
_PER_REQUEST = 8


def embed_some(table: PassageTable, embedder: Embedder) -> int:
    """Embed the next few passages. Returns how many: none when done, or without the model."""
    waiting = table.unembedded(embedder.identity, _PER_WRITE)
    texts, parts = list(waiting.values()), []
    for start in range(0, len(texts), _PER_REQUEST):
        vectors = embedder.embed(texts[start : start + _PER_REQUEST])
        if vectors is None:
            return 0
        parts.append(vectors)
    if parts:
        table.set_vectors(embedder.identity, waiting, np.concatenate(parts))
    return len(texts)
