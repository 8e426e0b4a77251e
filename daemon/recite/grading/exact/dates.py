"""Keys that are a day, a month of a year, a year, a decade or a century."""

import re
from dataclasses import dataclass, replace

from recite.grading.exact.framing import objection, substance, tokens
from recite.grading.exact.numerals import in_digits, ordinals_in_digits
from recite.grading.findings import RIGHT, partly_right, passes, unsure, wrong
from recite.grading.verdict import Finding, Key, Notes

_MONTHS = [
    *["jan(?:uary?)?", "feb(?:ruary?)?", "mar(?:ch)?|märz", "apr(?:il)?", "ma[yi]", "jun[ei]?"],
    *["jul[yi]?", "aug(?:ust)?", "sep(?:t|tember)?", "o[ck]t(?:ober)?", "nov(?:ember)?"],
    "de[cz](?:ember)?",
]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_ORDINAL = r"(?:st|nd|rd|th|\.)?"
_DAY = rf"(?P<day>\d\d?){_ORDINAL}"
_YEAR = r"(?P<year>\d{1,4})"
_BC = r"b\.? ?c\b\.?(?:e\b\.?)?|bce|v\. ?chr\b\.?"
_AD = r"a\.?d\b\.?|c\.?e\b\.?|n\. ?chr\b\.?"
_FORMS = [
    re.compile(
        rf"(?<![a-z\d.-])(?:(?P<ad>{_AD}) )?(?P<qian>公元前)?(?:{form})"
        rf"(?: ?(?:(?P<bc>{_BC})|(?P<ce>{_AD})))?(?![a-z\d]|[.,/-]\d)",
        re.IGNORECASE,
    )
    for form in [
        r"(?P<year>\d{4})[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)日?",
        r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<year>\d{4})",
        rf"{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?",
        rf"(?P<year>\d{{4}}),? {_MONTH}(?: {_DAY})?",
        rf"{_MONTH} (?:the )?{_DAY}(?:,? {_YEAR})?(?! ?b\.?c)",
        rf"{_MONTH},? (?:of )?{_YEAR}",
        rf"(?P<century>\d\d?){_ORDINAL}[ -]?(?:century|jahrhundert|世纪|c\b\.?)",
        r"(?P<decade>\d{3}0)'?s",
        rf"{_YEAR}年?",
    ]
]
_ASKS_WHEN = re.compile(r"\b(?:when|year|date|wann|jahr)\b|哪一?年", re.IGNORECASE)


@dataclass(frozen=True)
class _Date:
    parts: dict[str, int]
    """Those of century, decade, year, month and day that it fixes."""
    is_bc: bool
    is_bare: bool
    """Only digits, which need not be a year."""
    may_be_swapped: bool
    """As in 4/7/1776."""
    before: list[str]
    after: list[str]


def judge(key: Key, typed: str, notes: Notes) -> Finding | None:
    wanted = _read(key.answer)
    if not wanted or set(substance(wanted.before + wanted.after)) - {"year", "jahr"}:
        return None
    if wanted.is_bare and not (_ASKS_WHEN.search(key.question) and wanted.parts["year"] > 99):
        return None
    if "century" in key.question:
        typed = re.sub(r"(\dth|\dst|\dnd|\drd)$", r"\1 century", ordinals_in_digits(typed))
    if not (given := _read(typed)):
        return wrong(key, "The answer is one date.")
    finding = _compare(key, given, wanted)
    if not passes(finding):
        return finding
    allowed = replace(key, question=f"{key.question} year Jahr")
    return objection(given.before, given.after, allowed) or finding


def _compare(key: Key, given: _Date, wanted: _Date) -> Finding:
    ours, theirs = given.parts, wanted.parts
    shared = ours.keys() & theirs.keys()
    differing = {part for part in shared if ours[part] != theirs[part]}
    if given.may_be_swapped or wanted.may_be_swapped:
        is_either = {ours.get("day"), ours.get("month")} == {theirs.get("day"), theirs.get("month")}
        if is_either and differing <= {"day", "month"}:
            return unsure("The day and the month can be read either way round.")
    if differing or not shared:
        return wrong(key, "The date differs.")
    if given.is_bc != wanted.is_bc:
        if not given.is_bare:
            return wrong(key, "The era differs.")
        if not re.search(rf"(?i)\b(?:{_BC})", key.question):
            return partly_right("The era is missing.")
    return _compare_precision(key, ours, theirs)


def _compare_precision(key: Key, ours: dict[str, int], theirs: dict[str, int]) -> Finding:
    if missing := theirs.keys() - ours.keys():
        is_given = missing <= {"century", "decade", "year"} and "day" in ours
        if not (is_given and str(theirs["year"]) in key.question):
            return partly_right("Your notes are more precise.")
    if ours.keys() - theirs.keys():
        cited = _read(key.source)
        if not cited or not ours.items() <= cited.parts.items():
            return unsure("That is more precise than your notes.")
    return RIGHT


def _read(text: str) -> _Date | None:
    text = in_digits(ordinals_in_digits(text))
    found = next(filter(None, (form.search(text) for form in _FORMS)), None)
    if not found:
        return None
    fields = {name: value for name, value in found.groupdict().items() if value}
    parts = {
        name: int(value) if value.isdecimal() else _month(value)
        for name, value in fields.items()
        if name in ("century", "decade", "year", "month", "day")
    }
    may_be_swapped = False
    if "mark" in fields:
        if parts["month"] > 12:
            parts["day"], parts["month"] = parts["month"], parts["day"]
        may_be_swapped = fields["mark"] != "." and parts["month"] != parts["day"] <= 12
    if "year" in parts:
        parts |= {"decade": parts["year"] // 10 * 10, "century": (parts["year"] + 99) // 100}
    elif "decade" in parts:
        parts["century"] = parts["decade"] // 100 + 1
        if parts["decade"] % 100 == 0:  # the 1600s are a century
            del parts["decade"]
    return _Date(
        parts,
        is_bc="bc" in fields or "qian" in fields,
        is_bare=found[0].isdecimal(),
        may_be_swapped=may_be_swapped,
        before=tokens(text[: found.start()]),
        after=tokens(text[found.end() :]),
    )


def _month(name: str) -> int:
    return next(n for n, month in enumerate(_MONTHS, 1) if re.fullmatch(month, name, re.IGNORECASE))
