"""Units of measure. Pint is only ever given one name at a time, so it evaluates nothing."""

import re
from functools import lru_cache

from recite.system.worker import library_worker

pint_worker = library_worker("recite.grading.exact.units_worker")

Unit = tuple[tuple[str, int], ...]
"""Pint's names, each with its power. A plain number has none."""

_FACTOR = re.compile(r"(/)?[ *·.]*([^\W\d]+|%)(?:\^?\(?(-?[1-4])\)?)?[ *·.]*")
_REWRITES = [
    (
        r"(?:(?:°|deg(?:rees?)?|grad) ?)?(?:celsius|centigrade)$|(?:°|deg(?:rees?)?) ?c\b",
        "degC",
    ),
    (r"^(?:°|deg(?:rees?)?)? ?fahrenheit$|(?:°|deg(?:rees?)?) ?f\b", "degF"),
    (r"(?:°|degrees?) ?k(?:elvin)?\b", "kelvin"),
    (r"°|\bgrad\b", "degree"),
    (r"\bper ?cent(?:age)?\b|\bprozent\b", "%"),
    (r" ?\b(?:per|pro|an?) (?=\w)| ?/ ?", "/"),
    (r" squared\b", "^2"),
    (r" cubed\b", "^3"),
    (r"\b(?:square|sq) (\w+)", r"\1^2"),
    (r"\bcubic (\w+)", r"\1^3"),
    (r"\blight[ -]year", "light_year"),
    (r"\belectron[ -]?volt", "electron_volt"),
    (r"(?-i:\b(m(?=s\^?-)|N(?=[ms]\b)|kg(?=m)))", r"\1 "),  # or ms^-1 is per millisecond
    (r"/\(([^()]*)\)$", r"/\1"),
]
# Pint knows these as a year, an atmosphere, an attosecond, an inch and so on.
_ORDINARY_WORDS = {"a", "at", "as", "am", "are", "in", "point", "points", "us", "has"}
_SLANG = {"kph": "kilometer_per_hour", "kmh": "kilometer_per_hour", "hrs": "hour", "KB": "kB"}


@lru_cache(maxsize=1000)
def parse(text: str) -> Unit | None:
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    powers: dict[str, int] = {}
    place, sign = 0, 1
    while place < len(text):
        found = _FACTOR.match(text, place)
        if not found or not (name := _name(found[2])):
            return None
        sign = -1 if found[1] else sign
        powers[name] = powers.get(name, 0) + sign * int(found[3] or 1)
        place = found.end()
    return tuple(sorted(powers.items()))


def convert(value: float, source: Unit, target: Unit) -> float | None:
    """None if the two do not measure the same thing."""
    if source == target:
        return value
    # Pint takes angles and bits for plain numbers.
    if not (source and target) and source + target != (("percent", 1),):
        return None
    converted: float | None = pint_worker.call("convert", value, dict(source), dict(target))
    return converted


@lru_cache(maxsize=1000)
def _name(word: str) -> str | None:
    if word in _ORDINARY_WORDS or len(word) > 24:
        return None
    word = "percent" if word == "%" else _SLANG.get(word, word)
    # The case of a symbol is its meaning, and that of a name is not.
    for spelling in [word, word.lower()] if len(word) > 3 else [word]:
        if name := pint_worker.call("name_of", spelling):
            return str(name)
    return None
