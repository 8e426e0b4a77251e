"""The topic graph's arithmetic, with NumPy and NetworkX. Only its worker imports this.

A graph is its number of nodes, and the weight of the edge between each joined pair.
"""

from array import array
from typing import Any

import networkx as nx
import numpy as np

from recite.core.vector import Vector

Graph = tuple[int, dict[tuple[int, int], float]]

_ROWS_AT_ONCE = 512


def centres(samples: list[list[Vector]]) -> list[Vector]:
    """The direction of each sample's mean. An empty sample gives zeros."""
    nothing = np.zeros_like(next(each[0] for each in samples if each))
    sums = np.array([sum(map(np.asarray, each), nothing) for each in samples])
    return [array("f", each.tolist()) for each in _of_unit_length(sums)]


def nearest(vectors: list[Vector], neighbours: int) -> list[tuple[int, int, float]]:
    """Each position with its nearest and their cosine, once the mean of all is taken away."""
    rows = np.array(vectors)
    own = _of_unit_length((rows - rows.mean(axis=0)) * rows.any(axis=1, keepdims=True))
    count = min(neighbours + 1, len(own))  # the nearest is the row itself
    return [
        (position, int(other), float(cosines[other]))
        for start in range(0, len(own), _ROWS_AT_ONCE)
        for position, cosines in enumerate(own[start : start + _ROWS_AT_ONCE] @ own.T, start)
        for other in np.argpartition(cosines, -count)[-count:]
        if cosines[other] > 0
    ]


def louvain(graph: Graph, resolution: float, seed: int) -> list[set[int]]:
    return list(nx.community.louvain_communities(_built(graph), resolution=resolution, seed=seed))


def merged(graph: Graph, resolution: float, most: int) -> list[list[int]]:
    """At most so many communities, joined greedily."""
    found = nx.community.greedy_modularity_communities(
        _built(graph), "weight", resolution, best_n=most
    )
    return [list(each) for each in found]


def _built(graph: Graph) -> Any:
    nodes, weights = graph
    built: Any = nx.Graph()
    built.add_nodes_from(range(nodes))
    built.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    return built


def _of_unit_length(rows: Any) -> Any:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
