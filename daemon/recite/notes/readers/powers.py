"""Raised and lowered text in Markdown, written so that it keeps its meaning and its grouping."""

import re

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ONE_THING = re.compile(r"[^\W\d_]|\d+\.\d+|\([^()]*\)")


def raised(text: str, before: str) -> str:
    if re.fullmatch(r"\[\w{1,3}\]", text) or (
        re.fullmatch(r"[\d,– ]+", text) and re.search(r"[^\W\d]{2}[.,;:?!][\"”’]?$", before)
    ):
        return ""  # a footnote's number, which would hide the end of the sentence
    if text == "o" and not before[-1:].isalpha():
        return "°"
    if re.fullmatch(r"[-−–+]?\d+|\d*[-−–+]", text):
        return text.translate(_RAISED)
    is_an_ordinal = before[-1:].isdigit() and text in {"st", "nd", "rd", "th", "er", "ème"}
    return text if is_an_ordinal or not re.search(r"\w", text) else f"^{_grouped(text)}"


def lowered(text: str, before: str, after: str) -> str:
    """H2O and Vmax are left as students type them, but log₂8 is not log28."""
    if not text.isalnum():
        return f"_{_grouped(text)}" if text else ""
    if text.isdigit() and (before[-1:].isdigit() or after[:1].isdigit()):
        return text.translate(_LOWERED)
    would_make_a_word = before[-1:].islower() and text[0].islower()
    return f"_{_grouped(text)}" if would_make_a_word else text


def _grouped(text: str) -> str:
    return text if _ONE_THING.fullmatch(text) else f"({text})"
