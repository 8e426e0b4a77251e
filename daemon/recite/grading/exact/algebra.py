"""A fingerprint of an expression, which every way of writing it shares.

Each symbol is given an arbitrary complex value, and the expression is worked out in floating point.
So terms commute without any rules for it, and 9^9^9 overflows at once.
"""

import cmath
import random
import re
from collections import deque
from collections.abc import Sequence

from recite.grading.exact.typography import greek

FUNCTIONS = ("sqrt", "sinh", "cosh", "tanh", "sin", "cos", "tan", "log", "exp", "ln", "lg")
_LONGEST_PRODUCT = 4
_MOST_SYMBOLS = 120
_TOKEN = re.compile(
    rf"{'|'.join(FUNCTIONS)}|\d+(?:\.\d+)?|(?:(?!{'|'.join(FUNCTIONS)})[A-Za-z])+|[<>!]=|\S"
)
_SPELLINGS = {"×": "*", "·": "*", "{": "(", "[": "(", "}": ")", "]": ")", "√": "sqrt"}
_SPELLINGS |= {"<=": "≤", ">=": "≥", "!=": "≠", "∆": "Δ"}


def symbols(text: str) -> list[str]:
    text = re.sub(r"(?<=\S) (?:x|times) (?=[\w(])", "*", text)
    text = text.replace(" squared", "^2").replace(" cubed", "^3").replace("+/-", "±")
    text = re.sub(r"(?i)\b(?:pi|delta|theta|lambda|omega)", lambda m: greek(m[0]) or m[0], text)
    text = re.sub(r"_\{(\w+)\}|_(\w)", lambda m: "_" + (m[1] or m[2]) + " ", text)
    found: list[str] = []
    for token in _TOKEN.findall(text):
        is_subscript = found and (
            found[-1].endswith("_")
            or token in ("_", "'")
            or (token.isdecimal() and len(found[-1]) == 1 and found[-1].isalpha())
        )
        if is_subscript:
            found[-1] = found[-1].removesuffix("_") + token
        elif token.isalpha() and len(token) <= _LONGEST_PRODUCT and token not in FUNCTIONS:
            found += token
        else:
            found.append(_SPELLINGS.get(token, token))
    return found


def fingerprint(expression: Sequence[str]) -> complex | None:
    """None if it is not arithmetic that can be read."""
    if len(expression) > _MOST_SYMBOLS:
        return None
    rest = deque([*expression, ""])
    try:
        value = _sum(rest)
    except (ArithmeticError, ValueError, IndexError):
        return None
    return value if list(rest) == [""] else None


def _sum(rest: deque[str]) -> complex:
    total = 0j if rest[0] in ("+", "-", "±") else _product(rest)
    while rest[0] in ("+", "-", "±"):
        total += {"+": 1, "-": -1, "±": _value("±")}[rest.popleft()] * _product(rest)
    return total


def _product(rest: deque[str]) -> complex:
    """a/bc is a/(bc), but 1/2mv is half of mv."""
    value = _adjacent(rest)
    while rest[0] in ("*", "/"):
        if rest.popleft() == "*":
            value *= _adjacent(rest)
        elif value.imag == 0 and rest[0].isdecimal():
            value /= _power(rest)
            value *= _adjacent(rest) if _starts_a_factor(rest[0]) else 1
        else:
            value /= _adjacent(rest)
    return value


def _adjacent(rest: deque[str]) -> complex:
    value = _power(rest)
    while _starts_a_factor(rest[0]):
        value *= _power(rest)
    return value


def _starts_a_factor(token: str) -> bool:
    return token == "(" or token[:1].isalnum()


def _power(rest: deque[str]) -> complex:
    value = _atom(rest)
    if rest[0] == "!":
        value = _apply(rest.popleft(), value)
    if rest[0] == "^":
        rest.popleft()
        value **= _power(rest)
    return value


def _atom(rest: deque[str]) -> complex:
    token = rest.popleft()
    if token == "-":
        return -_power(rest)
    if token == "(":
        value = _sum(rest)
        if rest.popleft() != ")":
            raise ValueError("unclosed bracket")
        return value
    if token.startswith(FUNCTIONS) or (token in ("f", "g", "P") and rest[0] == "("):
        argument = _atom(rest) if rest[0] == "(" else _power(rest)
        return cmath.sqrt(argument) if token == "sqrt" else _apply(token, argument)
    if not token[:1].isalnum():
        raise ValueError(token)
    return complex(token) if token[0].isdecimal() else _value(token)


def _apply(function: str, argument: complex) -> complex:
    return cmath.log(argument + _value(function)) * _value(function)


def _value(symbol: str) -> complex:
    chance = random.Random(ascii(symbol))
    return complex(chance.uniform(1, 2), chance.uniform(0.1, 0.3))
