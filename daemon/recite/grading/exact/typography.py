"""One plain way of writing what LaTeX, Unicode and a keyboard each write differently."""

import re
import unicodedata

_GROUP = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_COMMANDS = {
    **dict.fromkeys(["left", "right", "displaystyle"], ""),
    **dict.fromkeys(["to", "rightarrow", "longrightarrow"], "→"),
    **dict.fromkeys(["le", "leq"], "≤"),
    **dict.fromkeys(["ge", "geq"], "≥"),
    **{"cdot": "·", "times": "×", "div": "/", "pm": "±", "neq": "≠", "approx": "≈", "infty": "∞"},
    **{"circ": "°", "rightleftharpoons": "⇌"},
}
_SIGNS = str.maketrans({**dict.fromkeys("−–—‑⁻", "-"), "⁄": "/", "÷": "/", "’": "'", "⋅": "·"})
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\$+([^$]+)\$+(?!\d)", r"\1"),
        (r"\\[()\[\]]|`", ""),
        (r"\\[,;! ]", " "),
        (r"\\%", "%"),
        (rf"\\(?:text|math[a-z]+|operatorname|ce){_GROUP}", r"\1"),
        *[(rf"\\[dt]?frac{_GROUP}{_GROUP}", r"((\1)/(\2))")] * 2,  # twice, for one inside another
        (r"\(\((\d+)\)/\((\d+)\)\)", r"\1/\2 "),
        (r"\^\{?\\circ\}?|[º˚]", "°"),
        (r"\^\{([-+]?\d+)\}", r"^\1"),
        (r"[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+", r"^\g<0>"),
        (r"[¼-¾⅐-⅞]", r" \g<0> "),
        (r"<=>|<->", "⇌"),
        (r"-{1,2}>|=>|[⟶⇒]", "→"),
        (r"(?<=[\w)])\*\*(?=[-\d(]|\w\b)", "^"),
    ]
]


def plain(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = re.sub(r"\\([A-Za-z]+)", _command, text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines)).rstrip(".。 ")


def greek(name: str) -> str | None:
    """The letter that a name like `theta` or `Delta` spells."""
    size = "CAPITAL" if name.istitle() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {size} LETTER {name.upper().replace('MBD', 'MD')}")
    except (KeyError, UnicodeError):
        return None


def _command(found: re.Match[str]) -> str:
    return _COMMANDS.get(found[1], greek(found[1]) or f" {found[1]} ")
