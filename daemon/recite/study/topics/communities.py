"""Finding the groups in the topic graph."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from recite.study.topics.graph import Edge, graph_worker
from recite.study.topics.parts import FEWEST_TOPICS, MOST_TOPICS, TopicPart

Group = list[int]
"""The positions of its parts."""

_SEED = 0
# These were chosen by reading the topics of five students' notes.
_FINEST, _COARSEST = 12, 5
_PARTS_AT_THE_FINEST = 18
_COHESION = 4
# In characters: half a page.
_ENOUGH_FOR_A_TOPIC = 1500


def communities(
    parts: Sequence[TopicPart], edges: Sequence[Edge], settled: Mapping[int, str]
) -> list[Group]:
    """`settled` has the topics of those parts that stay where they are."""
    # A part's edge to itself is its bulk, so that small ones join more readily than large ones.
    mean = fmean(each.size for each in parts)
    bulk = [Edge(at, at, _COHESION * each.size / mean) for at, each in enumerate(parts)]
    edges = [*bulk, *edges]
    alone = [[position] for position in range(len(parts))]
    resolution = max(_COARSEST, _FINEST * min(1, _PARTS_AT_THE_FINEST / len(parts)))
    found = graph_worker.call("louvain", _graph(alone, edges), resolution, _SEED)
    groups = _without_small_groups(
        _around(settled, sorted(map(sorted, found)), parts), parts, edges
    )
    if len(groups) > MOST_TOPICS:
        merged = graph_worker.call("merged", _graph(groups, edges), resolution, MOST_TOPICS)
        groups = [[position for each in joined for position in groups[each]] for joined in merged]
    return sorted(map(sorted, groups))


def _around(
    settled: Mapping[int, str], found: list[Group], parts: Sequence[TopicPart]
) -> list[Group]:
    """Parts that are free join the topic that outweighs them in their community, if one does."""
    kept: dict[str, Group] = defaultdict(list)
    for position, topic in settled.items():
        kept[topic].append(position)
    new = []
    for group in found:
        sizes: Counter[str | None] = Counter()
        for position in group:
            sizes[settled.get(position)] += parts[position].size
        free = [position for position in group if position not in settled]
        if host := sizes.most_common(1)[0][0]:
            kept[host] += free
        else:
            new.append(free)
    return [*kept.values(), *new]


def _graph(groups: Sequence[Group], edges: Sequence[Edge]) -> tuple[int, object]:
    """How many nodes there are, and the weight between each two."""
    group_of = {position: number for number, group in enumerate(groups) for position in group}
    weights: dict[tuple[int, ...], float] = defaultdict(float)
    for one, other, weight in edges:
        weights[tuple(sorted((group_of[one], group_of[other])))] += weight
    return len(groups), dict(weights)


def _without_small_groups(
    groups: list[Group], parts: Sequence[TopicPart], edges: Sequence[Edge]
) -> list[Group]:
    """A group that is tiny, or small and nameless, joins the one that it is closest to."""
    total = sum(each.size for each in parts)
    tiny = min(_ENOUGH_FOR_A_TOPIC, total / MOST_TOPICS)
    neighbours: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for one, other, weight in edges:
        neighbours[one].append((other, weight))
        neighbours[other].append((one, weight))
    group_of = {position: group for group in groups for position in group}
    for group in sorted(groups, key=lambda each: sum(parts[at].size for at in each)):
        size = sum(parts[at].size for at in group)
        is_named = any(parts[at].title for at in group)
        if size < (tiny if is_named else total / FEWEST_TOPICS):
            hosts: dict[int, float] = defaultdict(float)
            for other, weight in (each for at in group for each in neighbours[at]):
                if group_of[other] is not group:
                    hosts[group_of[other][0]] += weight
            host = group_of[max(hosts, key=hosts.__getitem__)]
            host += group
            group_of |= dict.fromkeys(group, host)
            group.clear()
    return [each for each in groups if each]
