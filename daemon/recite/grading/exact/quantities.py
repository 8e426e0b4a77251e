"""Keys that are a number or a range, with a unit or a counted noun if any, or a unit alone."""

import math
import re
from dataclasses import dataclass, replace

from recite.core.verdict import AnswerKey, Finding
from recite.grading.exact.numerals import NUMBER, Number, in_digits, read
from recite.grading.exact.units import Unit, convert, parse
from recite.grading.findings import RIGHT, ROUNDED, fails, partly_right, passes, unsure, wrong
from recite.notes.text.language import is_foreign, is_german
from recite.notes.text.terms import has_phrase, stems, terms

# Enough for 9.8 to be 9.81, and too little for 7.4 to be 7.35.
_ROUNDING = 0.005
_ROUGHLY = 0.1
_LARGE = 100_000
_LONGEST_UNIT = 7
_MOST_FIGURES = 12
_FIGURE = re.compile(
    rf"""(?<![A-Za-z\d_^.])(?<![A-Za-z]-)(?<!\^-)
    (?:(?P<between>[Bb]etween|zwischen)\ )?(?P<low>{NUMBER})
    (?:(?:\ ?(?P<unit>[^\s\d-]{{1,3}}))??(?:\ ?-\ ?|\ (?:to|bis|(?(between)[au]nd|to))\ )
       (?P<high>{NUMBER})(?(unit)(?=\ ?(?P=unit))))?(?:(?:st|nd|rd|th)\b)?""",
    re.VERBOSE,
)
_ABOUT = re.compile(
    r"(?i)\b(?:about|around|roughly|approx(?:imately)?|circa|ca|nearly|almost|etwa|ungefähr)\b\.?"
    r"|[~≈]|大?约"
)
_LEAD = re.compile(r"(?i)(?:(?:in|at|by|on|for|from|the|an?|bei|im|ph|[a-z] ?=) ?){0,2}")
_NOUN = re.compile(r"(?: ?(?!(?:and|or|in|out|is|are)\b)[^\W\d]{2,}+){0,3}")
# An ordinal is a name, and 2*b and 2a are not two barns and two years.
_NO_QUANTITY = re.compile(r"\d(?:st|nd|rd|th)\b|\d ?[*·] ?[^\W\d]|^\d+[a-z]$(?<![mgsh])")
_ASKS_FOR_A_UNIT = re.compile(r"(?i)\b(?:units?|measured in|einheit|unité)\b")
_ASKS_FOR_A_COUNT = re.compile(r"(?i)how many|number of|wie viele|combien|多少|几")
_ROUND_A_UNIT = re.compile(r"(?i)^(?:in|the|an?) | \(.*\)$")


@dataclass(frozen=True)
class NumberInText:
    """A number or a range, with the text on either side."""

    before: str
    numbers: tuple[Number, ...]
    unit: Unit
    after: str

    @property
    def noun(self) -> str:
        """The stem of the word that it counts, if one follows."""
        return "".join(terms(re.split(r"\W", self.after)[0]))


def is_key(key: AnswerKey) -> bool:
    is_one = _sole(figures_in(key.answer, key)) and not _NO_QUANTITY.search(key.answer)
    return bool(is_one or _unit_asked_for(key))


def judge(key: AnswerKey, typed: str) -> Finding | None:
    if unit := _unit_asked_for(key):
        return _on_unit(key, _ROUND_A_UNIT.sub("", typed), unit)
    wanted, given = figures_in(key.answer, key)[0], _sole(figures_in(typed, key))
    if not given or not _counts_the_same(given, wanted, key.question):
        return None
    finding = _on_figure(key, given, wanted)
    otherwise = figures_in(typed, key, swap_separators=True)[0]
    if fails(finding) and passes(_on_figure(key, otherwise, wanted)):
        return unsure("That number can be read in two ways.")
    return finding


def figures_in(text: str, key: AnswerKey, *, swap_separators: bool = False) -> list[NumberInText]:
    """1,500 is read as the language of the key's source has it, unless that is swapped."""
    text, figures = in_digits(_ABOUT.sub("", text)), []
    for found in list(_FIGURE.finditer(text))[:_MOST_FIGURES]:
        low, high = found["low"], found["high"]
        if high and re.fullmatch(r"\d{4} \d\d", f"{low} {high}"):  # 1914-18
            high = low[:2] + high
        comma = (is_german(key.source) or is_foreign(key.source)) != swap_separators
        numbers = tuple(read(each, decimal_comma=comma) for each in (low, high) if each)
        unit, after = _unit_in(_in_the_keys_spelling(text[found.end() :].strip(), key))
        figures.append(NumberInText(text[: found.start()].strip(), numbers, unit, after))
    return figures


