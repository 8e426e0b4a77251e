"""The formulas of a web page, which are written in MathML."""

from bs4.element import Tag

from recite.notes.readers import linear
from recite.notes.readers.linear import FormulaPart

_SIGNS = {"mi", "mn", "mo", "mtext", "ms", "mspace"}
_SEQUENCES = {"math", "mrow", "mstyle", "mpadded", "semantics", "mtd"}
_SCRIPTS = {"msup": "^", "mover": "^", "msub": "_", "munder": "_"}
_SCRIPTS |= {"msubsup": "_^", "munderover": "_^"}
_UNSEEN = {"mphantom", "annotation", "annotation-xml"}
# Function application is a gap, and the other invisible operators are nothing.
_INVISIBLE = str.maketrans("\u2061", " ", "\u2062\u2063\u2064")
_DEEPEST = 60


def formula(math: Tag) -> FormulaPart:
    """The TeX that it was made from, if the page kept that, or else what it shows."""
    source = math.find("annotation")
    text = source.get_text(" ") if source else str(math.get("alttext", ""))
    term = FormulaPart(text) if text.strip() else _term(math, 0)
    return term._replace(text=" ".join(term.text.split()))


def _term(tag: Tag, depth: int) -> FormulaPart:
    if tag.name in _UNSEEN:
        return FormulaPart()
    children = tag.find_all(True, recursive=False)
    if tag.name in _SIGNS or not children or depth > _DEEPEST:
        return FormulaPart(tag.get_text().strip().translate(_INVISIBLE), is_known=depth <= _DEEPEST)
    if len(children) == 3 and _is_binomial(*children):
        parts = [_term(each, depth + 1) for each in children[1].find_all(True, recursive=False)]
        term = linear.binomial(linear.sequence(parts[:1]), linear.sequence(parts[1:]))
    else:
        parts = [_term(each, depth + 1) for each in children]
        term = _construct(tag, parts)
    return term._replace(is_known=term.is_known and all(part.is_known for part in parts))


def _construct(tag: Tag, parts: list[FormulaPart]) -> FormulaPart:
    match tag.name, parts:
        case name, _ if name in _SEQUENCES:
            return linear.sequence(parts)
        case "mfrac", [above, below] if not _is_stack(tag):
            return linear.fraction(above, below)
        case "mover", [base, accent] if linear.is_accent(accent.text):
            return linear.accented(base, accent.text)
        case name, [base, *scripts] if len(scripts) == len(_SCRIPTS.get(name, ())) > 0:
            placed = dict(zip(_SCRIPTS[name], scripts, strict=True))
            return linear.scripted(
                base, placed.get("_", FormulaPart()), placed.get("^", FormulaPart())
            )
        case "msqrt", _:
            return linear.root(linear.sequence(parts), FormulaPart())
        case "mroot", [base, degree]:
            return linear.root(base, degree)
        case "mfenced", _:
            return FormulaPart(
                f"{tag.get('open', '(')}{linear.grid([parts]).text}{tag.get('close', ')')}"
            )
        case (("mtr" | "mtable"), _):
            return linear.grid([parts] if tag.name == "mtr" else ([row] for row in parts))
    return FormulaPart(" ".join(part.text for part in parts), is_known=False)


def _is_binomial(opening: Tag, inside: Tag, closing: Tag) -> bool:
    return _is_stack(inside) and (opening.get_text(), closing.get_text()) == ("(", ")")


def _is_stack(tag: Tag) -> bool:
    """A fraction whose bar has no thickness."""
    return tag.name == "mfrac" and str(tag.get("linethickness")).rstrip("0.ptxem") == ""
