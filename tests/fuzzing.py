"""Seeded random tests. RECITE_TEST_ROUNDS=50 makes each of them try 50 times as much."""

import os
from random import Random

ROUNDS = int(os.environ.get("RECITE_TEST_ROUNDS", "1"))


def chances(count):
    """A generator of its own for each try, so that a longer run begins with a shorter one's."""
    return map(Random, range(count * ROUNDS))


def jumble(random, pieces, most=30):
    return "".join(random.choices(pieces, k=random.randint(0, most)))
