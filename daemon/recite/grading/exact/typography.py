"""One plain way of writing what LaTeX, Unicode and a keyboard each write differently."""

import re
import unicodedata

from pylatexenc import latex2text

_GROUP = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_LATEX = latex2text.get_default_latex_context_db()
# Those that pylatexenc does not know.
_COMMANDS = {"left": "", "right": "", "displaystyle": "", "ne": "≠", "lt": "<", "gt": ">"}
_COMMANDS |= {"land": "∧", "lor": "∨", "neg": "¬", "implies": "→", "iff": "⇌"}
_SIGNS = str.maketrans("−–—‑⁻⁄÷’⋅⟶⇒⇔↔∆", "-----//'·→→⇌⇌Δ")
_REWRITES = [
    (r"\$+([^$]+)\$+(?!\d)", r"\1"),
    (r"\\[()\[\]]|`", ""),
    (r"\\[,;! ]", " "),
    (r"\\([%{}])", r"\1"),
    (rf"\\(?:text|math[a-z]+|operatorname|ce){_GROUP}", r"\1"),
    *[(rf"\\[dt]?frac{_GROUP}{_GROUP}", r"((\1)/(\2))")] * 2,  # twice, for one inside another
    (r"\(\((\d+)\)/\((\d+)\)\)", r"\1/\2 "),
    (r"\^\{?\\circ\}?|[º˚]", "°"),
    (r"\^\{([-+]?\d+)\}", r"^\1"),
    (r"[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+", r"^\g<0>"),
    (r"[¼-¾⅐-⅞]", r" \g<0> "),
    (r"<=>|<->", "⇌"),
    (r"-{1,2}>|=>", "→"),
    (r"(?<=[\w)])\*\*(?=[-\d(]|\w\b)", "^"),
]
_FRAME = re.compile(
    r"^(?:(?:[Ii] think|(?:[Tt]he )?[Aa]nswer|[Ii]t(?:'?s)?|[Tt]hey|is|are|was|were|called|happens"
    r"|[Cc]'est|[Ee]s ist)[,:]? (?![-+*/^=x×] )|是)+|\?+$"
)


def plain(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"\\([A-Za-z]+)", _command, text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines)).rstrip(".。 ")


def unframed(text: str) -> str:
    """The "osmosis" of "I think it's osmosis". Any other words are for the models to read."""
    return _FRAME.sub("", text)


def greek(name: str) -> str | None:
    """The letter that a name like `theta` or `Delta` spells."""
    size = "CAPITAL" if name.istitle() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {size} LETTER {name.upper().replace('MBD', 'MD')}")
    except (KeyError, UnicodeError):
        return None


def _command(found: re.Match[str]) -> str:
    symbol = getattr(_LATEX.get_macro_spec(found[1]), "simplify_repl", None)
    is_a_symbol = isinstance(symbol, str) and len(symbol) == 1
    return _COMMANDS.get(found[1], str(symbol) if is_a_symbol else f" {found[1]} ")
