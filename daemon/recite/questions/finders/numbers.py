"""Years and quantities."""

import re

from recite.core.document import Span
from recite.notes.text.grammar import is_clause, is_past, names_someone
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import is_clear, is_subject, size, without_tail

_FEWEST_TERMS, _LONGEST_SENTENCE_WORDS = 5, 34
_YEAR = r"(?P<key>\d{1,4} ?(?:BCE?|AD|CE)|AD \d{1,4}|1\d{3}|20[0-2]\d)"
_MONTH = one_of("Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec") + r"[a-z]*\.?"
_DATE = rf"(?:(?:\d\d? )?{_MONTH} )?{_YEAR}"
_IN_A_YEAR = re.compile(rf"\b[IiOo]n {_DATE}\b(?![-–/])")
_TIMELINE = re.compile(rf"{_DATE}(?::| [-–—])? (?P<event>[A-Z][^:]*?)(?:(?::| -+>?| →) .*)?")
_HAPPENED = re.compile(
    r"(?P<subject>[A-Z].+?) (?P<be>was|were) (?P<done>\w+(?:ed|en|lt|rn|ht)\b[^,]*?) in " + _YEAR
)
_FIGURE = r"\d+(?:[.,]\d+)*"
_UNIT = one_of("""
    [kcmµn]?[mgs], m/s, k?Hz, k?Pa, mmHg, atm(ospheres)?, [kM]?[JVW], m?[lL], [KMG]B, bits, bytes,
    years, days, hours, minutes, seconds, degrees, pairs
""")
_QUANTITY = re.compile(
    r"(?<![\w$^/.,–-])(?<! to )(?<! or )(?!\d{4}s)"  # not half of a range, nor a decade
    rf"(?P<key>-?{_FIGURE}(?: ?[-–] ?{_FIGURE})? ?(?:%|°[CF]|{_UNIT}\b))"
    r"(?![/^²³]| (?:of the time|or|and|to) )"
)
_ORDER_OF_GROWTH = re.compile(r"(?P<key>\$(?:O|\\Theta|\\Omega) ?\([^$]+\)\$|\b[OΘ]\([\w ^*+]+\))")
_FOR_INSTANCE = re.compile(r"(?i)\b(?:if|would|will|say|so|therefore|like|such as|after|every)\b")


def timeline_entry(line: NoteLine) -> QuestionCandidate | None:
    """An entry in a timeline."""
    found = _TIMELINE.fullmatch(line.text.rstrip("."))
    if not found or re.search(r"\d{4}", event := without_tail(found["event"])):
        return None
    is_an_entry = line.block.depth or re.search(r"\d(?::| [-–—]) ", line.text)
    if not (is_an_entry and is_clear(event)):
        return None
    return line.asking(FactShape.CELL, f"Give the year: {event}.", found["key"])


def year_of_an_event(line: NoteLine) -> QuestionCandidate | None:
    years = list(_IN_A_YEAR.finditer(line.text))
    if len(years) != 1 or not (is_clear(line.claim) and names_someone(line.claim)):
        return None
    if (found := _HAPPENED.fullmatch(line.claim)) and is_subject(found["subject"]):
        question = f"In which year {found['be']} {line.lowered(found['subject'])} {found['done']}?"
        return line.asking(FactShape.NUMBER, question, years[0]["key"])
    return line.gap(FactShape.NUMBER, Span(*years[0].span("key"))) if _reads_alone(line) else None


def quantity(line: NoteLine) -> QuestionCandidate | None:
    """A general statement with a quantity or two. One with more figures is a worked example."""
    found = _ORDER_OF_GROWTH.search(line.text) or _QUANTITY.search(line.text)
    figures = re.findall(r"(?<![\w-])\d+", _QUANTITY.sub("0", line.text))
    if not found or len(figures) > 2 or _FOR_INSTANCE.search(line.text):
        return None
    is_general = _reads_alone(line) and not is_past(line.claim)
    return line.gap(FactShape.NUMBER, Span(*found.span("key"))) if is_general else None


def _reads_alone(line: NoteLine) -> bool:
    """Whether it can be shown as it is, with a gap in it."""
    text = line.text
    is_of_a_size = size(text) >= _FEWEST_TERMS and len(text.split()) <= _LONGEST_SENTENCE_WORDS
    return (
        is_of_a_size and not line.label and text[0].isupper() and is_clear(text) and is_clause(text)
    )