def _unit_in(text: str) -> tuple[Unit, str]:
    """The longest unit that the text opens with, and the rest."""
    chunks = text.split()
    for size in range(min(len(chunks), _LONGEST_UNIT), 0, -1):
        if unit := parse(" ".join(chunks[:size]).rstrip(",.;)!")):
            return unit, " ".join(chunks[size:])
    return (), " ".join(chunks)


def compare(key: AnswerKey, given: NumberInText, wanted: NumberInText) -> Finding | None:
    """None for one value against a range."""
    pairs = zip(given.numbers, wanted.numbers, strict=False)
    found = [_on_number(key, ours, given.unit, theirs, wanted.unit) for ours, theirs in pairs]
    worst = min(found, key=lambda each: each.p_correct)
    return worst if len(given.numbers) == len(wanted.numbers) else None


def _on_number(key: AnswerKey, given: Number, own: Unit, wanted: Number, unit: Unit) -> Finding:
    value, back = convert(wanted.value, unit, own), convert(given.value, own, unit)
    if value is None or back is None:
        return wrong(key, "The unit differs.")
    if math.isclose(given.value, value, rel_tol=1e-12):
        return RIGHT
    is_rough = _ABOUT.search(f"{key.answer} {key.question}")
    is_measured = is_rough or wanted.step < 1 or abs(wanted.value) >= _LARGE
    is_rounded = (is_measured or own != unit) and _rounds_to(value, given)
    is_rounded = is_rounded or (is_measured and _rounds_to(back, wanted))
    if is_rounded and math.isclose(given.value, value, rel_tol=_ROUNDING):
        return ROUNDED
    if (is_rough or is_rounded) and math.isclose(back, wanted.value, rel_tol=_ROUGHLY):
        return unsure("That is near the number in your notes.")
    return wrong(key, f"The {'unit' if given.value == wanted.value else 'number'} differs.")


def _in_the_keys_spelling(text: str, key: AnswerKey) -> str:
    """So "37 C" is no charge, and "50 hz" is hertz. But "5 mw" could be milli or mega."""
    typed, _, rest = text.partition(" ")
    if "°" in key.answer and typed.upper() in ("C", "F"):
        return f"°{text}"
    symbols = re.findall(r"\d ?(?![MP]\w|m[A-Z]|[A-Z][Bb]\b|[MTGS]\b)([A-Za-z]\S*)", key.answer)
    return next((f"{unit} {rest}" for unit in symbols if typed == unit.lower()), text)


def _rounds_to(value: float, number: Number) -> bool:
    """The zeros that end a large number are not digits of it."""
    step, digits = number.step, f"{number.value:.0f}"
    if abs(number.value) >= _LARGE and step == 1:
        step = 10.0 ** (len(digits) - len(digits.rstrip("0")))
    return abs(value - number.value) <= step / 2 * (1 + 1e-9)


def _on_figure(key: AnswerKey, given: NumberInText, wanted: NumberInText) -> Finding | None:
    if given.unit == (("degree", 1),) != wanted.unit:  # of what?
        given = replace(given, unit=())
    if passes(finding := compare(key, given, wanted)) or bool(given.unit) == bool(wanted.unit):
        return finding
    phrases = re.findall(r"(?i)(?:\bin |\bmany |\(|(?=percent|%))(?=([^?,()]+))", key.question)
    is_asked = (given.unit or wanted.unit) in (_unit_in(each)[0] for each in phrases)
    finding = compare(key, replace(given, unit=wanted.unit), wanted)
    if given.unit and not is_asked:
        return None
    return partly_right("The unit is missing.") if passes(finding) and not is_asked else finding


def _on_unit(key: AnswerKey, name: str, wanted: Unit) -> Finding | None:
    spellings = [name, name.title(), name.upper()] if name.islower() else [name]
    sizes = (convert(1, unit, wanted) for unit in map(parse, spellings) if unit)
    if any(math.isclose(size or 0, 1) for size in sizes):
        return None if name[1:] and has_phrase(key.question, name) else RIGHT
    return wrong(key, "The unit differs.") if parse(name) else None


def _unit_asked_for(key: AnswerKey) -> Unit | None:
    is_asked = _ASKS_FOR_A_UNIT.search(key.question)
    return parse(_ROUND_A_UNIT.sub("", key.answer)) if is_asked else None


def _sole(found: list[NumberInText]) -> NumberInText | None:
    is_alone = len(found) == 1 and _LEAD.fullmatch(found[0].before)
    return found[0] if is_alone and _NOUN.fullmatch(found[0].after) else None


def _counts_the_same(given: NumberInText, wanted: NumberInText, question: str) -> bool:
    """A noun that the question gave may be left out or put in."""
    ours, theirs = set(stems(given.after)), set(stems(wanted.after))
    is_understood = not (ours and theirs) and ours | theirs <= set(terms(question))
    return ours == theirs or is_understood or bool(not ours and _ASKS_FOR_A_COUNT.search(question))
