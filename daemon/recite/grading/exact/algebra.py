"""Whether two expressions or equations are the same, found by trying them at an arbitrary point.

So terms commute without any rules for it, and 9^9^9 overflows at once. No text is run as code.
"""

import cmath
import math
import random
from collections import deque
from collections.abc import Callable, Mapping, Sequence

from recite.grading.exact.symbols import variables

_MOST_SYMBOLS = 120
_STEPS = 40
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    **{"sqrt": cmath.sqrt, "exp": cmath.exp, "sin": cmath.sin, "cos": cmath.cos, "tan": cmath.tan},
    **{"sinh": cmath.sinh, "cosh": cmath.cosh, "tanh": cmath.tanh, "log10": cmath.log10},
    **{"ln": cmath.log, "log": cmath.log10, "log2": lambda x: cmath.log(x, 2)},
}


def value(expression: Sequence[str], fixed: Mapping[str, complex] | None = None) -> complex | None:
    """None if it is not arithmetic that can be read."""
    reader = _Reader(expression[:_MOST_SYMBOLS], {"e": math.e, "π": math.pi, **(fixed or {})})
    try:
        result = reader.sum()
    except (ArithmeticError, ValueError, IndexError):
        return None
    is_read = len(reader.rest) == 1 and len(expression) <= _MOST_SYMBOLS
    return result if is_read and cmath.isfinite(result) else None


def are_equal(one: Sequence[str], other: Sequence[str], **fixed: complex) -> bool:
    ours, theirs = value(one, fixed), value(other, fixed)
    return ours is not None and theirs is not None and cmath.isclose(ours, theirs, rel_tol=1e-9)


def is_rearranged(given: Sequence[list[str]], wanted: Sequence[list[str]]) -> bool:
    """Whether the first pair of sides is equal where the second is, and not everywhere."""
    unknowns = variables([*wanted[0], *wanted[1]])
    if len(unknowns) < 2 or are_equal(*given):
        return False
    roots = ((name, _root([*wanted[0], "-", "(", *wanted[1], ")"], name)) for name in unknowns)
    return any(root and are_equal(given[0], given[1], **{name: root}) for name, root in roots)


def _root(expression: list[str], unknown: str) -> complex | None:
    """By the secant method."""
    last, guess = 1.3 + 0j, 1.7 + 0j
    for _ in range(_STEPS):
        before, now = value(expression, {unknown: last}), value(expression, {unknown: guess})
        if before is None or now is None or before == now:
            break
        last, guess = guess, guess - now * (guess - last) / (now - before)
    residue = value(expression, {unknown: guess})
    return guess if residue is not None and abs(residue) < 1e-10 < abs(guess) < 1e6 else None


class _Reader:
    """Works an expression out by recursive descent."""

    def __init__(self, expression: Sequence[str], fixed: Mapping[str, complex]) -> None:
        self.rest, self.fixed = deque([*expression, ""]), fixed

    def sum(self) -> complex:
        total = 0j if self.rest[0] in ("+", "-", "±") else self.product()
        while self.rest[0] in ("+", "-", "±"):
            total += {"+": 1, "-": -1, "±": 0.37}[self.rest.popleft()] * self.product()
        return total

    def product(self) -> complex:
        """a/bc is a/(bc), but 1/2mv is half of mv, and a factorial ends a divisor."""
        is_a_number = self.rest[0].isdecimal() and self.rest[1] == "/"
        result = self.adjacent()
        while (divides := self.take("/")) or self.take("*") or self.has_a_factor():
            is_short = (is_a_number and self.rest[0].isdecimal()) or "!" in list(self.rest)[1:2]
            factor = self.power() if divides and is_short else self.adjacent()
            result = result / factor if divides else result * factor
        return result

    def adjacent(self, *, is_an_argument: bool = False) -> complex:
        result = self.power()
        while self.has_a_factor() and not (is_an_argument and self.rest[0] in _FUNCTIONS):
            result *= self.power()
        return result

    def power(self) -> complex:
        result = self.atom()
        if self.take("!"):
            result = math.gamma(result.real + 1)
        return result ** self.power() if self.take("^") else result

    def atom(self) -> complex:
        if self.take("-"):
            return -self.power()
        if self.take("("):
            result = self.sum()
            if not self.take(")"):
                raise ValueError("unclosed bracket")
            return result
        symbol = self.rest.popleft()
        if function := _FUNCTIONS.get(symbol):
            is_closed = self.rest[0] == "("
            return function(self.atom() if is_closed else self.adjacent(is_an_argument=True))
        if not variables([symbol]):
            return complex(symbol)
        return complex(self.fixed.get(symbol, random.Random(ascii(symbol)).uniform(1, 2)))

    def has_a_factor(self) -> bool:
        return self.rest[0] == "(" or self.rest[0][:1].isalnum()

    def take(self, sign: str) -> bool:
        return self.rest[0] == sign and bool(self.rest.popleft())
