"""How a page's own CSS sets its text: struck out, raised, lowered, bold, or as symbols."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import soupsieve
from bs4.element import Tag

from recite.notes.readers.shifted import Shift, shifts_at
from recite.notes.readers.symbols import is_symbol_font

# What a stylesheet hides is still read, since it is as often an answer that a click reveals.
_READ_FROM_SHEETS = re.compile(
    r"text-decoration(?:-line)?|vertical-align|font(?:-weight|-style|-family|-size|-variant-position)?"
    r"|position|top|bottom"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")
_ALWAYS_APPLIES = re.compile(r"@media\s+(?:screen|all)\s*$|@layer|@supports")
_SUBJECT = re.compile(r"(?:^|[\s>+~])(?:[\w-]*([.#][\w-]+)|([\w-]+))[\w.#-]*$")
_LENGTH = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))(px|pt|r?em|ex|%)")
_EMS = {"px": 1 / 16, "pt": 1 / 12, "em": 1, "rem": 1, "ex": 0.5, "%": 0.01}
# Ems. Less than this only lines a word up with an icon.
_LEAST_SHIFT = 0.15

_STRUCK_TAGS = {"del", "s", "strike"}
# These say so even where the stylesheet was in another file.
_STRUCK_CLASSES = {"strike", "strikethrough", "strikeout", "line-through"}
_SHIFTS = {"sup": Shift.RAISED, "super": Shift.RAISED, "sub": Shift.LOWERED}
_SHIFTS_IF_SMALL = {
    **dict.fromkeys(("top", "text-top"), Shift.RAISED),
    **dict.fromkeys(("bottom", "text-bottom"), Shift.LOWERED),
}
_MAY_SHIFT = {"span", "font", "small", "a", "i", "b", "em", "strong", "var"}


class _Rule(NamedTuple):
    """One selector of a stylesheet. Rules sort as they cascade, the weakest first."""

    specificity: tuple[int, int, int]
    order: int
    selector: soupsieve.SoupSieve
    style: str


def apply_styles(page: Tag) -> None:
    """Write what the stylesheets say into each tag's own style, and empty what is struck out."""
    rules = _rules_by_subject(page)
    struck = []
    for tag in page.find_all(True):
        subjects = ["", tag.name, f"#{tag.get('id')}", *(f".{name}" for name in _classes(tag))]
        candidates = sorted(rule for subject in subjects for rule in rules.get(subject, ()))
        styles = [rule.style for rule in candidates if rule.selector.match(tag)]
        inherited = font(tag.parent) if tag.parent else ""
        if face := tag.get("face") or (inherited if is_symbol_font(inherited) else ""):
            styles.insert(0, f"font-family:{face}")
        if styles:
            tag["style"] = ";".join([*styles, str(tag.get("style", ""))])
        if is_struck(tag):
            struck.append(tag)
    for tag in struck:
        tag.clear()


def declared(tag: Tag) -> Mapping[str, str]:
    return _declarations(str(tag.get("style", "")))


def is_struck(tag: Tag) -> bool:
    line = declared(tag).get("text-decoration", "")
    return (
        tag.name in _STRUCK_TAGS or "line-through" in line or bool(_classes(tag) & _STRUCK_CLASSES)
    )


def is_bold(tag: Tag) -> bool | None:
    """None where its style does not say."""
    weight = declared(tag).get("font-weight")
    return None if weight in {None, "inherit"} else bool(re.match(r"bold|[6-9]00", weight or ""))


def font(tag: Tag) -> str:
    return declared(tag).get("font-family", "").partition(",")[0].strip(" '\"")


def shift(tag: Tag) -> Shift | None:
    if tag.name not in _MAY_SHIFT:
        return _SHIFTS.get(tag.name)
    style = declared(tag)
    alignment = style.get("vertical-align", "")
    if named := _SHIFTS.get(alignment) or _SHIFTS.get(style.get("font-variant-position", "")):
        return named
    size = style.get("font-size", "")
    if alignment in _SHIFTS_IF_SMALL and ("small" in size or 0 < _ems(size) < 0.85):
        return _SHIFTS_IF_SMALL[alignment]
    height = _ems(alignment)
    if style.get("position") == "relative":
        height += _ems(style.get("bottom", "")) - _ems(style.get("top", ""))
    return next(iter(shifts_at(height, _LEAST_SHIFT)), None)


def _ems(length: str) -> float:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _EMS[found[2]] if found else 0


def _classes(tag: Tag) -> set[str]:
    return set(tag.get_attribute_list("class"))


@lru_cache(maxsize=1024)
def _declarations(style: str) -> Mapping[str, str]:
    """The last value of each property, with the shorthand `font` taken apart."""
    found = {}
    for each in sorted(style.lower().split(";"), key=lambda each: "!important" in each):
        name, _, value = (part.strip() for part in each.replace("!important", "").partition(":"))
        if name == "font":
            found["font-weight"] = "bold" if re.search(r"\b(?:bold|[6-9]00)\b", value) else "normal"
            found["font-family"] = re.split(r"\d[\w%]*\s+", value)[-1]
        found[name.removesuffix("-line")] = value
    return found


def _rules_by_subject(page: Tag) -> dict[str, list[_Rule]]:
    """By a class, id or name that a tag must have to match, or "" where that is not plain."""
    rules = defaultdict(list)
    sheets = (each.get_text() for each in page.find_all("style") if each.get("media") != "print")
    selected = (rule for sheet in sheets for rule in _selectors_and_styles(sheet))
    for order, (selector, style) in enumerate(selected):
        found = _SUBJECT.search(selector)
        subject = (found[1] or found[2].lower()) if found else ""
        ids, classes, names = (
            len(re.findall(sign, selector)) for sign in ("#", r"[.\[:]", r"(?:^|[\s>+~])\w")
        )
        # A browser also passes over a selector that it does not know.
        with suppress(soupsieve.SelectorSyntaxError, NotImplementedError):
            compiled = soupsieve.compile(selector)
            rules[subject].append(_Rule((ids, classes, names), order, compiled, style))
    return rules


def _selectors_and_styles(sheet: str) -> Iterator[tuple[str, str]]:
    opened: list[str] = []
    for text, brace in _PIECE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened:
            selectors = opened.pop()
            kept = [x for x in text.split(";") if _READ_FROM_SHEETS.fullmatch(_property(x))]
            if kept and not selectors.startswith("@") and all(map(_ALWAYS_APPLIES.match, opened)):
                for selector in re.split(r",(?![^()]*\))", selectors):
                    yield selector.strip(), ";".join(kept)


def _property(declaration: str) -> str:
    return declaration.partition(":")[0].strip().lower()
