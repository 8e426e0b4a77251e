"""Mathematics on one line: the notation that Office's equations and MathML are both read into."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from recite.notes.readers.shifted import bracketed

_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_ATOM = re.compile(r".?|\d+(?:\.\d+)?")
_MACRON = "\N{COMBINING MACRON}"
_ACCENTS = {
    **dict.fromkeys("\u0304\u0305¯‾―", ("bar", _MACRON)),
    **dict.fromkeys("\u0302^ˆ", ("hat", "\u0302")),
    **dict.fromkeys("\u0303~˜", ("tilde", "\u0303")),
    **dict.fromkeys("\u0307˙", ("dot", "\u0307")),
    **dict.fromkeys("\u0308¨", ("ddot", "\u0308")),
    **dict.fromkeys("\u20d7\u20d1→", ("vec", "\u20d7")),
}


class FormulaPart(NamedTuple):
    """Part of a formula."""

    text: str = ""
    is_fraction: bool = False
    is_open: bool = False
    """It ends in a power, an index or a root, which a letter after it would seem to be in."""
    is_known: bool = True
    """False if it holds a construct that this notation cannot be trusted to render."""


def sequence(terms: Iterable[FormulaPart]) -> FormulaPart:
    """Terms side by side. Without brackets, two and a half would read as 21/2."""
    given = list(terms)
    is_known = all(term.is_known for term in given)
    shown = [term for term in given if term.text]
    if len(shown) <= 1:
        return (shown[0] if shown else FormulaPart())._replace(is_known=is_known)
    text = ""
    for last, term, following in zip(
        [FormulaPart(), *shown], shown, [*shown[1:], FormulaPart()], strict=False
    ):
        if term.is_fraction and text[-1:].isdigit() and re.fullmatch(r"\d+/\d+", term.text):
            text += f" {term.text}" if not last.is_open else f"({term.text})"
        elif term.is_fraction and _is_factor(text, following.text):
            text += f"({term.text})"
        else:
            text += " " * (last.is_open and term.text[0].isalnum()) + term.text
    return FormulaPart(text, is_open=shown[-1].is_open, is_known=is_known)


def _is_factor(before: str, after: str) -> bool:
    return bool(re.search(r"[\w)/÷]$", before) or re.match(r"[\w(\[√∛∜∑∏∫!]", after))


def grouped(term: FormulaPart) -> str:
    return term.text if _ATOM.fullmatch(term.text) else bracketed(term.text)


def fraction(above: FormulaPart, below: FormulaPart) -> FormulaPart:
    text = f"{grouped(above)}/{grouped(below)}"
    return FormulaPart(text, is_fraction=True, is_known=bool(above.text and below.text))


def binomial(above: FormulaPart, below: FormulaPart) -> FormulaPart:
    return FormulaPart(f"C({above.text}, {below.text})")


def scripted(base: FormulaPart, below: FormulaPart, above: FormulaPart) -> FormulaPart:
    """Only the last sign of the base is raised to the power, as the eye reads it."""
    scripts = "".join(
        sign + grouped(each) for sign, each in (("_", below), ("^", above)) if each.text
    )
    is_compound = base.is_fraction or (base.is_open and "^" in base.text and bool(above.text))
    return FormulaPart((grouped(base) if is_compound else base.text) + scripts, is_open=True)


def root(base: FormulaPart, degree: FormulaPart) -> FormulaPart:
    if sign := _ROOTS.get(degree.text):
        return FormulaPart(sign + grouped(base), is_open=True)
    return FormulaPart(f"{grouped(base)}^(1/{grouped(degree)})")


def accented(base: FormulaPart, accent: str) -> FormulaPart:
    if accent not in _ACCENTS:
        return FormulaPart(base.text + accent, is_known=False)
    name, combining = _ACCENTS[accent]
    return FormulaPart(
        base.text + combining if len(base.text) == 1 else name + bracketed(base.text)
    )


def is_accent(text: str) -> bool:
    return text in _ACCENTS


def applied(operator: FormulaPart, operand: FormulaPart) -> FormulaPart:
    """A function, sum or integral, and all that it applies to."""
    if operand.text.startswith("(") and bracketed(operand.text) == operand.text:
        return FormulaPart(operator.text + " " * operator.is_open + operand.text)
    is_sum = re.search(r".[-−+±]", re.sub(r"\([^()]*\)", "x", operand.text))
    return FormulaPart(
        f"{operator.text} {grouped(operand) if is_sum else operand.text}", is_open=True
    )


def grid(rows: Iterable[Sequence[FormulaPart]]) -> FormulaPart:
    """The entries of a matrix, or the lines of a system of equations."""
    return FormulaPart("; ".join(", ".join(cell.text for cell in row) for row in rows))
