"""The term that a sentence turns on: abbreviated, contrasted, in bold, or its subject."""

import re
from collections.abc import Iterator

from recite.grounding.grammar import is_clause, is_order, is_plain_name, opens_with_verb
from recite.grounding.naming import bold_in
from recite.grounding.terms import words
from recite.notes.document import Span
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line
from recite.questions.examinable.phrases import is_clear, is_opinion, size

_FEWEST_TERMS, _FEWEST_TO_NAME_BY, _LONGEST_SENTENCE_WORDS = 6, 7, 34
# A shorter word in bold is mostly there for stress.
_LONG_WORD = 8
_IN_A_STORY = re.compile(
    r"(?:First|Next|Then|Likewise|One|Another|An? \w+ would)\b"
    r"|The (?:\w+ )?(?:solution|problem|idea|type)\b"
)
_A_STEP = re.compile(r"The [\w ]{3,30} (?:is|are) (?:then )?\w+ed\b")
_ABBREVIATIONS = (
    re.compile(r"(?P<long>[A-Za-z][A-Za-z -]+) \((?P<short>[A-Z]{3,6})s?\)"),
    re.compile(r"\b(?P<short>[A-Z]{3,6})s? (?:\(|stands for )(?P<long>[A-Za-z][A-Za-z -]+)"),
)
_CONTRAST = re.compile(r"(?P<first>[^,;]+),? (?:whereas|while) (?P<second>[^,;]+)")


def abbreviated(line: Line) -> Examinable | None:
    for found in (each for pattern in _ABBREVIATIONS for each in pattern.finditer(line.text)):
        short = found["short"]
        # The words whose initials these are, with "of" and "and" allowed between them.
        initials = r"[ -](?:(?:of|and|for|the) )?".join(rf"{letter}[a-z]+" for letter in short)
        long = re.search(rf"\b{initials}\b", found["long"], re.IGNORECASE)
        is_used = len(re.findall(rf"\b{short}s?\b", line.glossary.text)) > 1
        if long and (is_used or line.glossary.is_key_term(short)):
            name = long[0].removesuffix("s") if f"{short}s" in found[0] else long[0]
            return line.asking(Shape.ABBREVIATION, f"What does {short} stand for?", name)
    return None


def contrasted(line: Line) -> Examinable | None:
    """The second of two things that a sentence sets against each other."""
    found = _CONTRAST.fullmatch(line.text.rstrip("."))
    if not (found and reads_alone(line) and all(map(is_clause, found.groups()))):
        return None
    span = next(_key_terms_at(line, found.start("second")), None)
    return span and line.gap(Shape.CONTRAST, span)


def emphasised(line: Line) -> Examinable | None:
    bold = bold_in(line.fact.sentence)
    if not 0 < len(bold) <= 3 or not reads_alone(line):
        return None
    span = next((each for each in bold if _is_the_point(line, each)), None)
    return span and line.gap(Shape.TERM, span)


def stated(line: Line) -> Examinable | None:
    """A full statement about one of the note's own terms, with that term left out."""
    for span in _key_terms_at(line, 0):
        term, rest = span.of(line.text), line.text[span.end :].strip()
        is_particular = " " in term or term[1:].isupper()
        if is_particular and size(rest) >= _FEWEST_TO_NAME_BY and _is_a_predicate(rest):
            is_general = reads_alone(line) and not _A_STEP.match(line.text)
            return line.gap(Shape.TERM, span) if is_general else None
    return None


def reads_alone(line: Line) -> bool:
    """Whether it can be shown as it is, with a gap in it."""
    text = line.text
    return (
        not line.label
        and text[0].isupper()
        and size(text) >= _FEWEST_TERMS
        and len(words(text)) <= _LONGEST_SENTENCE_WORDS
        and not _IN_A_STORY.match(text)
        and not any(map(is_opinion, re.split(r" (?:is|are) ", text)[1:]))
        and is_clear(text)
        and (not line.is_english or is_clause(text))
    )


def _key_terms_at(line: Line, start: int) -> Iterator[Span]:
    """Those that begin there, or after an article there. The longest comes first."""
    if article := re.compile(r"(?i)(?:an?|the) ").match(line.text, start):
        start = article.end()
    for length in (4, 3, 2, 1):
        term = " ".join(line.text[start:].split()[:length])
        if line.glossary.is_key_term(term) and is_plain_name(term):
            yield Span(start, start + len(term))


def _is_a_predicate(text: str) -> bool:
    is_auxiliary = re.match(r"(?:is|are|can|must|has|have)\b", text) is not None
    return is_auxiliary or opens_with_verb(text) or is_order(text)


def _is_the_point(line: Line, bold: Span) -> bool:
    """The subject of the sentence, or a term that the note uses again."""
    term = bold.of(line.text)
    if not line.is_a_name(term) or line.text.startswith((" (", ", which", ", in "), bold.end):
        return False
    if bold.start <= len("The "):
        return " " in term or (line.glossary.recurs(term) and size(line.text) > _FEWEST_TERMS)
    is_particular = " " in term or len(term) >= _LONG_WORD
    return is_particular and line.glossary.recurs(term) and is_plain_name(term)
