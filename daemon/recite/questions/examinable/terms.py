"""What a sentence turns on: an abbreviation, a year, a quantity, a contrast or a term in bold."""

import re

from recite.grounding.grammar import (
    is_clause,
    is_name,
    is_order,
    is_past,
    is_plain_name,
    names_someone,
    opens_with_verb,
)
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import words
from recite.grounding.tongues import Language
from recite.notes.document import Span
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line
from recite.questions.examinable.phrases import is_clear, is_subject, size
from recite.questions.glossary import bold_in, is_term

_SHORTEST_SENTENCE, _LONGEST_SENTENCE_WORDS = 6, 34
_LONG_WORD, _SHORTEST_TO_NAME = 8, 7
_A_STEP = re.compile(
    r"(?:First|Next|Then|Likewise|One|Another|The (?:\w+ )?(?:solution|problem|idea|type)|An? \w+ would)\b"
)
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
    r"(?<![\w$^/.,–-])(?<! to )(?<! or )(?P<key>(?!\d{4}s)-?\d+(?:[.,]\d+)*(?: ?[-–] ?\d+(?:[.,]\d+)*)? ?"
    r"(?:%|°[CF]|(?:[kcmµn]?[mgs]|m/s|k?Hz|k?Pa|mmHg|atm(?:ospheres)?|[kM]?[JVW]|m?[lL]|[KMG]B|"
    r"bits|bytes|years|days|hours|minutes|seconds|degrees|pairs)\b))(?![/^²³])(?! (?:of the time|or|and|to) )"
)
_ORDER_OF_GROWTH = re.compile(r"(?P<key>\$(?:O|\\Theta|\\Omega) ?\([^$]+\)\$|\b[OΘ]\([\w ^*+]+\))")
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
                if (
                    initials.upper() == short
                    and len(re.findall(rf"\b{short}s?\b", line.glossary.text)) > 1
                    and short[2:]
                ):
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
    if len(orders := list(_ORDER_OF_GROWTH.finditer(line.text))) == 1:
        quantities, numbers = orders, []
    if not quantities or len(numbers) > 2 or not _reads_alone(line) or is_past(line.claim):
        return None
    if re.search(
        r"\b(?:if|would|will|say|so|therefore|like|such as|after|every)\b",
        line.claim,
        re.IGNORECASE,
    ):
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
        if is_term(term) and is_a_name and _is_the_point(line, span):
            return _gap(line, Shape.TERM, span)
    return None


def stated(line: Line) -> Examinable | None:
    """A full statement about one of the note's own terms, with that term left out."""
    text = line.text
    start = found.end() if (found := re.match(r"(?:An?|The) ", text)) else 0
    for length in (4, 3, 2, 1):
        name = " ".join(text[start:].split()[:length])
        rest = text[start + len(name) :]
        if not (line.glossary.is_key_term(name) and (length > 1 or name[1:].isupper())):
            continue
        has_verb = (
            re.match(r" (?:is|are|can|must|has|have)\b", rest)
            or opens_with_verb(rest.strip())
            or is_order(rest.strip())
        )
        is_a_step = text.startswith("The ") and re.match(r" (?:is|are) (?:then )?\w+ed\b", rest)
        if (
            has_verb
            and not is_a_step
            and is_plain_name(name)
            and size(rest) >= _SHORTEST_TO_NAME
            and _reads_alone(line)
        ):
            return _gap(line, Shape.TERM, Span(start, start + len(name)))
    return None


def _is_the_point(line: Line, span: Span) -> bool:
    """The subject of the sentence, or a term that could not be guessed from its grammar."""
    term, glossary = span.of(line.text), line.glossary
    if line.text[span.end :].startswith((" (", ", which", ", in ")):
        return False
    if span.start <= len("The "):
        return glossary.recurs(term) or " " in term
    return (
        glossary.recurs(term) and (" " in term or len(term) >= _LONG_WORD) and is_plain_name(term)
    )


def _gap(line: Line, shape: Shape, key: Span) -> Examinable | None:
    gap = line.gap(shape, key)
    return None if gives_away(gap.question, gap.key) else gap


def _reads_alone(line: Line) -> bool:
    return (
        not line.label
        and size(line.text) >= _SHORTEST_SENTENCE
        and len(words(line.text)) <= _LONGEST_SENTENCE_WORDS
        and is_clear(line.text)
        and not re.search(
            r"\b(?:is|are) (?:an? )?(?:also|very|quite|interesting|important|useful|similar|another|extremely|even)\b",
            line.text,
        )
        and line.text[0].isupper()
        and not _A_STEP.match(line.text)
        and (line.language is not Language.ENGLISH or is_clause(line.text))
    )
