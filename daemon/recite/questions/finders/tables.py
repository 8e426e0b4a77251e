"""Table rows, and lines like `Treatment: …` that give one property of one thing."""

import re
from dataclasses import replace
from itertools import takewhile

from recite.core.document import BlockKind, Sentence, Style
from recite.notes.text.glossary import Definition, DefinitionForm
from recite.notes.text.grammar import is_name, is_plural
from recite.notes.text.naming import is_signpost, is_term
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import is_number, stems, words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.definitions import asked_about
from recite.questions.finders.line import NoteLine, unnumbered
from recite.questions.finders.meanings import explained
from recite.questions.finders.phrasebook import MATHS
from recite.questions.finders.phrases import is_a_key, is_an_answer, is_one_of_several, length


def _any_word(of: str) -> re.Pattern[str]:
    return re.compile(f"{one_of(of)}s?", re.IGNORECASE)


_LONGEST_NAME, _LONGEST_VALUE, _LONGEST_CELL = 7, 15, 25
_MOST_CELLS, _MOST_ROWS_COMPARED = 3, 5
_MEANING = _any_word("definition, meaning, description, explanation, bedeutung, beschreibung")
# A first column of this name lists properties, and the other columns are the things compared.
_PROPERTIES = _any_word("feature, propert(y|ie), factor, characteristic, aspect, criteri(a|on)")
# Nobody could guess what a column of such a name holds.
_REMARKS = _any_word("comment, note, remark, example, beispiel, name, source, link, page, week")
_FIELDS = _any_word("""
    function, role, purpose, location, structure, unit, cause, symptom, treatment, mechanism,
    side effect, (contra)?indication, runtime, cost, (time |space )?complexity, (dis)?advantage
""")
_OF = re.compile(r"(?:The )?(?P<property>[\w -]{3,25}?) of (?P<thing>[\w -]{3,30})")
# Bullets, or what makes sense only beside the other cells.
_NO_VALUE = re.compile(r"(?i)(?:^| )[-•] |\b(?:more|less|most|least|than|same|depends)\b")
_SETTING = re.compile(r" (?=(?:in|at|on) |\()", re.IGNORECASE)

_Cell = tuple[str, str]
"""The name of its column, if that has one, and its text."""


def in_a_row(line: NoteLine) -> list[QuestionCandidate]:
    """A question on each cell, or else one on the row or on the comparison that it opens."""
    cells = _cells_of(line.fact.sentence)
    compares = _is_a_comparison(line, cells)
    each = (_in_column(line, cells[0], cell, compares) for cell in cells[1:] if line.is_english)
    if found := [replace(one, shape=FactShape.CELL) for one in each if one]:
        return found[:_MOST_CELLS]
    whole = _comparison(line) if compares and len(cells) == 2 else _whole_row(line, cells)
    return [whole] if whole else []


def labelled_property(line: NoteLine) -> QuestionCandidate | None:
    """`Capital of Peru: Lima`, or `Treatment: …` under the name of an illness."""
    if not line.label or line.label.sign or line.run_on or line.below:
        return None
    label, value = line.label.term, line.label.said.rstrip(".")
    if line.glossary.is_field(label) and not line.glossary.has_one_value(label, line.fact):
        return None
    if (of := _OF.fullmatch(label)) and (_FIELDS.fullmatch(of["property"]) or length(value) <= 2):
        return _in_english(line, of["property"], of["thing"], value)
    if not (line.owner and is_a_property(line, label)) or gives_away(line.owner, label):
        return None
    if not _is_a_field(label):  # it only recurs
        return None if is_number(value) else _in_english(line, label, line.owner, value)
    label = label.removeprefix("The ")
    natural = _in_english(line, label, line.owner, value)
    return natural or _whole_row(line, [("", line.owner), (label, value)])


def is_a_property(line: NoteLine, label: str) -> bool:
    """A label like "Cost" or "The pressure", or one that recurs, is no term by itself."""
    return _is_a_field(label) or (line.glossary.is_field(label) and not is_signpost(label))


def _is_a_field(label: str) -> bool:
    return bool(_FIELDS.fullmatch(label) or re.fullmatch("The [a-z]+", label))


def _cells_of(row: Sentence) -> list[_Cell]:
    found, column = [], ""
    for style, span in row.marks:
        if style is Style.COLUMN:
            column = span.of(row.text)
        elif style is Style.CELL:
            found.append((column, span.of(row.text)))
            column = ""
    return found


