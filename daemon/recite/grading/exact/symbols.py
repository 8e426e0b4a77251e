"""A formula as a list of symbols, whether it was written in LaTeX, in ASCII or in words."""

import re
from collections.abc import Collection, Iterable

from recite.grading.exact.numerals import in_digits
from recite.grading.exact.typography import greek

FUNCTIONS = "sqrt|(?:sin|cos|tan)h?|exp|log(?:2|10)?|ln"
_OPERATORS = "mod|max|min|lim|det|gcd"
_THE = "(?:(?:the|la|les?|die|das|de[mnrs]) )?"
_ROOT = "(?:square )?root(?: of)?|racine(?: carr[ée]e)? d[eu]|(?:quadrat)?wurzel(?: aus| von)?"
_SPOKEN = {"±": r"plus or minus|\+/?-", "+": "plus", "-": "minus|moins", "!": "factorial"}
_SPOKEN |= {"*": "times|multiplied by|mal|fois|[×·]", "/": "divided by|over|(?:geteilt )?durch|sur"}
_SPOKEN |= {"^2": "squared|(?:zum )?quadrat|au carré", "^3": "cubed", "≤": "<=", "≥": ">="}
_SPOKEN |= {"^": "to the(?: power(?: of)?)?|hoch|puissance", "=": "is equal to|equals|≈"}
_SPOKEN |= {"sqrt ": f"{_THE}(?:{_ROOT})|√", "∞": "inf(?:inity)?", "|": "given"}
# These are read only if the key is about sets, or about logic.
_SETS = {"∪": "union|or|(?<= )u(?= )", "∩": "intersect(?:ion)?|and|(?<= )n(?= )", "∅": r"\{ ?\}"}
_SETS |= {"⊆": "(?:is a )?subset(?: of)?", "∈": "(?:is )?(?:in|(?:an )?element of)"}
_LOGIC = {"∧": r"and|&&?|\^", "∨": r"or|\|\|?|(?<= )v(?= )", "¬": "not|[!~]"}
_EDGE = "(?:(?<![a-z])|(?![a-z]))"
_WORD = r"(?=[^\W\d_]*[aeiouyà-öø-ü])[A-Za-zÀ-ÖØ-öø-ü][a-zß-ÿ]{3,}"
_NAME = rf"\b(?:[A-Za-z][a-z]{{1,2}} )*{_WORD}(?:[ -][A-Za-z][a-zß-ÿ]+)*\b"
_APPLIED = r"(?<![a-z])(?:[PEpfg]'*|Var|Cov)[(\[][^()\[\]+-]*[)\]]"  # P(A|B) is one quantity
_LETTER = r"(?:[Δδ] ?)?[^\W\d_](?:_\{\w+\}|_[a-z]+|_\w|\d+(?![\d.])|'+)?"
_TIMES = re.compile(r"(?<=[\w)])(?<!sin|cos|tan|log) +[xX] +(?=[\w(])|(?<=[A-Z])x(?=[A-Z])")
_BRACKETS = str.maketrans("{}[]", "()()")


def symbols(text: str, like: Collection[str] = ()) -> list[str]:
    """A run of letters is a product, unless it is a word or one of the symbols in `like`."""
    text = in_signs(text.replace("100%", "100"), like).replace(" is ", " = ")
    text = text if "x" in like else _TIMES.sub("*", text)
    text = re.sub(r"log_\{?(2|10)\}?", r"log\1 ", " ".join(text.split()))
    # The backticks keep a function from being taken for a part of a word.
    text = re.sub(
        rf"(?<![a-z]{{2}})({FUNCTIONS})(?![a-z]{{2}})|\b({_OPERATORS})\b", r"`\1\2`", text
    )
    known = sorted((each for each in like if each[1:] and each.isalpha()), key=len, reverse=True)
    token = rf"`\w+`|{_APPLIED}|{_NAME}|(?i:{'|'.join(known) or '(?!)'})|\d+(?:\.\d+)?|{_LETTER}|\S"
    return list(map(_tidy, re.findall(token, text)))


def in_signs(text: str, like: Collection[str] = ()) -> str:
    """With a sign for each word that names one, such as "times" or "lambda"."""
    for signs in [*(each for each in (_SETS, _LOGIC) if each.keys() & like), _SPOKEN]:
        for sign, spelling in signs.items():
            text = re.sub(rf"(?i){_EDGE}(?:{spelling}){_EDGE}", f" {sign}", text)
    names = r"(?i)delta(?=[a-z]\b)|pi(?=[a-z]\b)|[a-z]{2,}"
    return re.sub(names, lambda found: greek(found[0]) or found[0], in_digits(text))


def variables(formula: Iterable[str]) -> list[str]:
    named = (each for each in dict.fromkeys(formula) if each[:1].isalpha())
    return [each for each in named if not re.fullmatch(f"{FUNCTIONS}|{_OPERATORS}", each)]


def is_a_name(symbol: str) -> bool:
    """Whether it is a variable in words, like "wave speed"."""
    return bool(re.fullmatch(_NAME, symbol) and variables([symbol]))


def is_in_words(text: str) -> bool:
    return any(map(is_a_name, symbols(text)))


def _tidy(symbol: str) -> str:
    if is_a_name(symbol):  # "the work done" is work
        return re.sub(rf"^(?:of )?{_THE}| (?:done|taken|\w+[^e]ed)$", "", symbol.lower()) or symbol
    return (re.sub(r"[ _{}`]", "", symbol) or symbol).translate(_BRACKETS)
