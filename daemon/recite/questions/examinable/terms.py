"""What a sentence turns on: an abbreviation, a year, a quantity, a contrast or a term in bold."""

import re

from recite.grounding.grammar import is_clause, is_name, is_past, names_someone
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import words
from recite.notes.document import Span
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Language, Line
from recite.questions.examinable.phrases import is_clear, is_subject, size
from recite.questions.glossary import bold_in, is_term

_SHORTEST_SENTENCE, _LONGEST_SENTENCE_WORDS = 6, 34
_SHORT_FIRST = re.compile(
    r"\b(?P<short>[A-Z]{2,6})s? (?:\(|stands for )(?P<long>[A-Za-z][A-Za-z -]+)"
)
_LONG_FIRST = re.compile(r"(?P<long>[A-Za-z][A-Za-z -]+) \((?P<short>[A-Z]{2,6})s?\)")
_YEAR = re.compile(
    r"\b(?:[Ii]n|[Oo]n \d+ \w+|[Ii]n [A-Z]\w+) (?P<key>1\d{3}|20[0-2]\d|\d{2,4} ?BCE?)\b(?![-–/])"
)
_HAPPENED = re.compile(
    r"(?P<subject>[A-Z].+?) (?P<be>was|were) (?P<done>\w+(?:ed|en|lt|rn|ht)\b[^,]*?) in \d+"
)
_QUANTITY = re.compile(
    r"(?<![\w$^/.,–-])(?P<key>-?\d+(?:[.,]\d+)*(?: ?[-–] ?\d+(?:[.,]\d+)*)? ?"
    r"(?:%|°[CF]|(?:[kcmµn]?[mgs]|m/s|k?Hz|k?Pa|mmHg|atm(?:ospheres)?|[kM]?[JVW]|m?[lL]|[KMG]B|"
    r"bits|bytes|years|days|hours|minutes|seconds|degrees|pairs|chromosomes)\b))(?![/^²³])"
)
_CONTRAST = re.compile(r"(?P<first>[^,;]+),? (?:whereas|while) (?:an? |the )?(?P<rest>[^,;]+)")


def abbreviated(line: Line) -> Examinable | None:
    """Only one that the note goes on to use."""
    for pattern, ends in ((_LONG_FIRST, -1), (_SHORT_FIRST, 1)):
        for found in pattern.finditer(line.text):
            short, parts = found["short"], re.findall(r"\w+[ -]*", found["long"])
            runs = (parts[:n] if ends > 0 else parts[-n:] for n in range(2, len(parts) + 1))
            for run in runs:
                initials = "".join(
                    w[0] for w in run if w.strip() not in {"of", "and", "for", "the"}
                )
                if initials.upper() == short and line.glossary.text.count(short) > 2:
                    long = "".join(run).strip(" -")
                    return line.short_answer(
                        Shape.ABBREVIATION, f"What does {short} stand for?", long
                    )
    return None


def dated(line: Line) -> Examinable | None:
    years = list(_YEAR.finditer(line.text))
    if len(years) != 1 or not (is_clear(line.claim) and names_someone(line.claim)):
        return None
    if (found := _HAPPENED.fullmatch(line.claim)) and is_subject(found["subject"]):
        question = f"In which year {found['be']} {line.lowered(found['subject'])} {found['done']}?"
        return line.short_answer(Shape.NUMBER, question, years[0]["key"])
    return line.gap(Shape.NUMBER, Span(*years[0].span("key"))) if _reads_alone(line) else None


def measured(line: Line) -> Examinable | None:
    """A general statement with a quantity or two. One with more is a worked example."""
    quantities = list(_QUANTITY.finditer(line.text))
    numbers = re.findall(r"(?<![\w-])\d+", _QUANTITY.sub("0", line.text))
    if not quantities or len(numbers) > 2 or not _reads_alone(line) or is_past(line.claim):
        return None
    if re.search(r"\b(?:if|would|will|say|so|therefore)\b", line.claim, re.IGNORECASE):
        return None
    return line.gap(Shape.NUMBER, Span(*quantities[0].span("key")))


def contrasted(line: Line) -> Examinable | None:
    """The second of two things that a sentence sets against each other."""
    found = _CONTRAST.fullmatch(line.text.rstrip("."))
    if not found or not _reads_alone(line) or not is_clause(found["first"]):
        return None
    rest = found["rest"].split()
    for length in (3, 2, 1):
        name = " ".join(rest[:length])
        if line.glossary.is_key_term(name) and is_name(name) and is_clause(found["rest"]):
            return _gap(
                line, Shape.CONTRAST, Span(found.start("rest"), found.start("rest") + len(name))
            )
    return None


def emphasised(line: Line) -> Examinable | None:
    """Bold is also for stress, so it must be a name that the note uses again."""
    bold = bold_in(line.fact.sentence)
    if not 0 < len(bold) <= 2 or not _reads_alone(line):
        return None
    for span in bold:
        term = span.of(line.text)
        is_a_name = line.language is not Language.ENGLISH or is_name(wordings(term)[:2][-1])
        if is_term(term) and is_a_name and line.glossary.recurs(term):
            return _gap(line, Shape.TERM, span)
    return None


def _gap(line: Line, shape: Shape, key: Span) -> Examinable | None:
    gap = line.gap(shape, key)
    return None if gives_away(gap.question, gap.key) else gap


def _reads_alone(line: Line) -> bool:
    return (
        not line.label
        and size(line.text) >= _SHORTEST_SENTENCE
        and len(words(line.text)) <= _LONGEST_SENTENCE_WORDS
        and is_clear(line.text)
        and not line.text[0].islower()
        and (line.language is not Language.ENGLISH or is_clause(line.text))
    )
