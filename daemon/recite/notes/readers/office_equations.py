"""Word's and PowerPoint's equations, which are written in Office Math Markup."""

from collections.abc import Callable
from dataclasses import dataclass

from lxml.etree import QName
from lxml.etree import _Element as Element

from recite.notes.readers import linear
from recite.notes.readers.linear import FormulaPart
from recite.notes.readers.runs import TextRun
from recite.notes.readers.shifted import Shift, written

_MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_EMBEDDED = "{urn:schemas-microsoft-com:office:office}OLEObject"
EQUATION = f"{_MATHS}oMath"

_SEQUENCES = {"oMath", "r", "e", "num", "den", "sub", "sup", "deg", "lim", "fName", "box"}
_SEQUENCES |= {"ins", "moveTo", "sdt", "sdtContent", "hyperlink", "smartTag"}
_UNSEEN = {"del", "moveFrom", "proofErr", "lastRenderedPageBreak", "commentReference", "br"}
_OFF = {"0", "off", "false"}


def equation(element: Element, is_struck: Callable[[Element], bool]) -> TextRun:
    """An equation on one line. Its bare characters would turn a half into 12."""
    term = _term(element, is_struck)
    previous = element.getprevious()
    joint = "; " if previous is not None and previous.tag == EQUATION else ""
    return TextRun(joint + term.text, is_legible=term.is_known)


def holds_embedded_equation(run: Element) -> bool:
    """One of MathType or the old Equation Editor, which leaves a hole in its sentence."""
    return any(each.get("ProgID", "").startswith("Equation") for each in run.iter(_EMBEDDED))


@dataclass(frozen=True)
class _Construct:
    """An element of an equation, and its parts as they read."""

    element: Element
    parts: list[tuple[str, FormulaPart]]

    def __getitem__(self, name: str) -> FormulaPart:
        is_hidden = self.setting(f"{name}Hide", "off") not in _OFF
        return linear.sequence([] if is_hidden else self.every(name))

    def every(self, name: str) -> list[FormulaPart]:
        return [term for part, term in self.parts if part == name]

    def setting(self, name: str, default: str) -> str:
        return _setting(self.element, name, default)


def _term(element: Element, is_struck: Callable[[Element], bool]) -> FormulaPart:
    name = QName(element).localname
    if name == "t":
        return FormulaPart(element.text or "")
    if name in _UNSEEN or name.endswith(("Pr", "Start", "End")):
        return FormulaPart()
    if name == "r" and is_struck(element):
        return FormulaPart()
    parts = [(QName(each).localname, _term(each, is_struck)) for each in element.iterfind("*")]
    inside = linear.sequence(term for _, term in parts)
    if name == "mr":
        return linear.grid([_Construct(element, parts).every("e")])._replace(
            is_known=inside.is_known
        )
    if name in _SEQUENCES:
        return inside
    if name not in _FORMS:
        return FormulaPart(" ".join(term.text for _, term in parts if term.text), is_known=False)
    if not inside.text:
        return inside
    term = _FORMS[name](_Construct(element, parts))
    return term._replace(is_known=inside.is_known and term.is_known)


def _setting(element: Element, name: str, default: str) -> str:
    chosen = element.find(f"{element.tag}Pr/{_MATHS}{name}")
    return default if chosen is None else str(chosen.get(f"{_MATHS}val", ""))


def _fraction(found: _Construct) -> FormulaPart:
    """One without a bar is a binomial coefficient within round brackets, and else only a stack."""
    if found.setting("type", "bar") != "noBar":
        return linear.fraction(found["num"], found["den"])
    if _is_binomial(found.element.getparent().getparent()):
        return linear.binomial(found["num"], found["den"])
    return FormulaPart(f"{found['num'].text} {found['den'].text}", is_known=False)


def _is_binomial(brackets: Element | None) -> bool:
    if brackets is None or brackets.tag != f"{_MATHS}d" or _setting(brackets, "begChr", "(") != "(":
        return False
    held = [each for each in brackets.iterfind(f"{_MATHS}e/{_MATHS}*") if each.tag[-2:] != "Pr"]
    return len(held) == 1 and _setting(held[0], "type", "bar") == "noBar"


def _brackets(found: _Construct) -> FormulaPart:
    if _is_binomial(found.element):
        return found["e"]
    inside = found.setting("sepChr", "|").join(each.text for each in found.every("e"))
    return FormulaPart(found.setting("begChr", "(") + inside + found.setting("endChr", ")"))


def _scripts(found: _Construct) -> FormulaPart:
    return linear.scripted(found["e"], found["sub"], found["sup"])


def _scripts_before(found: _Construct) -> FormulaPart:
    """The numbers of an isotope."""
    above, below, base = found["sup"].text, found["sub"].text, found["e"].text
    text = written(above, Shift.RAISED, "", base) + written(below, Shift.LOWERED, "", base)
    return FormulaPart(text + base, is_known=not any(map(str.isascii, text)))


def _operator(found: _Construct) -> FormulaPart:
    sign = linear.scripted(FormulaPart(found.setting("chr", "∫")), found["sub"], found["sup"])
    return linear.applied(sign, found["e"])


def _bar(found: _Construct) -> FormulaPart:
    return linear.accented(found["e"], "¯" if found.setting("pos", "bot") == "top" else "\u0332")


def _matrix(found: _Construct) -> FormulaPart:
    text = linear.grid([row] for row in found.every("mr")).text
    has_brackets = found.element.getparent().getparent().tag == f"{_MATHS}d"
    return FormulaPart(text if has_brackets else f"[{text}]")


def _lines(found: _Construct) -> FormulaPart:
    """An ampersand only marks where they line up."""
    return linear.grid([FormulaPart(line.text.replace("&", ""))] for line in found.every("e"))


def _frame(found: _Construct) -> FormulaPart:
    """A line across it strikes it out, and a slanted one cancels it in some piece of working."""
    if found.setting("strikeH", "off") not in _OFF:
        return FormulaPart()
    slants = {found.setting(line, "off") for line in ("strikeBLTR", "strikeTLBR", "strikeV")}
    return found["e"]._replace(is_known=slants <= _OFF)


_FORMS: dict[str, Callable[[_Construct], FormulaPart]] = {
    "f": _fraction,
    "d": _brackets,
    "sSup": _scripts,
    "sSub": _scripts,
    "sSubSup": _scripts,
    "sPre": _scripts_before,
    "limLow": lambda found: linear.scripted(found["e"], found["lim"], FormulaPart()),
    "limUpp": lambda found: linear.scripted(found["e"], FormulaPart(), found["lim"]),
    "rad": lambda found: linear.root(found["e"], found["deg"]),
    "func": lambda found: linear.applied(found["fName"], found["e"]),
    "nary": _operator,
    "acc": lambda found: linear.accented(found["e"], found.setting("chr", "^")),
    "bar": _bar,
    "m": _matrix,
    "eqArr": _lines,
    "borderBox": _frame,
    "phant": lambda found: FormulaPart() if found.setting("show", "on") in _OFF else found["e"],
}
