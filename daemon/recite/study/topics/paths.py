"""Comparing paths, whether of folders or of headings."""

from collections.abc import Iterable, Sequence
from itertools import takewhile


def shared_depth(paths: Iterable[Sequence[str]]) -> int:
    """How many steps all of them take together."""
    steps = zip(*paths, strict=False)
    return sum(1 for _ in takewhile(lambda step: len(set(step)) == 1, steps))
