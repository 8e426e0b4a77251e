"""The exact parts of a text: its numbers, signs, units, symbols, formulas and negations.

Models and spelling rules overlook a point, a capital or a bracket, and here each of those is the
whole fact.
"""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from recite.grading.exact import units
from recite.notes.text.terms import UNSPACED, has_run, words
from recite.notes.text.vocabulary import FUNCTION_WORDS, NEGATIONS, NUMBER_WORDS

Expression = tuple[str, ...]
"""An unbroken run of notation, such as `5 mg / kg`, token by token."""

_TOKEN = re.compile(
    rf"""
      (?P<number> (?:(?<![\w)\]%°])[-+](?=\.?\d))? (?:\d+(?:[.,]\d+)* | (?<![\w.])\.\d+) )
    | (?P<word> [{UNSPACED}] | [^\W\d_{UNSPACED}][^\W_{UNSPACED}]* (?:'[^\W\d_]+)? )
    | \S
    """,
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("−–‐‑’′×·⋅⁄÷\n", "----''***//;")
_RAISED = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿ]+")
_SUBSCRIPT = re.compile(r"(?<=[^\W_])_(?=[^\W_])")  # V_max is Vmax
_MIXED_CASE = re.compile(r"(?=.+[A-Z])(?=.*[a-z])[A-Za-zμ]{2,4}")
_PUNCTUATION = frozenset(".,;:!?'\"‘“”„«»—-。、&")
_OPENING, _CLOSING = "([{", ")]}"
_ARITHMETIC = frozenset("+-*/^")
_JOINING = _ARITHMETIC | frozenset("=<>≤≥≠≈→←⇌")
_OF_A_UNIT = frozenset({"per", "square", "squared", "cubic", "cubed", "percent"})
_MAGNITUDES = frozenset({"hundred", "thousand", "million", "billion", "trillion"})
_LONGEST_SYMBOL = 3
_PROSE = re.compile(r"[^\W\d]{2,}(?: [/→+] [^\W\d]{2,})+|[^\w<>≤≥]+|\( [A-Z]|[A-Z] \)")


class _Role(Enum):
    WORD = auto()
    PUNCTUATION = auto()
    NUMBER = auto()
    UNIT = auto()
    SYMBOL = auto()
    OPERAND = auto()
    """A word in a formula, like "mass"."""


class _Token(NamedTuple):
    text: str
    role: _Role
    is_joined: bool
    """Whether no space parts it from the one before."""


def expressions(text: str, *, any_spelling: bool = False) -> list[Expression]:
    """In their order. With `any_spelling`, the long words of a formula are all alike."""

    def form(token: _Token) -> str:
        if token.role is _Role.OPERAND and len(token.text) > _LONGEST_SYMBOL:
            return "" if any_spelling else token.text.casefold()
        return token.text

    runs = groupby(_tokens(text), lambda each: each.role not in {_Role.WORD, _Role.PUNCTUATION})
    return [tuple(map(form, run)) for is_exact, run in runs if is_exact]


def negations(text: str) -> list[str]:
    return [word for word in words(text) if word in NEGATIONS]


def is_stated_exactly(key: str, text: str) -> bool:
    """Whether each expression of the key stands in the text, and none is a piece of a formula."""
    theirs = _tokens(text)
    return all(_stands_whole(each, theirs) for each in expressions(key)) or _is_copied(key, theirs)


def unstated_figure(key: str, text: str) -> str | None:
    """As `is_stated_exactly`, for a key in its own words: the first expression that is not.

    Words that a sign joins, as in "and/or" or "protons + neutrons", are prose unless the text has a
    formula with that sign. So is a stray sign or letter.
    """
    theirs = _tokens(text)
    signs = {each.text for each in theirs if not each.is_joined} & _ARITHMETIC
    for each in expressions(key):
        said = " ".join(each)
        is_prose = _PROSE.fullmatch(said) and signs.isdisjoint(each)
        if not is_prose and not _stands_whole(each, theirs):
            return None if _is_copied(key, theirs) else said
    return None


def _is_copied(key: str, tokens: Sequence[_Token]) -> bool:
    """Brackets round several words cut a formula into expressions that mean nothing apart."""
    return _stands_whole(tuple(each.text for each in _tokens(key)), tokens)


def _stands_whole(expression: Expression, tokens: Sequence[_Token]) -> bool:
    forms = [_loosely(each.text) for each in tokens]
    wanted = list(map(_loosely, expression))
    if not has_run(forms, wanted):
        return False
    is_formula = not _ARITHMETIC.isdisjoint(wanted[1:-1])

    def goes_on(at: int, joint: int) -> bool:
        if not 0 <= at < len(tokens) or tokens[at].role is not _Role.SYMBOL:
            return False
        is_number = any(part[-1].isdigit() for part in wanted)
        return forms[at] in _ARITHMETIC and (is_formula or (is_number and tokens[joint].is_joined))

    size = len(wanted)
    return _is_balanced(wanted) and any(
        forms[at : at + size] == wanted
        and not (goes_on(at - 1, at) or goes_on(at + size, at + size))
        for at in range(len(forms))
    )


def _loosely(token: str) -> str:
    """A capital at the start of a long word means nothing."""
    return token.casefold() if len(token) > _LONGEST_SYMBOL and token.istitle() else token


def _is_balanced(tokens: Sequence[str]) -> bool:
    """Any bracket closes any other, as in the interval [0, 1)."""
    depth = 0
    for token in tokens:
        depth += (token in _OPENING) - (token in _CLOSING)
        if depth < 0:
            return False
    return True


