"""LaTeX in ordinary symbols, for where it cannot be drawn.

pylatexenc gives the symbols. Its own conversion is not used, because it changes formulas: it makes
a+b/c of (a+b)/c, and drops the 3 of a cube root and any command that it does not know.
"""

import re

from pylatexenc import latex2text

from recite.core.question import BLANK

# The spaces and the digit keep "$5 and $10" from being read as maths, as in Pandoc.
_MATHS = re.compile(r"\$\$(.+?)\$\$|\$(?!\s)([^$]+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\)", re.DOTALL)
_GAP = "\ue000"  # stands in for the blank, whose underscores would be taken for subscripts
_GROUP = r"\{([^{}]*)\}"
_SYMBOLS = latex2text.get_default_latex_context_db()
_SMALL = {
    "^": dict(zip("0123456789+-=()n∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ°", strict=True)),
    "_": dict(zip("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True)),
}


def with_plain_maths(text: str) -> str:
    """A formula that cannot be given exactly stays as it was written."""
    return _MATHS.sub(lambda found: _plain(found[found.lastindex or 0]), text)


def _plain(source: str) -> str:
    text = re.sub(r"\\(?:left|right|displaystyle)\b|\\!", "", source.replace(BLANK, _GAP))
    text = re.sub(r"\\([A-Za-z]+)", _symbol, re.sub(r"\\[,;: ]|~", " ", text))
    text = re.sub(r"([\^_])\s*([^\s{\\])", r"\1{\2}", text.replace(r"\%", "%"))
    before = None
    while text != before:  # from the innermost braces outwards
        before = text
        text = re.sub(rf"\\(?:text|mathrm|mathit|operatorname){_GROUP}", r"\1", text)
        text = re.sub(rf"\\sqrt{_GROUP}", lambda found: f"√{_closed(found)}", text)
        text = re.sub(rf"\\[dt]?frac{_GROUP}{_GROUP}", _fraction, text)
        text = re.sub(rf"([\^_]){_GROUP}", _script, text)
    return source if re.search(r"[\\{}]", text) else text.replace(_GAP, BLANK)


def _symbol(command: re.Match[str]) -> str:
    symbol = getattr(_SYMBOLS.get_macro_spec(command[1]), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and symbol and "%" not in symbol else command[0]


def _fraction(found: re.Match[str]) -> str:
    fraction = f"{_as_one(found[1])}/{_as_one(found[2])}"
    before, after = found.string[: found.start()].strip(), found.string[found.end() :].strip()
    stands_alone = before[-1:] in "=+-({" and after[:1] in "=+-)},"
    return fraction if stands_alone else f"({fraction})"


def _script(found: re.Match[str]) -> str:
    sign, content = found.groups()
    if all(each in _SMALL[sign] for each in content):
        return "".join(_SMALL[sign][each] for each in content)
    return sign + _closed(found)


def _closed(found: re.Match[str]) -> str:
    """Its last group, in brackets wherever it could be read as running on."""
    content, runs_on = found.groups()[-1], found.string[found.end() :][:1].isalnum()
    return f"({content})" if runs_on else _as_one(content)


def _as_one(term: str) -> str:
    term = term.strip()
    return term if len(term) == 1 or term.isdecimal() else f"({term})"
