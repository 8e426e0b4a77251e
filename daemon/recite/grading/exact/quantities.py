"""Keys that are a number or a range, with a unit or a counted noun if any."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from recite.grading.exact import units
from recite.grading.exact.framing import new_words, objection, substance, tokens
from recite.grading.exact.numerals import NUMBER, Number, in_digits, read
from recite.grading.findings import RIGHT, ROUNDED, partly_right, passes, unsure, wrong
from recite.grading.verdict import Finding, Key, Notes, Verdict
from recite.grounding.language import is_german
from recite.grounding.terms import words

# Enough for 9.8 to be 9.81, and too little for 7.4 to be 7.35.
_ROUNDING = 0.005
_ROUGHLY = 0.05
_LARGE = 100_000
_LONGEST_UNIT = 5
_MOST_AMOUNTS = 6
_AMOUNT = re.compile(
    rf"""(?<![A-Za-z\d_^.])(?:(?P<between>[Bb]etween|zwischen)\ )?(?P<low>{NUMBER})
    (?:(?P<inner>\ ?[^\s\d-]{{1,3}})??(?:\ ?-\ ?|\ (?:to|bis|(?(between)[au]nd|to))\ )
       (?P<high>{NUMBER}))?""",
    re.VERBOSE,
)
_ABOUT = re.compile(
    r"(?i)\b(?:about|around|roughly|approx(?:imately)?|circa|ca|nearly|almost|etwa|ungefähr)\b\.?"
    r"|[~≈]|大?约"
)
_BOUNDS = {
    "above": r"(?:more|greater|higher) than|over|above|>",
    "below": r"(?:less|fewer|lower) than|under|below|<",
    "minimum": r"at least|≥",
    "maximum": r"at most|up to|≤",
}
_LEAD = re.compile(r"(?i)(?:(?:in|at|by|on|for|from|the|an?|bei|im|ph|[a-z] ?=) ?){0,2}")
_NOUN = re.compile(r"(?!(?:st|nd|rd|th)\b)(?: ?(?!(?:and|or|in|out|is|are)\b)[^\W\d]\w*+){0,3}")
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}


@dataclass(frozen=True)
class _Amount:
    before: str
    bound: str
    numbers: tuple[Number, ...]
    after: str


def judge(key: Key, typed: str, notes: Notes) -> Finding | None:
    decimal_comma = is_german(key.source)
    wanted = next(_amounts(key.answer, decimal_comma), None)
    if not wanted or not _LEAD.fullmatch(wanted.before.strip()):
        return None
    if wanted.after.startswith(("*", "·")):  # 2*b is a product, and not two barns
        return None
    measure = next((each for each in _measures(wanted.after) if _NOUN.fullmatch(each[1])), None)
    if not measure or re.match(r"[A-Z][a-z]{2,}.*[a-z] [A-Z][a-z]+$|\w+ [a-z]{3}ing ", key.answer):
        return None

    def best(decimal_comma: bool) -> Finding:
        found = [_compare(key, each, wanted, *measure) for each in _amounts(typed, decimal_comma)]
        return max(found, key=lambda each: each.p_correct, default=_no_number(key, typed))

    finding = best(decimal_comma)
    if finding.verdict is Verdict.INCORRECT and passes(best(not decimal_comma)):
        return unsure("That number can be read in two ways.")
    return finding


def _no_number(key: Key, typed: str) -> Finding:
    if 0 < len(new_words(words(typed), key)) <= 2 and "know" not in typed:
        return unsure("Recite cannot read that as a number.")
    return wrong(key, "The answer is a number.")


def _amounts(text: str, decimal_comma: bool) -> Iterator[_Amount]:
    text = in_digits(_ABOUT.sub("", text)).strip()
    text = re.sub(rf"(?x)([$£€])({NUMBER})", r"\2\1", text)
    text = re.sub("[$£€]", lambda found: f" {_CURRENCIES[found[0]]} ", text)
    for found in list(_AMOUNT.finditer(text))[:_MOST_AMOUNTS]:
        before, after, bound = text[: found.start()], text[found.end() :], ""
        low, high = found["low"], found["high"]
        if (found["inner"] or "").strip() not in after:
            continue
        if high and re.fullmatch(r"\d{4} \d\d", f"{low} {high}"):
            high = low[:2] + high
        for name, pattern in _BOUNDS.items():
            if sign := re.search(rf"(?i)(?<!\w)(?:{pattern}) ?$", before):
                before, bound = before[: sign.start()], name
        numbers = tuple(read(each, decimal_comma=decimal_comma) for each in (low, high) if each)
        yield _Amount(before, bound, numbers, after.strip())


def _measures(text: str) -> Iterator[tuple[units.Unit, str]]:
    """Each way of reading the text as a unit and then other words, the longest unit first."""
    chunks = text.split()
    for size in range(min(len(chunks), _LONGEST_UNIT), -1, -1):
        if (unit := units.parse(" ".join(chunks[:size]).rstrip(",)!"))) is not None:
            yield unit, " ".join(chunks[size:])


def _compare(key: Key, given: _Amount, wanted: _Amount, unit: units.Unit, noun: str) -> Finding:
    if given.bound != wanted.bound or len(given.numbers) != len(wanted.numbers):
        return wrong(key, "Check whether it is one value, a limit or a range.")
    own_unit, rest = next(_measures(_in_the_keys_spelling(given.after, wanted.after)))
    if re.match(r"[-+*/^×·!%=:]|[.,]\d", rest) or re.search(r"[-*/^×√<>≠±] ?$", given.before):
        return unsure("Recite cannot read that as one number.")
    finding = _same_size(key, given, own_unit, wanted, unit)
    if unit and not own_unit and not passes(finding):
        finding = _same_size(key, given, unit, wanted, unit)
        if passes(finding) and not rest and not _is_asked_in(unit, key.question):
            return partly_right("The unit is missing.")
        if passes(finding) and rest and not _is_asked_in(unit, key.question):
            return unsure("Recite cannot find the unit.")
    elif own_unit and not unit and _is_asked_in(own_unit, key.question):
        finding = _same_size(key, given, own_unit, wanted, own_unit)
    if not passes(finding):
        return finding
    is_counted = re.search(r"(?i)how many|number of|wie viele|多少|几", key.question)
    unsaid = set(substance(new_words(words(noun), key))) - set(substance(words(rest)))
    if unsaid and not is_counted:
        return unsure("Say what the number counts.")
    allowed = replace(key, question=f"{key.question} {wanted.before} {noun}")
    return objection(tokens(given.before), tokens(rest), allowed) or finding


def _in_the_keys_spelling(text: str, wanted: str) -> str:
    """So "37 C" is no charge, and "50 hz" is hertz. But "5 mw" could be milli or mega."""
    if wanted.startswith("°") and wanted[1:].strip().lower() == text.lower():
        return wanted
    is_careless = text == wanted.lower() and not re.match(
        r"[MP]\w|m[A-Z]$|[A-Z][Bb]$|[MTGS]", wanted
    )
    return wanted if is_careless else text


def _is_asked_in(unit: units.Unit, question: str) -> bool:
    if re.search(r"(?i)percent|%", question) and unit == (("percent", 1),):
        return True
    phrases = re.findall(r"(?i)(?:\bin |\bmany |\bviele |\()(?=([^?,()]+))", question)
    return any(found == unit for phrase in phrases for found, _ in _measures(phrase))


def _same_size(
    key: Key, given: _Amount, own_unit: units.Unit, wanted: _Amount, unit: units.Unit
) -> Finding:
    found = []
    is_rough = bool(_ABOUT.search(key.answer))
    for number, target in zip(given.numbers, wanted.numbers, strict=True):
        value = units.convert(target.value, unit, own_unit)
        if value is None:
            if own_unit == (("degree", 1),) and number.value == target.value:
                return unsure("Say which degrees.")
            return wrong(key, "The unit differs.")
        back = units.convert(number.value, own_unit, unit) or 0.0
        is_close = math.isclose(number.value, value, rel_tol=_ROUNDING)
        is_measured = is_rough or target.step < 1 or abs(target.value) >= _LARGE
        if math.isclose(number.value, value, rel_tol=1e-12):
            found.append(RIGHT)
        elif is_close and (
            _rounds_to(value, number, may_round=is_measured or unit != own_unit)
            or _rounds_to(back, target, may_round=is_measured and target.step != 0)
        ):
            found.append(ROUNDED)
        elif (is_rough and math.isclose(back, target.value, rel_tol=_ROUGHLY)) or _rounds_to(
            value, number, may_round=is_measured and number.step < 1
        ):
            found.append(unsure("That is near the number in your notes."))
        else:
            is_same_number = number.value == target.value
            found.append(wrong(key, f"The {'unit' if is_same_number else 'number'} differs."))
    return min(found, key=lambda each: each.p_correct)


def _rounds_to(value: float, number: Number, *, may_round: bool) -> bool:
    """The zeros that end a large number are not digits of it."""
    step = number.step
    if abs(number.value) >= _LARGE and step == 1:
        digits = f"{number.value:.0f}"
        step = 10.0 ** (len(digits) - len(digits.rstrip("0")))
    return may_round and abs(value - number.value) <= step / 2 * (1 + 1e-9)
