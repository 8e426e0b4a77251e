"""Embeddings as the daemon holds them. NumPy would add 11 MB to it, so only workers use that."""

from array import array
from collections.abc import Iterable
from math import hypot
from operator import mul
from typing import TypeAlias

Vector: TypeAlias = "array[float]"
"""32-bit numbers, of length 1 together."""


def unit_vector(numbers: Iterable[float]) -> Vector:
    values = list(numbers)
    if not (length := hypot(*values)) > 0:
        raise ValueError("these numbers are not a vector")
    return array("f", [each / length for each in values])


def similarity(one: Vector, other: Vector) -> float:
    """The cosine of the angle between them."""
    return float(sum(map(mul, one, other)))
