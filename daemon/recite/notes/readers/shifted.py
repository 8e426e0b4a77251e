"""Raised and lowered text, written on the line so that it keeps its meaning and its grouping."""

import re
from enum import Enum

CONTEXT = 40
"""How many characters before shifted text say what it is."""


class Shift(Enum):
    """Which way text is moved off the line. The value is the sign that says so in plain text."""

    RAISED = "^"
    LOWERED = "_"


_SMALL = {
    Shift.RAISED: str.maketrans("0123456789+-−–n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ"),
    Shift.LOWERED: str.maketrans("0123456789+-−–n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋ₙ"),
}
_WHOLE_NUMBER = re.compile(r"[-−–+]?[0-9]+|[0-9]*[-−–+]+|n")
# As in the general formula of an alkane, which students type with no brackets.
_ATOMS = re.compile(r"[0-9]n(?:[-−–+][0-9])?")
_NAME = {Shift.RAISED: re.compile(r"[^\W_]"), Shift.LOWERED: re.compile(r"[^\W_]+")}
_SMALL_PRINT = re.compile(r"[^\W\d]{3} [^\W\d]+ [^\W\d]|^\W*$|^°")

# These are matched against the text before, a caret, and the raised text.
_NUMBERS = r"\d{1,3}(?:\s?[,–-]\s?\d{1,3})*"
_FOOTNOTE_MARK = re.compile(
    rf"""(?:
      (?:[.,;:?!%”’]|\S") \^ (?:{_NUMBERS} | \(\d+\) | [a-z] | [ivx]+ | [*†‡§]+)
    | (?:[^\W\d]{{2}}|[\d\W]) \^ (?:\[[\w ,–-]+\],?)+
    | \b(?:[Ii]n|[Ss]ince|[Uu]ntil)[ ](?:1\d|20)\d\d \^ {_NUMBERS}
    # A word may be squared or cubed, be part of a formula, or name an isotope.
    | ^[^=×]*[^\W\d_][a-zß-ÿ]{{3}}(?<!ium)(?<!gen)(?<!arbon) \^ (?![23]$){_NUMBERS}
    )$""",
    re.VERBOSE,
)
_ORDINAL = re.compile(
    r"(?:1\^(?:st|er|[eè]?re)|2\^nde?|3\^rd|(?:\d|\b[IVX]+)\^(?:e|[eè]me)|[\w)]\^th)$",
    re.IGNORECASE,
)
_DEGREE = re.compile(r"\d ?\^[oO]$")


def shifts_at(height: float, least: float) -> tuple[Shift, ...]:
    """For text that stands so far above the line. Less than `least` either way is no shift."""
    return () if abs(height) < least else (Shift.RAISED if height > 0 else Shift.LOWERED,)


def written(text: str, shift: Shift, before: str, after: str) -> str:
    """Shifted text between its neighbours, such that ten to the fifth does not read as 105."""
    # The space or stop that follows is often selected and shifted along with it.
    core = text.rstrip(" \t\n\xa0.,;:").lstrip()
    lead, _, rest = text.partition(core) if core else (text, "", "")
    before, after = before[-CONTEXT:], rest + after
    if shift is Shift.RAISED and (special := _not_a_power(core, before, after)) is not None:
        return special + rest
    counts_atoms = shift is Shift.LOWERED and before[-1:].isupper() and _ATOMS.fullmatch(core)
    if counts_atoms or _WHOLE_NUMBER.fullmatch(core):
        return lead + core.translate(_SMALL[shift]) + rest
    if _SMALL_PRINT.search(core) or not before.strip():
        return text
    stands_alone = _NAME[shift].fullmatch(core) and not after[:1].isalnum()
    return shift.value + (core if stands_alone else bracketed(core)) + rest


def bracketed(text: str) -> str:
    """Within one pair of round brackets."""
    return text if _is_bracketed(text) else f"({text})"


def _is_bracketed(text: str) -> bool:
    depth = 0
    for at, character in enumerate(text, 1):
        depth += (character == "(") - (character == ")")
        if depth <= 0:
            return at == len(text) > 1
    return False


def _not_a_power(text: str, before: str, after: str) -> str | None:
    """What a footnote's mark, an ordinal's ending or an improvised sign reads as."""
    joined = f"{before}^{text}"
    # A number that leads into a letter after a space is an isotope's.
    if _FOOTNOTE_MARK.search(joined if after[:1].isalnum() else f"{before.rstrip()}^{text}"):
        return ""
    if _ORDINAL.search(joined):
        return text
    if _DEGREE.search(joined):
        return "°"
    return "™" if text == "TM" else None