def _tokens(text: str) -> list[_Token]:
    raised = _RAISED.sub(r"^\g<0>", _SUBSCRIPT.sub("", text))
    plain = unicodedata.normalize("NFKC", raised).translate(_TYPOGRAPHY)
    tokens = [_token(found) for found in _TOKEN.finditer(plain)]
    for refine in (_with_signs, _with_brackets, _with_operands, _with_units):
        tokens = refine(tokens)
    return tokens


def _token(found: re.Match[str]) -> _Token:
    text, is_joined = found[0], found.string[: found.start()][-1:].strip() != ""
    if found["number"]:
        digits = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
        return _Token(re.sub(r"^([-+]?)\.", r"\g<1>0.", digits), _Role.NUMBER, is_joined)
    if not found["word"]:
        return _Token(text, _Role.PUNCTUATION if text in _PUNCTUATION else _Role.SYMBOL, is_joined)
    if text.casefold() in NUMBER_WORDS and text.casefold() != "one":  # "one" is also a pronoun
        return _Token(NUMBER_WORDS[text.casefold()], _Role.NUMBER, is_joined)
    is_a_unit = _MIXED_CASE.fullmatch(text) and units.parse(text)
    is_a_word = text.replace("'", "").isalpha() and not is_a_unit
    return _Token(text, _Role.WORD if is_a_word else _Role.SYMBOL, is_joined)


def _with_signs(tokens: list[_Token]) -> list[_Token]:
    """Punctuation that is notation where it stands: a minus, a ratio, a factorial or a prime."""
    is_equation = any(each.text == "=" for each in tokens)

    def is_sign(before: _Token, token: _Token, after: _Token) -> bool:
        follows_a_term = _is_term(before) or before.text in _CLOSING
        match token.text:
            case "-" if token.is_joined and not after.is_joined:
                return True  # Cl-
            case "-" if token.is_joined:
                return follows_a_term and _is_term(after)
            case "-":
                is_minus = _is_term(after) and (after.is_joined or before.text in FUNCTION_WORDS)
                return is_equation or is_minus or (follows_a_term and _is_term(after))
            case ":":
                return before.role is after.role is _Role.NUMBER
            case "!" | "'":
                return token.is_joined and follows_a_term and len(before.text) == 1
        return False

    edge = _Token(".", _Role.PUNCTUATION, is_joined=False)
    return [
        token._replace(role=_Role.SYMBOL) if is_sign(before, token, after) else token
        for before, token, after in zip([edge, *tokens], tokens, [*tokens[1:], edge], strict=False)
    ]


def _is_term(token: _Token) -> bool:
    is_letter = token.role is _Role.WORD and len(token.text) == 1
    return is_letter or token.role in {_Role.NUMBER, _Role.SYMBOL}


def _with_brackets(tokens: list[_Token]) -> list[_Token]:
    """Brackets round a remark are punctuation. Those that group something stay symbols."""
    tokens, opened = tokens.copy(), []
    for at, token in enumerate(tokens):
        if token.text == "(":
            opened.append(at)
        elif token.text == ")" and opened and _is_a_remark(tokens, start := opened.pop(), at):
            for end in (start, at):
                tokens[end] = tokens[end]._replace(role=_Role.PUNCTUATION)
    return tokens


def _is_a_remark(tokens: Sequence[_Token], start: int, end: int) -> bool:
    inside = tokens[start + 1 : end]
    around = [*tokens[max(0, start - 1) : start], *tokens[end + 1 : end + 2]]
    return (
        not tokens[start].is_joined
        and any(len(each.text) > 1 and each.text not in {"and", "or"} for each in inside)
        and any(each.role is _Role.WORD for each in inside)
        and not any(e.text in _JOINING and e.role is _Role.SYMBOL for e in [*inside, *around])
    )


def _with_operands(tokens: list[_Token]) -> list[_Token]:
    def is_operand(at: int) -> bool:
        beside = [*tokens[max(0, at - 1) : at], *tokens[at + 1 : at + 2]]
        signs = {each.text for each in beside if each.role is _Role.SYMBOL}
        return not signs.isdisjoint(_JOINING) or (len(tokens[at].text) == 1 and bool(signs))

    return [
        token._replace(role=_Role.OPERAND) if token.role is _Role.WORD and is_operand(at) else token
        for at, token in enumerate(tokens)
    ]


def _with_units(tokens: list[_Token]) -> list[_Token]:
    """What follows a number for as long as it measures something."""
    found: list[_Token] = []
    is_measuring = False
    for token in tokens:
        if is_measuring and token.text.isalpha() and (name := _unit(token, found[-1])):
            found.append(_Token(name, _Role.UNIT, token.is_joined))
        else:
            found.append(token)
            is_measuring = token.role in {_Role.NUMBER, _Role.SYMBOL}
    return found


def _unit(token: _Token, before: _Token) -> str | None:
    """A symbol as it is written, and a unit's name in one spelling."""
    word = token.text
    if word.casefold() in _OF_A_UNIT | _MAGNITUDES or before.text == "per":
        return word.casefold()
    if len(word) <= _LONGEST_SYMBOL:
        return word if token.is_joined or word not in FUNCTION_WORDS else None
    if word[1:] != word[1:].lower():
        return word
    unit = units.parse(word)
    return unit[0][0] if unit else None
