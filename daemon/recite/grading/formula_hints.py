"""Hints on a formula: its shape and one of its quantities, and never how it is typeset."""

import re
from collections.abc import Iterator

from recite.grading.exact.typography import greek
from recite.notes.text.terms import content_words, has_phrase

# The spaces and the digit keep "$5 and $10" from being read as maths, as in Pandoc.
_MATHS = re.compile(r"\$\$.+?\$\$|\$(?!\s)[^$]+?(?<!\s)\$(?!\d)|\\\(.+?\\\)|\\\[.+?\\\]", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+\S*")
# A stroke or a plus is left out, since either joins words as often as quantities.
_SIGN = re.compile(
    r"(?<!\S)\\[A-Za-z]|[=≤≥≈∝^√∫∑²³]|\b\w\(\w"
    r"|[\w)]( ?)[<>*×·÷]\1[\w(]"  # spaced alike on both sides, as "A* search" is not
)
_CLAUSE = re.compile(r"(?:[^\W\d_]{2,},? ){4}[^\W\d_]{2}")
_MEASUREMENT = re.compile(r"\W*\d[\d.,]*(?:\s|\\[,; ]|\\text|\\times|×|\^|\W*$)[^=<>≤≥+]*")
# Their "=" makes no equation, and their "^" no power.
_LIMITS = re.compile(r"(\\(?:sum|prod|int|lim))(?:\\limits)?(?:[_^](?:\{[^{}]*\}|\\\w+|\w))+")
_RELATION = re.compile(r"[=<>≤≥≈∝]|\\(?:[lg]eq?|approx|propto)(?![a-z])")
_KINDS = {
    r"\\ce\b.*(?:->|<=>)": "a chemical equation",
    r"\\ce\b": "a chemical formula",
    r"(?<![-=])[<>](?!-)|[≤≥]|\\[lg]eq?(?![a-z])": "an inequality",
    r"=": "an equation",
}
# The more telling first, since only a few are named.
_OPERATIONS = {
    r"∫|\\[io]*int(?![a-z])": "an integral",
    r"∂|\\partial|frac\{d[^{}]{0,2}\}\{d|\bd\w?/d\w\b": "a derivative",
    r"∑|\\sum": "a summation",
    r"\\begin\{\w?matrix": "a matrix",
    r"√|sqrt": "a root",
    r"(?<![a-z])(?:log|ln)(?![a-z])": "a logarithm",
    r"(?<![a-z])(?:sin|cos|tan)(?![a-z])": "a trigonometric function",
    r"[/÷]|\\(?:[dt]?frac|over|div)(?![a-z])": "a division",
    r"[²³]|\^(?!\{?(?:\\circ|\\prime|\*|\d?[-+](?![\w\\({])))": "a power",
    r"[*×·]|\w x \w|\\(?:times|cdot)(?![a-z])": "a product",
}
_MOST_OPERATIONS = 2
_NO_QUANTITY = re.compile(
    r"_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\?\w)"  # a subscript
    r"|\\(?:begin|end|operatorname|ce)\{[^{}]*\}"  # a name, or elements
    r"|(?<![\\a-z])(?:sqrt|sin|cos|tan|log|ln|exp)(?![a-z])|\be(?=\^)|\b\w(?=\()"  # a function
    r"|(?<=\w) x (?=\w)|\bd(?=\w\b)|Δ|\\Delta"  # times, and a change in something
)
_QUANTITY = re.compile(
    r"\\(?:var)?(?P<command>[A-Za-z]+)|[^\W\d_]{4,}(?:[ -][^\W\d_]{2,})*|[^\W\d_²³]"
)
_FEWEST_LEFT_TO_RECALL = 2
_MOST_WORDS_BESIDE = 2


def without_maths(text: str) -> str:
    """The words round its LaTeX."""
    return _COMMAND.sub(" ", _MATHS.sub(" ", text))


def is_formula(text: str) -> bool:
    """Whether it is mainly symbols, or words joined by signs, and not a sentence with some."""
    if _MATHS.search(text):
        return len(content_words(without_maths(text))) <= _MOST_WORDS_BESIDE
    return bool(_SIGN.search(text)) and not _CLAUSE.search(text)


def formula_hints(formula: str, known: str) -> Iterator[str]:
    """What to say after "It", the most helpful first. `known` is what the student has seen."""
    formula = " ".join(_MATHS.findall(formula)) or formula
    formula = _LIMITS.sub(r"\1 ", formula)
    quantities = _quantities(formula)
    is_figures = not quantities and "\\ce" not in formula and re.search(r"\d", formula)
    if is_figures or _MEASUREMENT.fullmatch(formula):
        yield "includes a number"
        return
    shape = _shape(formula, quantities)
    if len(quantities) > _FEWEST_LEFT_TO_RECALL:
        # What stands on the left is usually what the question asks for.
        given = _quantities(_RELATION.split(formula, maxsplit=1)[-1])
        if new := [each for each in given if not has_phrase(known, each)]:
            yield f"is {shape}, and involves “{max(new, key=len)}”"
    yield f"is {shape}"


def _shape(formula: str, quantities: list[str]) -> str:
    kind = next((name for sign, name in _KINDS.items() if re.search(sign, formula)), "")
    operations = [name for sign, name in _OPERATIONS.items() if re.search(sign, formula)]
    # To say "a root" of the root of n would be to say it all.
    if len(quantities) < _FEWEST_LEFT_TO_RECALL or not operations:
        return kind or "written in symbols"
    return f"{kind or 'a formula'} with {' and '.join(operations[:_MOST_OPERATIONS])}"


def _quantities(formula: str) -> list[str]:
    """Its letters and its words. Letters that stand side by side are multiplied."""
    found = _QUANTITY.finditer(_NO_QUANTITY.sub(";", formula))
    names = (greek(each["command"]) if each["command"] else each[0] for each in found)
    return list(dict.fromkeys(filter(None, names)))
