"""Keys that are a chemical formula, an ion or an equation of them."""

import re

from recite.core.verdict import AnswerKey, Finding
from recite.grading.findings import RIGHT, unsure, wrong

_ELEMENT = (
    "A[cglmrstu]|B[aeir]?|C[adeflmorsu]?|Dy|E[ru]|F[er]?|G[ade]|H[efgo]?|I[nr]?|Kr?|L[aiu]|M[gno]"
    "|N[abdeip]?|Os?|P[abdmortu]?|R[abehnu]|S[bceimnr]?|T[abcehilm]|U|V|W|Xe|Yb?|Z[nr]"
)
_STATE = re.compile(r"\((?:s|l|g|aq)\)")
_SPECIES = re.compile(
    rf"\d?\d?(?:(?:{_ELEMENT}|[)\]])\d?\d?|[(\[](?![a-z])|·\d?)++[-+]*(?:{_STATE.pattern})?|\d?e-"
)
# Without one of these, CO and In are terms, and P = IV is algebra.
_TELL = re.compile(r"[A-Za-z)]_?\{?\d|\w\^?\{?[-+]\}?$|[A-Z][a-z][A-Z]|[A-Z]{2}[lr]\b")
_ALGEBRA = re.compile(r"\^\d(?![-+])|^[^O]*=[^O]*$")


def is_key(key: AnswerKey) -> bool:
    is_chemical = _TELL.search(key.answer) and not _ALGEBRA.search(key.answer)
    return bool(is_chemical) and len(_sides(key.answer)) in (1, 2)


def judge(key: AnswerKey, typed: str) -> Finding | None:
    if typed.islower() or typed.isupper():  # then the elements meant are the key's
        symbol = "|".join([*re.findall(r"[A-Z][a-z]", key.answer), r"(?!e-)[a-z]"])
        typed = re.sub(rf"(?i){_STATE.pattern}|({symbol})", _in_its_case, typed)
    texts = [key.answer, typed]
    has_states = len({len(_STATE.findall(text)) for text in texts}) == 1
    wanted, given = (_sides(text if has_states else _STATE.sub("", text)) for text in texts)
    if given == wanted or ("⇌" in key.answer and given[::-1] == wanted):
        return RIGHT
    if len(given) != len(wanted) or not (_TELL.search(typed) or len(typed) <= 2):
        return None
    if list(map(_atoms, given)) == list(map(_atoms, wanted)):
        return unsure("The same atoms are written in another way.")
    return wrong(key, "The formula differs.")


def _in_its_case(found: re.Match[str]) -> str:
    return found[1].title() if found[1] else found[0].lower()


def _sides(text: str) -> list[list[str]]:
    """The species on each side. There are no sides if any of it is not a species."""
    text = re.sub(r"(?<=[\w^{])([-+])(\d)(?![\w(])", r"\2\1", text)  # Fe+2 is Fe2+
    parts = re.split("[→⇌=]", re.sub(r"[\s_^{}]", "", text))
    sides = [sorted(re.split(r"\+(?=\d*[A-Za-z]|\([A-Z])", part)) for part in parts]
    return sides if all(_SPECIES.fullmatch(each) for side in sides for each in side) else []


def _atoms(side: list[str]) -> list[str]:
    """Spelt out one by one, so that C2H5OH and C2H6O have the same."""
    text = re.sub(r"\(([^()]*)\)(\d)", lambda found: found[1] * int(found[2]), " ".join(side))
    counted = re.findall(r"([A-Z][a-z]?|\S)(\d?\d?)", text)
    return sorted(atom for atom, count in counted for _ in range(int(count or 1)))
