"""Keys that are a symbol, an expression, an equation, an inequality or a complexity class."""

import re
from collections.abc import Iterator
from itertools import islice, product

from recite.core.verdict import AnswerKey, Finding
from recite.grading.exact import physics
from recite.grading.exact.algebra import are_equal, is_rearranged, value
from recite.grading.exact.symbols import FUNCTIONS, is_a_name, is_in_words, symbols, variables
from recite.grading.findings import RIGHT, passes, unsure, wrong

_MOST_READINGS = 64
_MIRRORED = {"=": "=", "≠": "≠", "<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_COMPLEXITY = re.compile(r"(?i:big[ -])?([OoΘθΩ]|(?i:theta|omega)) ?\((.+)\)(?: time| space)?")
_BOUNDS = {"o": "O", "θ": "Θ", "theta": "Θ", "ω": "Ω", "omega": "Ω"}
_GROWTH = {"constant": "1", "logarithmic": "log n", "linear": "n", "quadratic": "n^2"}
_GROWTH |= {"linearithmic": "n log n", "cubic": "n^3"}
_SIGN = re.compile(
    r"[=<>≤≥≠^√×·±∫∑∪∩∧∨¬∈⊆]|[\w)] ?\* ?[\w(]|\b[a-z] ?[-+/] ?(?:\d|[a-z]\b)|\b\w!|^\d+[a-z]$"
    rf"|\b(?:{FUNCTIONS})(?: ?[({{|]| \w\b)|[\w)]\(\w ?[-+] ?\w\)|(?<![Α-ώ])[Α-ω](?![Α-ώ]{{2}})"
)
_PROSE = re.compile(r"(?:[,;]|\b(?:if|and|or|for|is|are|when|where|with)) (?![^(]*\))")
_ASKS_FOR_ONE = re.compile(r"(?i)formula|equation|calculate|formel|gleichung|berechn|formule")
_ASKS_FOR_A_FORM = re.compile(r"(?i)\b(?:factor|expand|simplif|rearrang|the subject|in terms of)")


def is_key(key: AnswerKey) -> bool:
    text = key.answer
    is_asked = _ASKS_FOR_ONE.search(key.question) or f"= {text}" in key.source
    if _PROSE.search(text) or not (is_asked or _SIGN.search(text) or _COMPLEXITY.fullmatch(text)):
        return False
    if is_in_words(text):
        is_arithmetic = re.search(" - |√|sqrt", text) or set("*/^+") & set(symbols(text))
        return bool(is_arithmetic) and None not in map(value, _sides(symbols(text))[0])
    return bool(_SIGN.search(text)) or not re.search(r"\w\w \w\w", text)


def judge(key: AnswerKey, typed: str) -> Finding | None:
    if _COMPLEXITY.fullmatch(key.answer):
        return _on_growth(key, typed)
    wanted = symbols(_with_subject(key) if re.search("=| is | equals ", typed) else key.answer)
    short = [each for name in filter(is_a_name, wanted) for each in physics.abbreviations(name)]
    given = symbols(typed, like=wanted + short)
    if len(wanted) == len(given) == 1 and variables(wanted) and not is_a_name(given[0]):
        is_same = given == wanted or (typed.isascii() and given[0].lower() == wanted[0].lower())
        return RIGHT if is_same else wrong(key, "The symbol differs.")
    # What is being worked out need not be named, and may be named where the notes do not name it.
    if "=" in wanted and "=" not in given:
        subject, place = key.answer.partition("=")[0].strip(), wanted.index("=")
        if len(variables(wanted[:place])) == 1 or subject in key.question:
            wanted = wanted[place + 1 :]
    elif "=" in given and "=" not in wanted and given[0] not in wanted and not short:
        given = given[given.index("=") + 1 :]
    found = [_compare(key, typed, reading, wanted) for reading in _readings(given, wanted, key)]
    return next(filter(passes, found), found[0] if found and all(found) else None)


def _compare(key: AnswerKey, typed: str, given: list[str], wanted: list[str]) -> Finding | None:
    (ours, own_relation), (theirs, relation) = _sides(given), _sides(wanted)
    if given == wanted or (ours[::-1], _MIRRORED.get(own_relation)) == (theirs, relation):
        return RIGHT
    if None in map(value, ours + theirs) or len(ours) != len(theirs):
        return _literally(key, given, wanted)
    straight, mirrored = (list(map(are_equal, each, theirs)) for each in (ours, ours[::-1]))
    absent = set(variables(wanted)) - {"e", *variables(given)}
    # One side of an identity, or what the question shows, equals the key without being an answer.
    is_shown = typed.replace(" ", "") in key.question.replace(" ", "")
    is_free = not (is_shown or _ASKS_FOR_A_FORM.search(key.question))
    is_free = is_free and not (relation and are_equal(theirs[0], theirs[1]))
    if (
        (all(straight) and own_relation == relation)
        or (all(mirrored) and _MIRRORED.get(own_relation) == relation)
        or (relation == own_relation == "=" and is_free and is_rearranged(ours, theirs))
    ):
        is_in_form = is_free or sorted(_bare(given)) == sorted(_bare(wanted))
        return RIGHT if is_in_form and not absent else None
    has_a_constant = any(re.fullmatch(r"\d[\d.]+", each) for each in set(given) - set(wanted))
    is_doubtful = (
        any(map(is_a_name, absent))  # it may be spelt out, as a binomial is in factorials
        or (has_a_constant and (absent or not variables(wanted)))  # 9.8 for g
        or (absent and relation and (straight[1] or not variables(given)))  # E for KE; 2 + 2 = 4
        or (relation not in ("", "=") and not any(straight + mirrored))
        or (_bare(given) == _bare(wanted) and given.count("(") <= wanted.count("("))  # e^-kt
    )
    return None if is_doubtful else wrong(key, "The formula differs.")


def _literally(key: AnswerKey, given: list[str], wanted: list[str]) -> Finding | None:
    """For what is not arithmetic, such as sets and logic."""
    if len(wanted) == 3 and wanted[1] in "∪∩∧∨" and given[::-1] == wanted:
        return RIGHT
    differing = "".join(a + b for a, b in zip(given, wanted, strict=False) if a != b)
    is_one_off = len(given) == len(wanted) and re.fullmatch(r"[-+<>∪∩∧∨]{2}", differing)
    return wrong(key, "A sign differs.") if is_one_off else None


def _readings(given: list[str], wanted: list[str], key: AnswerKey) -> Iterator[list[str]]:
    """The answer in the key's variables, in each way that its own can be taken for them."""
    ours, theirs, cited = variables(given), variables(wanted), f"{key.question} {key.source}"
    options = [physics.meanings(own, ours, theirs, cited) for own in ours]
    for choice in islice(product(*options), _MOST_READINGS):
        if len(set(choice)) == len(choice):
            yield [dict(zip(ours, choice, strict=True)).get(each, each) for each in given]


def _with_subject(key: AnswerKey) -> str:
    """The equation in the source of which the key is the right side."""
    name, symbol = r"([^\W\d][\w ]*) (?:=|is)", r"([^\s(]+(?:\([^()]*\))?) ?="
    subject = name if is_in_words(key.answer) else symbol
    found = re.search(rf"{subject} ?{re.escape(key.answer)}", key.source)
    return f"{found[1]} = {key.answer}" if found and "=" not in key.answer else key.answer


def _on_growth(key: AnswerKey, typed: str) -> Finding | None:
    (bound, wanted), (own_bound, given) = _growth(key.answer), _growth(typed)
    if given == wanted or are_equal(given, wanted):
        return RIGHT if own_bound in ("", bound) else unsure("The kind of bound differs.")
    is_reduced = not re.search(r"^\d+[^^]|[-+/]\d", "".join(given))  # O(2n) is O(n)
    has_its_letters = set(variables(given)) <= set(variables(wanted) or "n")
    is_another = is_reduced and has_its_letters and None not in (value(given), value(wanted))
    return wrong(key, "The rate of growth differs.") if is_another else None


def _growth(text: str) -> tuple[str, list[str]]:
    """The base of a logarithm makes no difference to it."""
    bound, text = "", _GROWTH.get(text.lower().removesuffix(" time"), text)
    if found := _COMPLEXITY.fullmatch(text):
        bound, text = _BOUNDS.get(found[1].lower(), found[1]), found[2].replace("|", "")
    return bound, symbols(re.sub(r"log_?(?:2|\{2\})?|lg|ln", " log ", text.lower()))


def _sides(formula: list[str]) -> tuple[list[list[str]], str]:
    for place, symbol in enumerate(formula):
        if symbol in _MIRRORED:
            return [formula[:place], formula[place + 1 :]], symbol
    return [formula], ""


def _bare(formula: list[str]) -> list[str]:
    """Without what a careless hand leaves out."""
    return [each.lower().replace("ln", "log") for each in formula if each not in "()*"]