def _is_a_comparison(line: NoteLine, cells: list[_Cell]) -> bool:
    """Its columns are things, like "Scalar | Vector" or "Heap file | Sorted file"."""
    columns = [column for column, _ in cells if words(column)]
    kinds = [stems(each)[-1] for each in columns if not _SETTING.search(each)]
    are_in_the_heading = all(gives_away(line.fact.passage.heading_path, c) for c in columns[:2])
    return len(set(kinds)) < len(kinds) or are_in_the_heading


def _in_column(
    line: NoteLine, first: _Cell, cell: _Cell, compares: bool
) -> QuestionCandidate | None:
    corner, name, (column, value) = first[0], unnumbered(first[1]), cell
    if _PROPERTIES.fullmatch(corner):
        return _in_english(line, name, column, value)
    if _MEANING.fullmatch(column):
        return asked_about(line, Definition(DefinitionForm.LABEL, name, value))
    return _in_english(line, column, name, value) if is_term(corner) and not compares else None


def _in_english(line: NoteLine, quality: str, thing: str, value: str) -> QuestionCandidate | None:
    """`What is the currency of Poland?`"""
    (head, *setting), value = _SETTING.split(quality, maxsplit=1), value.rstrip(".")
    name = thing.partition("(")[0].strip()
    if not (line.is_english and _is_a_thing(line, name) and line.is_a_name(name)):
        return None
    is_a_value = is_an_answer(line, value) or re.fullmatch(r"\$[^$=]+\$", value)
    if not is_a_value or length(value) > _LONGEST_VALUE or _NO_VALUE.search(value):
        return None
    is_a_reading = re.search(r"\d", quality) or (
        is_number(value) and re.search(r"\((?!%)", quality)
    )
    if is_a_reading or _REMARKS.match(head) or not (is_term(head) and is_name(head)):
        return None
    head, thing = _lowered(head), " ".join([line.lowered(thing), *map(_lowered, setting)])
    if is_plural(head) and value.isdigit():
        return line.asking(FactShape.CELL, f"How many {head} does {thing} have?", value)
    question = f"What {'are' if is_plural(head) else 'is'} the {head} of {thing}?"
    return line.asking(FactShape.CELL, question, value)


def _lowered(column: str) -> str:
    return " ".join(word.lower() if word.istitle() else word for word in column.split())


def _is_a_thing(line: NoteLine, name: str) -> bool:
    """Named in a few words, and not by a number, a formula or its place in an experiment."""
    is_in_words = re.search(r"[^\W\d]\w", MATHS.sub("", name)) and length(name) <= _LONGEST_NAME
    is_general = not (is_signpost(name) or is_one_of_several(line, name))
    return bool(is_in_words) and is_general and is_a_key(line, name)


def _can_be_keys(line: NoteLine, cells: list[_Cell]) -> bool:
    return all(is_a_key(line, text) and length(text) <= _LONGEST_CELL for _, text in cells)


def _whole_row(line: NoteLine, cells: list[_Cell]) -> QuestionCandidate | None:
    """All that a row says of the thing in its first cell."""
    others = cells[1:]
    if not 0 < len(others) <= _MOST_CELLS or not all(column for column, _ in others):
        return None
    if not _is_a_thing(line, thing := unnumbered(cells[0][1])) or not _can_be_keys(line, others):
        return None
    if all(is_number(text) for _, text in others):
        return None
    if not others[1:] and _MEANING.fullmatch(others[0][0]):
        return explained(line, thing, others[0][1])
    others = [each for each in others if not _REMARKS.fullmatch(each[0])] or others
    question = line.phrasebook.ask("cell", thing, ", ".join(column for column, _ in others))
    if not others[1:]:
        return line.asking(FactShape.CELL, question, others[0][1])
    found = line.explaining(question, *(text for _, text in others), shape=FactShape.CELL)
    return found and replace(found, points=tuple(f"{column}: {text}" for column, text in others))


def _comparison(line: NoteLine) -> QuestionCandidate | None:
    """A short table of two columns, each of which is about the thing that heads it."""
    follows_a_row = line.position and line.blocks[line.position - 1].kind is BlockKind.ROW
    if follows_a_row or not line.opens_its_block:
        return None
    blocks = takewhile(lambda each: each.kind is BlockKind.ROW, line.rest_of_section)
    rows = [each for block in blocks for each in block.sentences]
    table = list(map(_cells_of, rows))
    if not 1 < len(table) <= _MOST_ROWS_COMPARED:
        return None
    if not all(len(row) == 2 and _can_be_keys(line, row) for row in table):
        return None
    if not all(_is_a_thing(line, column) for column, _ in table[0]):
        return None
    points = (f"{left.rstrip('.')} / {right}" for (_, left), (_, right) in table)
    question = line.phrasebook.ask("compare", *(column for column, _ in table[0]))
    return line.through(rows[-1]).explaining(question, *points, shape=FactShape.POINTS)
