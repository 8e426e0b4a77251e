"""Giving a vector to each passage that has none."""

from collections.abc import Mapping, Sequence

from recite.core.vector import Vector, similarity
from recite.models.embedders import Embedder
from recite.search.table import PassageTable

# The embedder stands idle while the table is written and tidied, so that is done seldom.
_PER_WRITE = 1024
# A search or an answer waits for the request in front of it, so requests are short.
_PER_REQUEST = 16
_SAMPLE = 8
# The 8-bit model's vector for a text varies a little with the processor.
_SAME_VECTOR = 0.95


def embed_some(table: PassageTable, embedder: Embedder) -> int:
    """Embed the next few passages. Returns how many: none when done, or without the model."""
    waiting = table.unembedded(embedder.identity, _PER_WRITE)
    if not waiting or (vectors := embed_all(embedder, list(waiting.values()))) is None:
        return 0
    table.set_vectors(embedder.identity, waiting, vectors)
    return len(waiting)


def embed_all(embedder: Embedder, texts: Sequence[str]) -> list[Vector] | None:
    """A vector for each text. Like lengths share a request, so that its threads end together."""
    by_length = sorted(texts, key=len)
    found: dict[str, Vector] = {}
    for start in range(0, len(texts), _PER_REQUEST):
        request = by_length[start : start + _PER_REQUEST]
        if (vectors := embedder.embed(request)) is None:
            return None
        found.update(zip(request, vectors, strict=True))
    return [found[each] for each in texts]


def adopt(
    table: PassageTable, embedder: str, texts: Mapping[str, str], vectors: Mapping[str, Vector]
) -> None:
    """Add passages with vectors that were made elsewhere. Any that has one here keeps it."""
    table.add(texts)
    kept = table.vectors(texts) if table.embedder == embedder else {}
    if new := {key: text for key, text in texts.items() if key in vectors and key not in kept}:
        table.set_vectors(embedder, new, [vectors[key] for key in new])


def are_made_by(
    embedder: Embedder, texts: Mapping[str, str], vectors: Mapping[str, Vector]
) -> bool:
    """Whether this embedder gives these vectors for a sample: two models may go by one name."""
    keys = [key for key in texts if key in vectors]
    sample = keys[:: max(1, len(keys) // _SAMPLE)][:_SAMPLE]
    ours = embedder.embed([texts[key] for key in sample]) if sample else None
    return ours is not None and all(
        len(own) == len(vectors[key]) and similarity(own, vectors[key]) >= _SAME_VECTOR
        for key, own in zip(sample, ours, strict=True)
    )
