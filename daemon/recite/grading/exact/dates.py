"""Keys that are a day, a month of a year, a year, a decade or a century."""

import re

from recite.core.verdict import AnswerKey, Finding
from recite.grading.exact.numerals import in_digits, ordinals_in_digits
from recite.grading.findings import RIGHT, partly_right, unsure, wrong

_MONTHS = [
    *["jan(?:uary?)?", "feb(?:ruary?)?", "mar(?:ch)?|märz", "apr(?:il)?", "ma[yi]", "jun[ei]?"],
    *["jul[yi]?", "aug(?:ust)?", "sep(?:t|tember)?", "o[ck]t(?:ober)?", "nov(?:ember)?"],
    "de[cz](?:ember)?",
]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_ORDINAL = r"(?:st|nd|rd|th|\.)?"
_DAY, _YEAR = rf"(?P<day>\d\d?){_ORDINAL}", r"(?P<year>\d{1,4})"
_BC, _AD = r"b\.? ?c\.?(?:e\.?)?|v\. ?chr\.?|公元前", r"a\.?d\.?|c\.?e\.?|n\. ?chr\.?"
_LEAD = rf"(?:(?:in|on|the|year|im|am|jahre?|en|{_AD}) |公元前)*"
_FORMS = [
    r"(?P<year>\d{4})[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)日?",
    r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
    rf"{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?",
    rf"{_MONTH} (?:the )?{_DAY}(?:,? {_YEAR})?(?! ?b\.?c)",
    rf"{_MONTH},? (?:of )?{_YEAR}",
    rf"(?P<century>\d\d?){_ORDINAL}[ -]?(?:century|jahrhundert|世纪)",
    r"(?P<decade>\d{3}0)'?s",
    rf"{_YEAR}年?",
]
_ASKS_WHEN = re.compile(r"\b(?:when|year|date|wann|jahr|quand|année)\b|哪一?年", re.IGNORECASE)
_BARE = re.compile(r"(?i)(?:in |by )?(\d+)")
_EITHER_WAY = re.compile(r"\b(0?\d|1[012])[-/](?!\1\b)(0?\d|1[012])[-/]\d{4}")


def is_key(key: AnswerKey) -> bool:
    is_a_year = _ASKS_WHEN.search(key.question) and re.search(r"\d{3}", key.answer)
    return bool(_parts(key.answer) and (is_a_year or not _BARE.fullmatch(key.answer)))


def judge(key: AnswerKey, typed: str) -> Finding | None:
    ours, theirs, bare = _parts(typed), _parts(key.answer), _BARE.fullmatch(typed)
    differing = {part for part in ours.keys() & theirs.keys() if ours[part] != theirs[part]}
    is_either = {ours.get("day"), ours.get("month")} == {theirs.get("day"), theirs.get("month")}
    if _EITHER_WAY.search(f"{typed} {key.answer}") and is_either and differing <= {"day", "month"}:
        return unsure("The day and the month can be read either way round.")
    if ours.keys().isdisjoint(theirs) or (bare and len(bare[1]) <= 2 and differing):
        return None  # "48" may be short for 1648
    if differing:
        return wrong(key, "The date differs.")
    if _is_bc(typed) != _is_bc(key.answer) and not (bare and _is_bc(key.question)):
        return partly_right("The era is missing.") if bare else wrong(key, "The era differs.")
    if theirs.keys() - ours.keys() and str(theirs.get("year")) not in key.question:
        return partly_right("Your notes are more precise.")
    return RIGHT if ours.keys() <= theirs.keys() and ("day" in ours) == ("day" in theirs) else None


def _parts(text: str) -> dict[str, int]:
    """Those of century, decade, year, month and day that it fixes, if it is a date and no more."""
    text = in_digits(ordinals_in_digits(text))
    found = (re.fullmatch(rf"(?i){_LEAD}(?:{form})(?: ?(?:{_BC}|{_AD}))?", text) for form in _FORMS)
    fields = next((each.groupdict() for each in found if each), {})
    parts = {name: _number(value) for name, value in fields.items() if value}
    if parts.get("month", 0) > 12:
        parts["day"], parts["month"] = parts["month"], parts["day"]
    if "year" in parts:
        return parts | {"decade": parts["year"] // 10 * 10, "century": (parts["year"] + 99) // 100}
    if "decade" in parts:  # the 1600s are a century
        return (parts if parts["decade"] % 100 else {}) | {"century": parts["decade"] // 100 + 1}
    return parts


def _number(text: str) -> int:
    months = (n for n, month in enumerate(_MONTHS, 1) if re.fullmatch(month, text, re.IGNORECASE))
    return next(months, 0) or int(text)


def _is_bc(text: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])(?:{_BC})(?![a-z])", text))
