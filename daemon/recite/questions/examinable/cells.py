"""One property of one thing: a table's cell, or a line like `Treatment: …` under its name."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from recite.grounding.grammar import is_name, is_plural
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import is_number, terms, words
from recite.grounding.tongues import Language
from recite.notes.document import Sentence, Style
from recite.questions.examinable.definitions import asked_about
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line, unnumbered
from recite.questions.examinable.phrases import is_whole
from recite.questions.glossary import Definition, Form, is_signpost, is_term
from recite.questions.statements import leans_on_context

_LONGEST_KEY_WORDS = 14
_MOST_TO_A_ROW = 2
_MEANING = re.compile(
    r"definition|meaning|description|explanation|bedeutung|beschreibung", re.IGNORECASE
)
# A first column of this name lists properties, and the other columns are the things compared.
_PROPERTIES = re.compile(
    r"(?:feature|propert|factor|characteristic|aspect|criteri|attribute)\w*", re.IGNORECASE
)
_REMARKS = re.compile(
    r"(?:comment|note|remark|example|beispiel|name|source|link|page|date|week)s?\b", re.IGNORECASE
)
_OF = re.compile(r"(?:The )?(?P<property>[\w -]{3,25}?) (?:of|for) (?P<thing>[\w -]{3,30})")
_FIELDS = re.compile(
    r"(?:function|role|purpose|location|cause|symptom|treatment|mechanism|unit|runtime|cost|use|"
    r"(?:time |space )?complexity|advantage|disadvantage|structure|definition)s?",
    re.IGNORECASE,
)


def tabled(line: Line) -> Iterator[Examinable]:
    (corner, first), *others = _cells(line.fact.sentence) or [("", "")]
    first, found = unnumbered(first), []
    for column, cell in others:
        if _MEANING.fullmatch(column) and is_term(first) and not _PROPERTIES.fullmatch(corner):
            found.append(asked_about(line, Definition(Form.LABEL, first, cell.rstrip("."))))
        elif _PROPERTIES.fullmatch(corner):
            found.append(_asked(line, first, column, cell))
        elif corner and is_term(corner) and not _is_a_comparison(line):
            found.append(_asked(line, column, first, cell))
    yield from (
        replace(each, shape=Shape.CELL) for each in list(filter(None, found))[:_MOST_TO_A_ROW]
    )


def is_a_field(label: str) -> bool:
    return _FIELDS.fullmatch(label) is not None


def fielded(line: Line) -> Examinable | None:
    if (found := _OF.fullmatch(line.label)) and _FIELDS.fullmatch(found["property"]):
        return _asked(line, found["property"], found["thing"], line.claim)
    if not (line.label and line.owner) or gives_away(line.owner, line.label):
        return None
    is_field = is_a_field(line.label) or (
        line.glossary.is_field(line.label) and not is_signpost(line.label)
    )
    is_alone = line.fact.sentence == line.block.sentences[-1]
    return _asked(line, line.label, line.owner, line.claim) if is_field and is_alone else None


def _cells(row: Sentence) -> list[tuple[str, str]]:
    """Each with the name of its column, if it has one."""
    marks = [mark for mark in row.marks if mark.style in {Style.COLUMN, Style.CELL}]
    return [
        (
            before.span.of(row.text) if before and before.style is Style.COLUMN else "",
            mark.span.of(row.text),
        )
        for before, mark in pairwise([None, *marks])
        if mark and mark.style is Style.CELL
    ]


def _is_a_comparison(line: Line) -> bool:
    """Its columns are things, like "Scalar | Vector" or "Heap file | Sorted file"."""
    columns = [column for column, _ in _cells(line.fact.sentence) if words(column)]
    kinds = {
        terms(re.sub(r" (?:in|at|on) .*|\(.*", f" {n}", each, flags=re.IGNORECASE))[-1]
        for n, each in enumerate(columns)
    }
    return len(kinds) < len(columns) or all(
        gives_away(line.fact.passage.heading_path, each) for each in columns[:2]
    )


def _asked(line: Line, quality: str, thing: str, value: str) -> Examinable | None:
    value, (quality, *unit) = value.rstrip("."), re.split(r" (?=\()", quality, maxsplit=1)
    bare = wordings(thing)[:2][-1]
    if not is_term(thing) or _REMARKS.match(quality) or not re.search(r"\w\w", bare):
        return None
    if (
        not 0 < len(words(value)) <= _LONGEST_KEY_WORDS
        or len(value) > 90
        or leans_on_context(value)
    ):
        return None
    if (
        not is_whole(value)
        or re.search(r"(?:^| )[-•] ", value)
        or any(map(is_number, words(quality)))
    ):
        return None
    if unit and "%" not in unit[0] and is_number(value):
        return None  # a reading from an experiment
    if line.language is not Language.ENGLISH:
        return line.short_answer(Shape.CELL, f"{thing} – {' '.join([quality, *unit])}?", value)
    head, *setting = re.split(r" (?=(?:in|at|on) )", quality, maxsplit=1, flags=re.IGNORECASE)
    if not (is_name(head) and is_name(bare)):
        return None
    if is_plural(head) and value.isdigit():
        return line.short_answer(
            Shape.CELL, f"How many {_lowered(head)} does {line.lowered(thing)} have?", value
        )
    verb = "are" if is_plural(head) else "is"
    asked = [
        f"What {verb} the",
        _lowered(head),
        "of",
        line.lowered(thing),
        *map(_lowered, setting),
        *unit,
    ]
    question = " ".join(asked) + "?"
    return None if gives_away(question, value) else line.short_answer(Shape.CELL, question, value)


def _lowered(column: str) -> str:
    return " ".join(word.lower() if word.istitle() else word for word in column.split())
