"""How Word formats a paragraph or a run: by its own properties, or else by its style's."""

import re
from collections.abc import Iterator

from docx.oxml.ns import nsmap, qn
from lxml.etree import _Element as Element

from recite.notes.readers.shifted import Shift, shifts_at

_BODY_LEVEL = 9
_SHIFTS = {"superscript": Shift.RAISED, "subscript": Shift.LOWERED}
# Half-points. Converters from PDF nudge ordinary text by a point or so.
_LEAST_SHIFT = 4


def value(element: Element, path: str, attribute: str = "w:val") -> str | None:
    """None where the property is absent, and "" for a switch that is on by being there."""
    found = element.find(path, nsmap)
    return None if found is None else str(found.get(qn(attribute), ""))


def is_on(switch: str | None) -> bool:
    return switch not in {None, "0", "false", "off"}


class Styles:
    """A Word document's styles, with what each inherits.

    python-docx does not follow inheritance, and searches all styles anew for each paragraph.
    """

    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get(qn("w:styleId")): style for style in styles}

    def name(self, paragraph: Element) -> str:
        """Built-in styles have English names here, whatever the language of Word."""
        return (self.inherited(paragraph, "w:name") or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        name = self.name(paragraph)
        if name == "title":
            return 0
        if numbered := re.fullmatch(r"heading (\d)", name):
            return int(numbered[1])
        level = int(self.inherited(paragraph, "w:pPr/w:outlineLvl") or _BODY_LEVEL)
        return level + 1 if level < _BODY_LEVEL else None

    def list_depth(self, paragraph: Element) -> int:
        if self.inherited(paragraph, "w:pPr/w:numPr/w:numId") in {None, "0"}:
            return 0
        # "List Bullet 2" is a list of its own, at its own first level.
        by_name = re.fullmatch(r"list \w+ (\d)", self.name(paragraph))
        level = int(self.inherited(paragraph, "w:pPr/w:numPr/w:ilvl") or 0)
        return max(level + 1, int(by_name[1]) if by_name else 1)

    def is_struck(self, run: Element) -> bool:
        return any(is_on(self.of_run(run, line)) for line in ("w:strike", "w:dstrike"))

    def shifts(self, run: Element) -> tuple[Shift, ...]:
        """A paragraph's own style moves all of its text, and so makes no power."""
        if shift := _SHIFTS.get(self.inherited(run, "w:rPr/w:vertAlign") or ""):
            return (shift,)
        height = re.fullmatch(
            r"(-?\d+(?:\.\d+)?)(pt)?", self.inherited(run, "w:rPr/w:position") or ""
        )
        half_points = float(height[1]) * (2 if height[2] else 1) if height else 0
        return shifts_at(half_points, _LEAST_SHIFT)

    def font(self, run: Element) -> str | None:
        return self.of_run(run, "w:rFonts", "w:ascii") or self.of_run(run, "w:rFonts", "w:hAnsi")

    def of_run(self, run: Element, path: str, attribute: str = "w:val") -> str | None:
        """A run's property, or else that of its paragraph's style."""
        own = self.inherited(run, f"w:rPr/{path}", attribute)
        paragraph = next(run.iterancestors(qn("w:p")), run)
        return self.inherited(paragraph, f"w:rPr/{path}", attribute) if own is None else own

    def inherited(self, element: Element, path: str, attribute: str = "w:val") -> str | None:
        values = (value(each, path, attribute) for each in self._lineage(element))
        return next((each for each in values if each is not None), None)

    def _lineage(self, element: Element) -> Iterator[Element]:
        yield element
        style = value(element, "w:pPr/w:pStyle") or value(element, "w:rPr/w:rStyle")
        seen = set()
        while style and style in self._by_id and style not in seen:
            seen.add(style)
            yield self._by_id[style]
            style = value(self._by_id[style], "w:basedOn")
