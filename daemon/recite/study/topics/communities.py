"""Finding the groups in the topic graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from recite.study.topics.pieces import FEWEST_TOPICS, MOST_TOPICS, Piece
from recite.study.topics.ties import Tie
from recite.system.worker import library_worker

Group = list[int]
"""The positions of its pieces."""

_networkx = library_worker("recite.study.graph_worker")

_SEED = 0
# These were chosen by reading the topics of five students' notes.
_FINEST, _COARSEST = 12, 5
_PIECES_AT_THE_FINEST = 18
_COHESION = 4
# In characters: half a page.
_ENOUGH_FOR_A_TOPIC = 1500


def communities(
    pieces: Sequence[Piece], ties: Sequence[Tie], settled: Mapping[int, str]
) -> list[Group]:
    """`settled` has the topics of those pieces that stay where they are."""
    # A piece's tie to itself is its bulk, so that small ones join more readily than large ones.
    mean = fmean(each.size for each in pieces)
    bulk = [Tie(at, at, _COHESION * each.size / mean) for at, each in enumerate(pieces)]
    ties = [*bulk, *ties]
    alone = [[position] for position in range(len(pieces))]
    resolution = max(_COARSEST, _FINEST * min(1, _PIECES_AT_THE_FINEST / len(pieces)))
    found = _networkx.call("louvain", _graph(alone, ties), resolution, _SEED)
    groups = _without_scraps(_around(settled, sorted(map(sorted, found)), pieces), pieces, ties)
    if len(groups) > MOST_TOPICS:
        merged = _networkx.call("merged", _graph(groups, ties), resolution, MOST_TOPICS)
        groups = [[position for each in joined for position in groups[each]] for joined in merged]
    return sorted(map(sorted, groups))


def between(groups: Sequence[Group], ties: Iterable[Tie]) -> dict[tuple[int, int], float]:
    """The ties added up for each pair of groups, the earlier group first."""
    group_of = {position: number for number, group in enumerate(groups) for position in group}
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for tie in ties:
        one, other = sorted((group_of[tie.one], group_of[tie.other]))
        weights[one, other] += tie.weight
    return weights


def _around(settled: Mapping[int, str], found: list[Group], pieces: Sequence[Piece]) -> list[Group]:
    """Pieces that are free join the topic that outweighs them in their community, if one does."""
    kept: dict[str, Group] = defaultdict(list)
    for position, topic in settled.items():
        kept[topic].append(position)
    new = []
    for group in found:
        sizes: Counter[str | None] = Counter()
        for position in group:
            sizes[settled.get(position)] += pieces[position].size
        free = [position for position in group if position not in settled]
        if host := sizes.most_common(1)[0][0]:
            kept[host] += free
        else:
            new.append(free)
    return [*kept.values(), *new]


def _graph(groups: Sequence[Group], ties: Sequence[Tie]) -> tuple[int, object]:
    return len(groups), between(groups, ties)


def _without_scraps(
    groups: list[Group], pieces: Sequence[Piece], ties: Sequence[Tie]
) -> list[Group]:
    """A group that is tiny, or small and nameless, joins the one that it is most tied to."""
    total = sum(each.size for each in pieces)
    tiny = min(_ENOUGH_FOR_A_TOPIC, total / MOST_TOPICS)
    pull: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for one, other, weight, _ in ties:
        pull[one].append((other, weight))
        pull[other].append((one, weight))
    group_of = {position: group for group in groups for position in group}
    for group in sorted(groups, key=lambda each: sum(pieces[at].size for at in each)):
        size = sum(pieces[at].size for at in group)
        is_named = any(pieces[at].title for at in group)
        if size < (tiny if is_named else total / FEWEST_TOPICS):
            hosts: dict[int, float] = defaultdict(float)
            for other, weight in (each for at in group for each in pull[at]):
                if group_of[other] is not group:
                    hosts[group_of[other][0]] += weight
            host = group_of[max(hosts, key=hosts.__getitem__)]
            host += group
            group_of |= dict.fromkeys(group, host)
            group.clear()
    return [each for each in groups if each]
