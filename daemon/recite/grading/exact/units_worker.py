"""Pint, which takes a third of a second and 20 MB to load. Only its worker imports this."""

from typing import Any

from pint import UnitRegistry

_registry: UnitRegistry[Any] = UnitRegistry()


def name_of(spelling: str) -> str | None:
    readings = _registry.parse_unit_name(spelling)
    # The shortest prefix, since "amps" is not atto-mps.
    prefix, name, _ = min(readings, key=lambda each: len(each[0]), default=("", "", ""))
    return prefix + name or None


def convert(value: float, source: dict[str, int], target: dict[str, int]) -> float | None:
    try:
        quantity = _registry.Quantity(value, _registry.UnitsContainer(source))
        return float(quantity.to(_registry.UnitsContainer(target)).magnitude)
    except (TypeError, ValueError, ArithmeticError):
        return None
