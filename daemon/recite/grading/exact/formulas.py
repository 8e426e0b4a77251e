"""Keys that are an expression, an equation, an inequality or a complexity class."""

import cmath
import re

from recite.grading.exact.algebra import FUNCTIONS, fingerprint, symbols
from recite.grading.exact.framing import cores, denies, hedges
from recite.grading.findings import RIGHT, unsure, wrong
from recite.grading.verdict import Finding, Key, Notes
from recite.grounding.terms import words

_MIRRORED = {"=": "=", "≠": "≠", "≈": "≈", "<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_COMPLEXITY = re.compile(r"(?i:big[ -])?([OoΘθΩ]|(?i:theta|omega)) ?\((.+)\)(?: time| space)?")
_BOUNDS = {"o": "O", "θ": "Θ", "theta": "Θ", "ω": "Ω", "omega": "Ω"}
_GROWTH = {"constant": "1", "logarithmic": "log n", "linear": "n", "linearithmic": "n log n"}
_GROWTH |= {"quadratic": "n^2", "cubic": "n^3"}
_SIGN = re.compile(
    rf"[=<>≤≥≠^√×*·∫∑]|\w ?[+/] ?[\w(]|\b\w ?- ?\w\b|\b(?:{'|'.join(FUNCTIONS)})[ (]\w\b|\b\w!"
    r"|^\d+[a-zπ]{1,2}$(?<!st|nd|rd|th)|[\w)]\([\w +-]+\)"
)
_ASKS_FOR_A_FORM = re.compile(r"(?i)\b(?:factori[sz]e|factor|expand|simplif)")


def judge(key: Key, typed: str, notes: Notes) -> Finding | None:
    if _COMPLEXITY.fullmatch(key.answer):
        compare = _compare_growth
    elif _is_formula(key.answer):
        compare = _compare
    else:
        return None
    said = [word for word in words(typed) if word not in words(key.answer)]
    if hedges(said) or denies(said):
        return wrong(key)
    if found := [finding for core in cores(typed, key) if (finding := compare(key, core))]:
        return max(found, key=lambda finding: finding.p_correct)
    if _prose(cores(typed, key)[-1]) != _prose(key.answer):
        return unsure("Recite cannot read that as the same kind of formula.")
    return wrong(key, "The formula differs.")


def _prose(text: str) -> set[str]:
    return {word for word in re.findall(r"[a-z]{4,}", text.lower()) if word not in FUNCTIONS}


def _is_formula(text: str) -> bool:
    """An equation may be in words, as in "speed = distance / time"."""
    if "→" in text or re.search(r", | (?:and|is|are|when|if) ", text):
        return False
    is_a_name = re.fullmatch(r"[A-Z]{2,}/[A-Z]+\d?", text)
    return bool(_SIGN.search(text)) and not is_a_name and ("=" in text or not _prose(text))


def _compare_growth(key: Key, typed: str) -> Finding | None:
    (bound, wanted), (own_bound, given) = _growth(key.answer), _growth(typed)
    if not _equal(given, wanted):
        return None
    return RIGHT if own_bound in ("", bound) else unsure("The kind of bound differs.")


def _growth(text: str) -> tuple[str, list[str]]:
    """The base of a logarithm makes no difference to it."""
    bound, text = "", _GROWTH.get(text.lower().removesuffix(" time"), text)
    if found := _COMPLEXITY.fullmatch(text):
        bound, text = _BOUNDS.get(found[1].lower(), found[1]), found[2]
    return bound, symbols(re.sub(r"log_?(?:2|\{2\})|lg|ln", "log ", text.lower()))


def _compare(key: Key, typed: str) -> Finding | None:
    wanted, given = symbols(key.answer), symbols(typed)
    folded = [symbol.lower() for symbol in wanted]
    # Someone who types in one case throughout means nothing by it, unless the key has G and g.
    is_careless = typed.islower() or typed.isupper() or bool(_prose(key.answer))
    if is_careless and len(set(folded)) == len(set(wanted)):
        wanted, given = folded, [symbol.lower() for symbol in given]
    if _ASKS_FOR_A_FORM.search(key.question) and given.count("(") != wanted.count("("):
        return None
    (left, relation, right), (own_left, own_relation, own_right) = _sides(wanted), _sides(given)
    straight = own_relation == relation and _equal(own_left, left) and _equal(own_right, right)
    mirrored = _MIRRORED.get(own_relation) == relation and _equal(own_left, right)
    if straight or (mirrored and _equal(own_right, left)):
        return RIGHT
    # What is being worked out need not be named.
    is_a_value = {relation, own_relation} == {"=", ""} and len(left + own_left) == 1
    if is_a_value and _equal(own_right, right):
        return RIGHT
    if relation == own_relation == "=" and _letters(given) == _letters(wanted):
        sides = [(own, side) for own in (own_left, own_right) for side in (left, right)]
        if not any(_equal(*pair) for pair in sides):
            return unsure("That may be the same equation, rearranged.")
    return None


def _letters(formula: list[str]) -> set[str]:
    return {symbol for symbol in formula if symbol[0].isalpha()}


def _sides(formula: list[str]) -> tuple[list[str], str, list[str]]:
    for place, symbol in enumerate(formula):
        if symbol in _MIRRORED:
            return formula[:place], symbol, formula[place + 1 :]
    return [], "", formula


def _equal(one: list[str], other: list[str]) -> bool:
    if one == other:
        return True
    ours, theirs = fingerprint(one), fingerprint(other)
    return ours is not None and theirs is not None and cmath.isclose(ours, theirs, rel_tol=1e-12)
