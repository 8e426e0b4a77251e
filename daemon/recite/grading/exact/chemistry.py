"""Keys that are a chemical formula, an ion or an equation of them."""

import re

from recite.grading.exact.framing import cores, denies, hedges
from recite.grading.findings import RIGHT, unsure, wrong
from recite.grading.verdict import Finding, Key, Notes
from recite.grounding.terms import words

_SPECIES = re.compile(r"\d*(?:[A-Z][a-z]?\d*|[(\[]|[)\]]\d*|·\d*)++[-+]*|\d*e-")
_STATE = re.compile(r"\((?:s|l|g|aq)\)")
_ARROW = re.compile("[→⇌=]")
_PLUS = re.compile(r"\+(?=\d*[A-Za-z(\[])")


def judge(key: Key, typed: str, notes: Notes) -> Finding | None:
    if not _is_chemical(key.answer):
        return None
    has_states = bool(_STATE.search(key.answer) and _STATE.search(typed))
    wanted = _sides(key.answer, has_states)
    # Without capitals, Co and CO are one.
    folded = _sides(key.answer.lower(), has_states) if "Co" not in key.answer else None
    for core in cores(typed, key):
        given = _sides(core, has_states)
        if given in (wanted, folded) or ("⇌" in key.answer and given[::-1] == wanted):
            return RIGHT
    said = words(typed)
    if hedges(said) or denies(said):
        return wrong(key)
    if re.search("[a-z]{4}", typed):
        return unsure("Your notes give a formula.")
    if _atoms(typed) == _atoms(key.answer) and len(wanted) == 1:
        return unsure("The same atoms are written in another order.")
    return wrong(key, "The formula differs.")


def _is_chemical(text: str) -> bool:
    """ATP and Fe are read as terms, and V = IR as algebra."""
    species = [each for side in _sides(text, has_states=False) for each in side]
    has_a_tell = re.search(r"[A-Za-z)]_?\{?\d|[-+]\}?$|[A-Z][a-z][A-Z]|[A-Z]{2}[lr]\b", text)
    is_algebra = re.search(r"\^\d(?![-+])", text) or ("=" in text and "O" not in text)
    is_phrase = re.search(r"[A-Za-z\d] [A-Z]|\b(?:[A-Z]\w? ?→ ?){2}", text) or text.count("→") > 1
    is_species = all(map(_SPECIES.fullmatch, species))
    return bool(has_a_tell) and is_species and not is_algebra and not is_phrase


def _sides(text: str, has_states: bool) -> list[list[str]]:
    text = text if has_states else _STATE.sub("", text)
    text = re.sub(r"(?<=[\w^{])([-+])(\d)(?![\w(])", r"\2\1", text)  # Fe+2 is Fe2+
    text = re.sub(r"[\s_^{}]", "", text)
    return [sorted(_PLUS.split(side)) for side in _ARROW.split(text)]


def _atoms(text: str) -> list[str]:
    return sorted(re.findall(r"[A-Z][a-z]?\d*|\S", text))
