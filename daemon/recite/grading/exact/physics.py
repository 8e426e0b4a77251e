"""The usual symbols of physical quantities, so that V = IR can be read as a formula in words."""

from recite.grading.exact.symbols import is_a_name
from recite.notes.text.forms import same_word
from recite.notes.text.terms import has_phrase

_TABLE = """
    V U: voltage, potential difference; I: current; R: resistance; Q q: charge; C: capacitance;
    P: power; E W Q: energy, work, heat; Ek: kinetic energy; Ep: gravitational potential energy;
    F: force, resultant force, net force; W: weight; m: mass; a: acceleration; p: momentum;
    g: gravity, gravitational field strength, gravitational acceleration; t: time; T: period;
    v c: speed, velocity, wave speed; c: speed of light; d s x: distance; s x: displacement;
    x e: extension; k: spring constant; f ν: frequency; λ: wavelength; p P: pressure; ρ: density;
    V: volume; A: area; h: height, depth; r: radius; l L: length; T θ: temperature;
    c: specific heat capacity, specific heat; n: moles, number of moles, amount; c: concentration;
    M Mr: molar mass; U: spannung, tension; I: stromstärke, strom, intensité; R: widerstand
"""
_ROWS = [
    (letters.split(), [name.strip() for name in names.split(",")])
    for letters, names in (row.split(":") for row in _TABLE.split(";"))
]
_CHANGES = {"change", "rise", "increase", "difference"}


def meanings(own: str, ours: list[str], theirs: list[str], cited: str) -> list[str]:
    """The key's variables for which one of the answer's can stand. Each is a name or a symbol."""
    if own in theirs:
        return [own]
    if is_a_name(own):  # an initial is not enough, or F = ma would be mass times area
        letters = abbreviations(own) if has_phrase(cited, own) else _usual_symbols(own)
        synonyms = {name for _, names in _ROWS if own in names for name in names}
        return [each for each in theirs if each in letters | synonyms or same_word(each, own)]
    if own.swapcase() in ours:  # whoever writes m and M means something by it
        return [each for each in theirs if own in _usual_symbols(each)]
    spelt = {each: abbreviations(each) if is_a_name(each) else {each} for each in theirs}
    return [each for each in theirs if own.lower() in map(str.lower, spelt[each])]


def abbreviations(name: str) -> set[str]:
    """Its usual symbols and its initials, and for "kinetic energy" those of energy too."""
    parts = name.split()
    found = _usual_symbols(name) | {"".join(word[0] for word in parts)}
    is_a_change = not _CHANGES.isdisjoint(parts)
    return found if is_a_change else found | _usual_symbols(parts[-1]) | {name[0], parts[-1][0]}


def _usual_symbols(name: str) -> set[str]:
    """Those of the whole name, or of the quantity whose change it is."""
    found = {symbol for letters, names in _ROWS if name in names for symbol in letters}
    if found or _CHANGES.isdisjoint(name.split()):
        return found
    changed = " ".join(word for word in name.split() if word not in {*_CHANGES, "in", "of"})
    return {f"Δ{each}" for each in _usual_symbols(changed)}
