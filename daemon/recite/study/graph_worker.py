"""NetworkX's ways of finding communities. Only their worker imports this.

A graph is its number of nodes, and the weight of the edge between each joined pair.
"""

from typing import Any

import networkx as nx

Graph = tuple[int, dict[tuple[int, int], float]]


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
